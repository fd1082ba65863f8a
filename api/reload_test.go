package api

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
)

const reloaded = "cnn-d2-root-full-f3"

func quickReload(settings *configs.Settings) { settings.Server.ReloadInterval = 2 * time.Millisecond }

// publish stores a new version of the reloaded model, with graph if that is not nil.
func (s *testServer) publish(summary string, graph []byte) string {
	m, err := s.store.Load(reloaded, "")
	check(s.t, err)
	if m.Card.Summary = summary; graph != nil {
		m.ONNX = graph
	}
	m, err = store.Seal(m.Card, m.ONNX)
	check(s.t, err)
	check(s.t, s.store.Publish(m))
	return m.Card.Version
}

func (s *testServer) answersWith(version string) bool {
	return strings.Contains(string(s.send(http.MethodGet, "/v1/predict?curve=37a1&models="+reloaded, "").body), `"version":"`+version+`"`)
}

func TestFiftyPromotionsUnderLoad(t *testing.T) {
	s := startServer(t, quickReload)
	ctx, stop := context.WithCancel(t.Context())
	var load sync.WaitGroup
	for range 4 {
		load.Go(func() {
			for ctx.Err() == nil {
				r, err := s.try(t.Context(), http.MethodGet, "/v1/predict?curve=389a1&models="+reloaded, "")
				if err != nil || r.StatusCode != http.StatusOK {
					t.Errorf("a request failed: %v %s", err, r.body)
					return
				}
			}
		})
	}
	defer load.Wait()
	defer stop()
	for i := range 50 {
		version := s.publish(fmt.Sprint("promotion ", i), nil)
		check(t, s.store.Promote(reloaded, version))
		eventually(t, "replies name the new version", func() bool { return s.answersWith(version) })
	}
}

func TestABrokenModelIsRefusedAndTheOldOneServes(t *testing.T) {
	s := startServer(t, quickReload)
	refused := func(n int) func() bool {
		return func() bool {
			return strings.Contains(string(s.send(http.MethodGet, "/metrics", "").body), fmt.Sprintf("\nrootnum_models_refused %d\n", n))
		}
	}
	good := s.publish("good", nil)
	check(t, s.store.Promote(reloaded, good))
	eventually(t, "the good version serves", func() bool { return s.answersWith(good) })

	// Its checksums are right, but it is not ONNX.
	check(t, s.store.Promote(reloaded, s.publish("garbage", []byte("garbage"))))
	eventually(t, "it is refused", refused(1))
	if !s.answersWith(good) {
		t.Error("the good version no longer serves")
	}
	check(t, s.store.Rollback(reloaded))
	eventually(t, "the refusal clears", refused(0))

	// A copy of a store, where the promotion arrives before the graph is whole.
	copied := s.publish("copied", nil)
	dir := filepath.Join(s.settings.Store, reloaded)
	graph := filepath.Join(dir, "versions", copied, "model.onnx")
	whole, err := os.ReadFile(graph)
	check(t, err)
	check(t, os.Truncate(graph, 100))
	check(t, os.WriteFile(filepath.Join(dir, "promoted.json"), fmt.Appendf(nil, `{"format": 1, "promotions": [{"version": %q}]}`, copied), 0o666))
	eventually(t, "it is refused", refused(1))
	if !s.answersWith(good) {
		t.Error("the good version no longer serves")
	}
	check(t, os.WriteFile(graph, whole, 0o666))
	eventually(t, "the finished copy serves", func() bool { return s.answersWith(copied) })
}
