package api

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
)

// endless takes far longer than any test, unless it is stopped.
const endless = `{"curve": "37a1", "min_prime": 60000000000000, "max_prime": 60000100000000}`

func allowEndless(settings *configs.Settings) { settings.Limits.Traces = 1 << 30 }

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func TestHeavyRequestsQueueApartAndStopWithTheirClients(t *testing.T) {
	s := startServer(t, allowEndless, func(settings *configs.Settings) {
		settings.Server.Workers, settings.Server.Queue = 1, 1
		settings.Server.QueueTimeout, settings.Server.RequestTimeout = time.Hour, time.Hour
	})
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	for range 2 {
		go func() { _, _ = s.try(ctx, http.MethodPost, "/v1/traces", endless) }()
	}
	eventually(t, "one runs and one waits", func() bool { return len(s.heavy.running) == 1 && s.heavy.waiting.Load() == 1 })

	refused := s.send(http.MethodPost, "/v1/traces", endless)
	if refused.wantProblem(t, 429, problem.QueueFull); refused.Header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	if r := s.send(http.MethodGet, "/v1/predict?curve=5077a1", ""); r.StatusCode != http.StatusOK {
		t.Errorf("a light request got %d", r.StatusCode)
	}

	hangUp()
	eventually(t, "the work stops", func() bool { return len(s.heavy.running) == 0 && s.heavy.waiting.Load() == 0 })
}

func TestWaitingAndWorkingAreBounded(t *testing.T) {
	s := startServer(t, allowEndless, func(settings *configs.Settings) {
		settings.Server.Workers, settings.Server.QueueTimeout, settings.Server.RequestTimeout = 1, time.Millisecond, 300*time.Millisecond
	})
	s.send(http.MethodPost, "/v1/traces", endless).wantProblem(t, 504, problem.DeadlineExceeded)
	check(t, s.heavy.enter(t.Context()))
	s.send(http.MethodPost, "/v1/traces", endless).wantProblem(t, 503, problem.Unavailable)
}

func TestShutdownLetsRequestsFinish(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Server.Workers = 1 })
	check(t, s.light.enter(t.Context()))
	status := make(chan int, 1)
	go func() {
		defer close(status)
		if r, err := s.try(t.Context(), http.MethodGet, "/v1/predict?curve=37a1", ""); err == nil {
			status <- r.StatusCode
		}
	}()
	eventually(t, "the request waits", func() bool { return s.light.waiting.Load() == 1 })
	go func() { _ = s.stop() }()
	eventually(t, "new connections are refused", func() bool {
		_, err := s.try(t.Context(), http.MethodGet, "/healthz", "")
		return err != nil
	})
	s.light.leave()
	if got := <-status; got != http.StatusOK {
		t.Errorf("the request under way got %d", got)
	}
}

func TestASlowRequestThatPassesForLightBeginsAgainApart(t *testing.T) {
	s := startServer(t)
	s.send(http.MethodGet, "/healthz", "")
	s.lightTime = time.Millisecond
	place := new(ticket)
	defer place.release()
	reply, err := s.schedule(t.Context(), place, func(ctx context.Context, _ *predict.Engine) ([]byte, error) {
		if len(s.light.running) > 0 {
			<-ctx.Done()
		}
		return fmt.Append(nil, len(s.slow.running)), ctx.Err()
	})
	if string(reply) != "1" || err != nil {
		t.Errorf("it ended with %s slow workers busy, and %v", reply, err)
	}
}

func TestAStoppedRequestGetsTheSameAnswer(t *testing.T) {
	calm, hurried := startServer(t), startServer(t)
	hurried.lightTime = 50 * time.Microsecond
	for _, query := range []string{"curve=5077a1&models=all&sums=bober,s3&max_prime=100000", "curve=[x^2+x,x^3+1]&max_prime=5000", "curve=[0,0,1,-7077,235516]"} {
		if want, got := calm.send(http.MethodGet, "/v1/predict?"+query, ""), hurried.send(http.MethodGet, "/v1/predict?"+query, ""); got.StatusCode != http.StatusOK || string(got.body) != string(want.body) {
			t.Errorf("%s: got %s, want %s", query, got.body, want.body)
		}
	}
}

// watchedWriter calls writing while a reply is on its way.
type watchedWriter struct {
	http.ResponseWriter
	writing func()
}

func (w watchedWriter) Write(p []byte) (int, error) {
	w.writing()
	return len(p), nil
}

func TestOnlyALongReplyHoldsItsWorkerUntilItIsRead(t *testing.T) {
	s := startServer(t)
	for maxPrime, want := range map[int]int{200_000: 0, 1_000_000: 1} {
		held := -1
		body := strings.NewReader(fmt.Sprintf(`{"curve": "37a1", "character": -3, "max_prime": %d}`, maxPrime))
		s.Handler().ServeHTTP(watchedWriter{httptest.NewRecorder(), func() { held = len(s.heavy.running) }}, httptest.NewRequest(http.MethodPost, "http://localhost/v1/traces", body))
		if held != want {
			t.Errorf("a_p to %d were written with %d workers held, want %d", maxPrime, held, want)
		}
	}
}

func TestAStreamWithNowhereToWaitIsToldToComeBack(t *testing.T) {
	s := startServer(t)
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	s.send(http.MethodPost, "/v1/predict/batch", "37a1\n").wantProblem(t, 503, problem.Unavailable)
}
