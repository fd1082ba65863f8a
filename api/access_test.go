package api

import (
	"errors"
	"net/http"
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
)

func TestALocalServerRefusesOtherSites(t *testing.T) {
	const token = "a-token-for-this-test-alone"
	local := startServer(t)
	open := startServer(t, func(settings *configs.Settings) { settings.Server.Open = true })
	guarded := startServer(t, func(settings *configs.Settings) { settings.Tokens = []string{token} })
	const path, body = "/v1/predict", `{"curve": "37a1", "models": "none"}`
	ask := func(s *testServer, headers []string) []reply {
		return []reply{s.send(http.MethodGet, path+"?curve=37a1&models=none", "", headers...), s.send(http.MethodPost, path, body, headers...)}
	}
	wantAnswers := func(s *testServer, headers ...string) {
		for _, r := range ask(s, headers) {
			if r.StatusCode != http.StatusOK {
				t.Errorf("%s with %v: got %s", r.Request.Method, headers, r.body)
			}
		}
	}
	for _, headers := range [][]string{
		{"Host", "other.example"},
		{"Host", "localhost.other.example:8080"},
		{"Host", "127.0.0.1.other.example"},
		{"Host", "other.example", "Origin", "http://other.example", "Sec-Fetch-Site", "same-origin"},
		{"Origin", "https://other.example"},
		{"Origin", "null"},
		{"Host", "localhost:8080", "Origin", "http://localhost:3000"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"},
		{"Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "iframe"},
	} {
		for _, r := range ask(local, headers) {
			r.wantProblem(t, http.StatusForbidden, problem.Forbidden)
		}
		wantAnswers(open, headers...)
		wantAnswers(guarded, append(headers, "Authorization", "Bearer "+token)...)
	}
	wantAnswers(local, "Origin", local.url)
	wantAnswers(local, "Host", "LocalHost:9000")
	wantAnswers(local, "Host", "[::1]:9000", "Origin", "http://[::1]:9000")

	// Another site may link here, and may not post a form.
	replies := ask(local, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"})
	if replies[0].StatusCode != http.StatusOK {
		t.Errorf("a link: got %s", replies[0].body)
	}
	replies[1].wantProblem(t, http.StatusForbidden, problem.Forbidden)
}

func TestALocalServerListensOnlyOnLoopback(t *testing.T) {
	for addr, want := range map[string]error{":0": ErrExposed, "0.0.0.0:0": ErrExposed, "[::]:0": ErrExposed, "127.0.0.1:0": nil, "localhost:0": nil} {
		listener, err := Listen(&configs.Settings{Addr: addr})
		if err == nil {
			check(t, listener.Close())
		}
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", addr, err, want)
		}
	}
}
