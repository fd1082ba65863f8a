package api

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

// testServer is a real server on loopback, with a store of its own.
type testServer struct {
	*Server
	t     testing.TB
	url   string
	store *store.Store
	// stop shuts the server down, and returns what Serve did.
	stop func() error
}

func startServer(t testing.TB, adjust ...func(*configs.Settings)) *testServer {
	t.Helper()
	settings, err := configs.Load("", new(pflag.FlagSet))
	check(t, err)
	settings.Store = t.TempDir()
	for _, change := range adjust {
		change(settings)
	}
	models := store.Open(settings.Store)
	catalog, err := serving.NewCatalog(models)
	check(t, err)
	contract, err := os.ReadFile("../openapi.yaml")
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)

	s := &testServer{Server: New(settings, catalog, contract), t: t, url: "http://" + listener.Addr().String(), store: models}
	s.lightTime = time.Hour // a busy machine must not change which queue a request is in
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- s.Serve(ctx, listener) }()
	s.stop = sync.OnceValue(func() error {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		return <-ended
	})
	t.Cleanup(func() { check(t, s.stop()) })
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// reply is a response with its body read.
type reply struct {
	*http.Response
	body []byte
}

// try sends a request. Headers come as name, value, name, value.
func (s *testServer) try(ctx context.Context, method, path, body string, headers ...string) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return reply{response, text}, err
}

func (s *testServer) send(method, path, body string, headers ...string) reply {
	s.t.Helper()
	r, err := s.try(s.t.Context(), method, path, body, headers...)
	check(s.t, err)
	return r
}

func decode[T any](t testing.TB, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

func (r reply) wantProblem(t testing.TB, status int, code problem.Code) Problem {
	t.Helper()
	got := decode[Problem](t, r.body)
	if r.StatusCode != status || got.Status != status || got.Code != code || r.Header.Get("Content-Type") != "application/problem+json" {
		t.Errorf("got %d %s %.300s; want %d %s", r.StatusCode, r.Header.Get("Content-Type"), r.body, status, code)
	}
	return got
}
