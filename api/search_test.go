package api

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
)

func TestFamiliesAreHeldToTheLimits(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Limits.Fibres = 3 })
	for body, code := range map[string]problem.Code{
		`{"family": "[t,1]", "height": 100000}`:                     problem.LimitExceeded,
		`{"family": "[t,1]", "height": 20000, "effort": 10}`:        problem.LimitExceeded,
		`{"family": "[t,1]", "height": 10, "top": 1001}`:            problem.LimitExceeded,
		`{"family": "[t,1]", "height": 10, "max_prime": 200000000}`: problem.LimitExceeded,
		`{"family": "[t,1]"}`:                                       problem.InvalidRequest,
		`{"family": "[t,1]", "height": 10, "sum": "best"}`:          problem.InvalidRequest,
		`{"family": "[t,1]", "height": 10, "altitude": 10}`:         problem.MalformedInput,
		`{"family": "[t,1]", "height": 10, "sections": ["1"]}`:      problem.MalformedInput,
		`{"family": "[t,1]", "height": 10, "sections": "[ ,"}`:      problem.MalformedInput,
	} {
		s.send(http.MethodPost, "/v1/search", body).wantProblem(t, kinds[code].status, code)
	}
	s.send(http.MethodPost, "/v1/predict/batch", `{"family": "[t,1]", "t": "1..4"}`).wantProblem(t, http.StatusUnprocessableEntity, problem.LimitExceeded)
	s.send(http.MethodPost, "/v1/predict", `{"family": "[t,1]", "t": "1..2"}`).wantProblem(t, http.StatusBadRequest, problem.MalformedInput)
	s.send(http.MethodPost, "/v1/predict", `{"family": "[t^300,1]", "t": "`+strings.Repeat("7", 9000)+`"}`).wantProblem(t, http.StatusUnprocessableEntity, problem.LimitExceeded)
	s.send(http.MethodPost, "/v1/traces", `{"family": "[1/t,1]", "t": 0, "max_prime": 5}`).wantProblem(t, kinds[problem.SingularCurve].status, problem.SingularCurve)
}

func TestALongSearchEndsWithAFatalLine(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Server.SearchTimeout = 100 * time.Millisecond })
	r := s.send(http.MethodPost, "/v1/search", `{"family": "[t,1]", "height": 30000, "max_prime": 4000}`)
	lines := bytes.Split(bytes.TrimSpace(r.body), []byte("\n"))
	if r.StatusCode != http.StatusOK {
		r.wantProblem(t, http.StatusGatewayTimeout, problem.DeadlineExceeded)
	} else if last := decode[Failure](t, lines[len(lines)-1]); !last.Fatal || last.Error.Code != problem.DeadlineExceeded {
		t.Errorf("the last line is %s", lines[len(lines)-1])
	}
}

func TestOneFibreHasItsSectionsAsPoints(t *testing.T) {
	r := startServer(t).send(http.MethodPost, "/v1/predict", `{"family": "y^2 = (x - t^2)(x - 3t)(x + t^3 + 1) + (t^2+5)^2", "sections": ["t^2", "3t"], "t": 100003, "effort": 1, "models": ["none"]}`)
	if got := decode[predict.Answer](t, r.body); len(got.Rank.Points) < 2 {
		t.Errorf("got %s", r.body)
	}
}

func TestAFibreTypedIntoAURL(t *testing.T) {
	r := startServer(t).send(http.MethodGet, "/v1/predict?family=y^2=x^3+t*x+1&t=-2/4&models=none", "")
	if got := decode[map[string]any](t, r.body); got["t"] != "-1/2" || got["curve"] != "[0,0,0,-1/2,1]" {
		t.Errorf("got %s", r.body)
	}
}

func TestASearchPairsItsWinnersWithTheirRows(t *testing.T) {
	const body = `{"family": "{\"family\": \"y^2 = x^3 - x + t^2\", \"sections\": [\"0\"]}", "numerators": "1..50", "max_prime": 100, "top": 2}`
	var rows []string
	for line := range strings.Lines(string(startServer(t).send(http.MethodPost, "/v1/search", body, "Accept", pairedType).body)) {
		asJSON, asCSV, isRow := strings.Cut(line, "\t")
		if isRow {
			rows = append(rows, asCSV)
		}
		if isRow && asJSON != "" && !strings.Contains(asCSV, ","+decode[struct{ T string }](t, []byte(asJSON)).T+",") {
			t.Errorf("the two halves differ: %s", line)
		}
	}
	if len(rows) != 3 || rows[0] != "merit,sum,t,curve\n" {
		t.Errorf("got %q", rows)
	}
}

func TestALearnedSearchSaysWhenItIsOutOfRange(t *testing.T) {
	s := startServer(t)
	for family, outside := range map[string]bool{"[t,1]": false, "[3^100t,5^100+1]": true} {
		r := s.send(http.MethodPost, "/v1/search", `{"family": "`+family+`", "height": 5, "max_prime": 100, "top": 1, "learned": true}`)
		lines := bytes.Split(bytes.TrimSpace(r.body), []byte("\n"))
		winner := decode[struct{ Merit, Sum float64 }](t, lines[len(lines)-2])
		if notes := decode[searchStatus](t, lines[len(lines)-1]).Notes; (len(notes) == 1) != outside || (winner.Merit == -winner.Sum) != outside {
			t.Errorf("%s gave %s", family, r.body)
		}
	}
}
