package api

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/engine/problem"
)

func TestTextIsOneCurveOrIsRefused(t *testing.T) {
	s := startServer(t)
	const path = "/v1/explain/text?models=none&max_prime=50"
	for text, conductor := range map[string]string{
		"y^2=x^3-2x^2+x-3":                   "1848",
		"y^2 = x^3 - 2x^2 + x\r\n - 3\r\n":   "1848",
		"y^2 = x^3 - 2x^2 +\nx - 3":          "1848",
		"y^2 + y\n= x^3 - x":                 "37",
		"[0,0,1,\n-1,0]":                     "37",
		"37a1\n":                             "37",
		"My curve\n37a1":                     "37",
		"A,B\n-16,16":                        "37",
		"{\n  \"curve\": [0,0,1,-1,0]\n}":    "37",
		`{"curve": "11a1", "character": -3}`: "33",
	} {
		r := s.send(http.MethodPost, path, text)
		got := decode[struct {
			Answer    struct{ Conductor string }
			CSV, Note string
		}](t, r.body)
		if got.Answer.Conductor != conductor || !strings.Contains(got.CSV, ","+conductor+",") || (got.Note != "") != strings.HasPrefix(text, "My") {
			t.Errorf("%q: got %+v from %.200s", text, got, r.body)
		}
	}
	for text, code := range map[string]problem.Code{
		`{"curve":[-7,1.23457E+12]}`:         problem.RoundedNumber,
		`{"curve": "11a1", "curve": "37a1"}`: problem.MalformedInput,
		"":                                   problem.MalformedInput,
		"y^2 = x^3 + x\n - x":                problem.SingularCurve,
		`{"curve": "11a1", "twist": "5,8"}`:  problem.SeveralCurves,
		`{"family": "[t,1]", "t": "1..2"}`:   problem.SeveralCurves,
		"11a1\n37a1":                         problem.SeveralCurves,
		"[0,1]\n[0,2]":                       problem.SeveralCurves,
		"y^2 = x^3 + 1\ny^2 = x^3 + 2":       problem.SeveralCurves,
		"1,2\n-3,4\n-5,6\n-7,8":              problem.SeveralCurves,
	} {
		s.send(http.MethodPost, path, text).wantProblem(t, kinds[code].status, code)
	}
	s.send(http.MethodPost, path+"&twist=-8..8", "37a1").wantProblem(t, http.StatusUnprocessableEntity, problem.SeveralCurves)
	s.send(http.MethodPost, path+"&conductor=38", "37a1").wantProblem(t, http.StatusUnprocessableEntity, problem.ConductorMismatch)
}

func TestEncodingsOfAStreamAgree(t *testing.T) {
	s := startServer(t)
	ask := func(accept, file string) string {
		return string(s.send(http.MethodPost, "/v1/predict/batch?models=none", file, "Accept", accept).body)
	}
	const file = "{\"id\": \"a\\tb\\n\", \"curve\": \"11a1\"}\n{\"id\": 1.50, \"curve\": \"[0,0]\"}\n"
	var lines, rows string
	for line := range strings.Lines(ask(pairedType, file)) {
		asJSON, asCSV, _ := strings.Cut(line, "\t")
		lines, rows = lines+asJSON+"\n", rows+asCSV
	}
	if want := "\n" + ask(ndjson, file); lines != want {
		t.Errorf("got %s\nwant %s", lines, want)
	}
	if want := ask(csvType, file); rows != want || !strings.HasPrefix(rows, "id,curve,") || !strings.Contains(rows, "\n1.50,\"[0,0]\",") {
		t.Errorf("got %s\nwant %s", rows, want)
	}
	if got := ask(csvType, ""); got != string(csvHeader()) {
		t.Errorf("an empty file: got %q", got)
	}
	if got := ask(csvType, "11a1\n[\n[0,1],\n"); !strings.Contains(got, "the table ends early") {
		t.Errorf("a file cut short: got %q", got)
	}
}
