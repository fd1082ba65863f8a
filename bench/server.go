//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/rootnum/rootnum/arith/cremona"
)

// server is a `rootnum serve` of this benchmark's own, on a free loopback port.
type server struct {
	url  string
	pid  int
	stop func()
}

func (b *bench) serve(flags ...string) server {
	command := b.rootnumCommand(append([]string{"serve", "--addr", "127.0.0.1:0", "--log-format", "json"}, flags...)...)
	log := must(command.StderrPipe())
	check(startOn(command, b.cores))
	s := server{pid: command.Process.Pid, stop: func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	}}
	lines, last := bufio.NewScanner(log), ""
	for s.url == "" && lines.Scan() {
		var entry struct{ URL string }
		_ = json.Unmarshal(lines.Bytes(), &entry) // any other line leaves the URL empty
		s.url, last = entry.URL, lines.Text()
	}
	if s.url == "" {
		s.stop()
		check(fmt.Errorf("the server did not start: %s", last))
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return s
}

// post sends a request, and copies the body of the reply to w.
func (s server) post(path, contentType string, body io.Reader, w io.Writer) {
	reply := must(http.Post(s.url+path, contentType, body))
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		check(fmt.Errorf("%s: %s: %s", path, reply.Status, must(io.ReadAll(reply.Body))))
	}
	must(io.Copy(w, reply.Body))
}

// ask sends one JSON request, and returns the reply.
func (s server) ask(path, request string) string {
	var reply strings.Builder
	s.post(path, "application/json", strings.NewReader(request), &reply)
	return reply.String()
}

// answer is the part of a reply that is checked.
type answer struct {
	Conductor  string
	RootNumber struct{ Value int } `json:"root_number"`
	Rank       struct {
		Value   int
		AtLeast int  `json:"at_least"`
		AtMost  *int `json:"at_most"`
		Basis   string
	}
	AP          []int32
	Predictions []json.RawMessage
}

func decode(line string) (a answer) {
	check(json.Unmarshal([]byte(line), &a))
	return a
}

func defaultRequest(b *bench) {
	const warmUp, highest = 20, 2000
	classes := paperClasses()
	classes = classes[len(classes)-highest:]
	b.random.Shuffle(len(classes), func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	timed := classes[warmUp:][:b.scaled(1000)]

	s := b.serve()
	defer s.stop()
	ask := func(class cremona.Class) string {
		return s.ask("/v1/predict", fmt.Sprintf(`{"curve": "%v"}`, class.Curve()))
	}
	each(classes[:warmUp], ask)
	var replies []string
	total := b.once(func() { replies = each(timed, ask) }, s.pid)

	agree("conductor, rank and whether models ran, against Cremona's tables", each(replies, func(reply string) string {
		a := decode(reply)
		return fmt.Sprintln(a.Conductor, a.Rank.Value, len(a.Predictions) > 0)
	}), each(timed, func(c cremona.Class) string { return fmt.Sprintln(c.Conductor, c.Rank, true) }))
	sample := timed[:b.scaled(10)]
	smalljac := b.runSmalljac(each(sample, upToConductor)).noting("a_p alone, mean of %d", len(sample))
	b.race(fmt.Sprintf("Default `POST /v1/predict` at N near 2^14, round trip, mean of %s new curves", count(len(timed))),
		per(total, len(timed)), smalljac.by(3))
}
