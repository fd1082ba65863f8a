package api

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
)

func TestBatchItemsEqualSingleReplies(t *testing.T) {
	s := startServer(t)
	var requests []string
	var want []byte
	for i := range 60 {
		requests = append(requests, fmt.Sprintf(`{"id":%d,"curve":[1,0,1,%d,%d]}`, i, i%7-3, i/7+1))
		want = append(want, s.send(http.MethodPost, "/v1/predict", requests[i]).body...)
	}
	if got := s.send(http.MethodPost, "/v1/predict/batch", strings.Join(requests, "\n")).body; !bytes.Equal(got, want) {
		t.Errorf("the stream differs:\n%.600s\n%.600s", got, want)
	}
	got := s.send(http.MethodPost, "/v1/predict/batch", "["+strings.Join(requests, ",")+"]", "Content-Type", "application/json").body
	if string(got) != "["+strings.ReplaceAll(strings.TrimSpace(string(want)), "\n", ",")+"]\n" {
		t.Errorf("the array differs:\n%.600s\n%.600s", got, want)
	}
}

func TestABadRowSpoilsNoOther(t *testing.T) {
	lines := slices.Collect(bytes.Lines(startServer(t).send(http.MethodPost, "/v1/predict/batch?models=none", "11a1\n\n[0,0]\n37a1\n").body))
	if len(lines) != 3 || !bytes.Contains(lines[2], []byte(`"conductor":"37"`)) || !bytes.Contains(lines[2], []byte(`"predictions":[]`)) {
		t.Fatalf("got %s", lines)
	}
	if failure := decode[Failure](t, lines[1]); failure.Line != 3 || failure.Error.Code != problem.SingularCurve {
		t.Errorf("got %s", lines[1])
	}
}

func TestAStreamAnswersBeforeItsUploadEndsAndSaysIfItIsCutShort(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Limits.StreamBytes = 1000 })
	reader, writer := io.Pipe()
	go fmt.Fprintln(writer, `{"curve": "37a1"}`)
	response, err := http.Post(s.url+"/v1/predict/batch", ndjson, reader)
	check(t, err)
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	if !lines.Scan() || !strings.Contains(lines.Text(), `"conductor":"37"`) {
		t.Fatalf("first line: %s", lines.Text())
	}
	fmt.Fprint(writer, strings.Repeat("\n", 1000))
	writer.Close()
	lines.Scan()
	if last := decode[Failure](t, lines.Bytes()); !last.Fatal || last.Error.Code != problem.BodyTooLarge {
		t.Errorf("last line: %s", lines.Text())
	}
}

// Both the upload and the reply here are far larger than a socket's buffers.
func TestAClientMaySendEverythingBeforeReading(t *testing.T) {
	const rows = 6000
	s := startServer(t)
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	check(t, err)
	defer connection.Close()
	body := strings.Repeat(`{"id": "`+strings.Repeat("x", 4000)+`", "curve": "[0,0]"}`+"\n", rows)
	_, err = fmt.Fprintf(connection, "POST /v1/predict/batch HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	check(t, err)
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	check(t, err)
	text, err := io.ReadAll(response.Body)
	if got := bytes.Count(text, []byte("singular_curve\",\"detail")); err != nil || got != rows {
		t.Errorf("got %d rows, %v", got, err)
	}
}

func TestABatchNamesColumnsAndTellsWhatItLeftOut(t *testing.T) {
	s := startServer(t)
	for _, c := range []struct{ query, body, want string }{
		{"", "a,b,sextic\n1,1,x^6+1", "curve_column"},
		{"curve_column=q,p", "p,q\n16,-16", `"conductor":"37"`},
		{"columns=rank,B,A", "1 16 -16", `"conductor":"37"`},
		{"", "My curves\n37a1", `,"note":"line 1, \"My curves\", was taken as a title"}`},
		{"", `{"data":[{"ainvs":[0,0]}],"next":"/more"}`, `next page is \"/more\""}`},
	} {
		got := s.send(http.MethodPost, "/v1/predict/batch?models=none&"+c.query, c.body).body
		if !json.Valid(got) || !bytes.Contains(got, []byte(c.want)) {
			t.Errorf("%q gave %s", c.body, got)
		}
	}
	table := s.send(http.MethodPost, "/v1/predict/batch?models=none", "My curves\n37a1", "Accept", csvType)
	if note := table.Trailer.Get("Rootnum-Note"); !strings.Contains(note, "My curves") {
		t.Errorf("the trailer is %q", note)
	}
}
