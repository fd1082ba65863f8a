package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func sealed(t *testing.T, graph string) *Model {
	t.Helper()
	m, err := Seal(Card{Name: "mine", Task: Rank, Classes: []int{0, 1}}, []byte(graph))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantCurrent(t *testing.T, s *Store, graph string) {
	t.Helper()
	if m, err := s.Current("mine"); err != nil || string(m.ONNX) != graph {
		t.Fatalf("in service: %v, %v; want %q", m, err, graph)
	}
}

func TestPublishPromoteAndRollBack(t *testing.T) {
	s := Open(filepath.Join(t.TempDir(), "new"))
	first, second := sealed(t, "first"), sealed(t, "second")
	must(t, s.Publish(first), s.Publish(second), s.Publish(first))
	if _, err := s.Current("mine"); !errors.Is(err, ErrNotFound) {
		t.Fatalf("publishing put the model in service: %v", err)
	}
	must(t, s.Promote("mine", first.Card.Version), s.Promote("mine", second.Card.Version), s.Promote("mine", second.Card.Version))
	wantCurrent(t, s, "second")
	must(t, s.Rollback("mine"))
	wantCurrent(t, s, "first")
	must(t, s.Rollback("mine"))
	if s.Rollback("mine") == nil {
		t.Error("rolled back past the first promotion")
	}
	if versions, _ := s.Versions("mine"); len(versions) != 2 {
		t.Errorf("versions after rolling back: %v", versions)
	}
}

func TestOnlyOneOfManyJobsReplacesAnIncumbent(t *testing.T) {
	dir := t.TempDir()
	errs := make([]error, 8)
	var jobs sync.WaitGroup
	for i := range errs {
		m := sealed(t, fmt.Sprint("graph ", i))
		jobs.Go(func() { errs[i] = errors.Join(Open(dir).Publish(m), Open(dir).Replace("mine", "", m.Card.Version)) })
	}
	jobs.Wait()
	winner := slices.Index(errs, nil)
	wantCurrent(t, Open(dir), fmt.Sprint("graph ", winner))
	for i, err := range errs {
		if i != winner && !errors.Is(err, ErrSuperseded) {
			t.Errorf("job %d: %v", i, err)
		}
	}
	if versions, _ := Open(dir).Versions("mine"); len(versions) != len(errs) {
		t.Errorf("%d versions were kept", len(versions))
	}
}

func TestDamageIsRefusedAndMendedByPublishing(t *testing.T) {
	for name, damage := range map[string]func(dir string) error{
		"short graph": func(dir string) error { return os.Truncate(filepath.Join(dir, graphFile), 2) },
		"no graph":    func(dir string) error { return os.Remove(filepath.Join(dir, graphFile)) },
		"short card":  func(dir string) error { return os.Truncate(filepath.Join(dir, cardFile), 40) },
		"edited card": func(dir string) error {
			text := strings.Replace(string(sealed(t, "graph").cardJSON), `"rank"`, `"root_number"`, 1)
			return os.WriteFile(filepath.Join(dir, cardFile), []byte(text), 0o666)
		},
		"another version's files": func(dir string) error { return sealed(t, "other").Export(dir) },
	} {
		t.Run(name, func(t *testing.T) {
			s, m := Open(t.TempDir()), sealed(t, "graph")
			must(t, s.Publish(m))
			must(t, damage(filepath.Join(s.dir, "mine", versionsDir, m.Card.Version)))
			if err := s.Promote("mine", m.Card.Version); !errors.Is(err, ErrCorrupt) {
				t.Fatalf("promoting: %v", err)
			}
			must(t, s.Publish(m), s.Promote("mine", m.Card.Version))
			wantCurrent(t, s, "graph")
		})
	}
}

func TestNamesCannotLeaveTheStore(t *testing.T) {
	s := Open(t.TempDir())
	for _, name := range []string{"", "..", "../x", "a/b", "/etc", ".lock", "UPPER", "a b", strings.Repeat("a", 101)} {
		if _, err := s.Current(name); !errors.Is(err, ErrNotFound) {
			t.Errorf("name %q: %v", name, err)
		}
		if err := s.Promote("mine", name); !errors.Is(err, ErrNotFound) {
			t.Errorf("version %q: %v", name, err)
		}
	}
}

func TestANewerFormatIsNamed(t *testing.T) {
	s := Open(t.TempDir())
	must(t, os.Mkdir(filepath.Join(s.dir, "mine"), 0o777))
	must(t, os.WriteFile(filepath.Join(s.dir, "mine", promotedFile), []byte(`{"format": 2}`), 0o666))
	if _, err := s.Current("mine"); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkCards is what a command does at start.
func BenchmarkCards(b *testing.B) {
	for b.Loop() {
		s := Open("")
		names, err := s.Names()
		for i := 0; i < len(names) && err == nil; i++ {
			_, err = s.EmbeddedCard(names[i])
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func TestAModelOfAnotherFeatureVersionIsRefused(t *testing.T) {
	const name = "nagao-d2-rank"
	s := Open(t.TempDir())
	m, err := s.Current(name)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := Seal(m.Card, m.ONNX); err != nil || again.Card.Version != m.Card.Version {
		t.Fatalf("sealing a card again changed its version (error %v)", err)
	}
	// This is how a later release would seal it.
	embedded := m.Card.Version
	m.Card.Version, m.Card.FeatureVersion = "", m.Card.Feature.Kind.Version()+1
	blank, _ := json.MarshalIndent(m.Card, "", " ")
	version := versionOf(blank)
	m.cardJSON = bytes.Replace(blank, versionField(""), versionField(version), 1)
	if err := errors.Join(m.Export(filepath.Join(s.dir, name, versionsDir, version)), s.record(name, []Promotion{{Version: version}})); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Current(name); !errors.Is(err, ErrFeatureVersion) {
		t.Errorf("got %v", err)
	}
	if serving, latest, err := s.Serving(name); err != nil || serving.Card.Version != embedded || latest != version {
		t.Errorf("the embedded model does not serve in place of %s (error %v)", latest, err)
	}
}
