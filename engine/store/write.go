package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rootnum/rootnum/internal/durable"
)

// ErrSuperseded reports that another job promoted a version first.
var ErrSuperseded = errors.New("another version was promoted meanwhile")

// Publish adds a version without putting it in service. Publishing it again does
// nothing, unless the stored copy is damaged, which it then mends.
func (s *Store) Publish(m *Model) error {
	return s.locked(func() error { return s.publish(m) })
}

func (s *Store) publish(m *Model) error {
	if _, err := s.Load(m.Card.Name, m.Card.Version); err == nil {
		return nil
	}
	// Only the lock's holder stages, so whatever is here is from a killed job.
	staging := filepath.Join(s.dir, ".staging")
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := m.Export(staging); err != nil {
		return err
	}
	target := filepath.Join(s.dir, m.Card.Name, versionsDir, m.Card.Version)
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	return durable.Rename(staging, target)
}

// Export writes the model's two files into dir.
func (m *Model) Export(dir string) error {
	if err := durable.WriteFile(filepath.Join(dir, graphFile), m.ONNX); err != nil {
		return err
	}
	return durable.WriteFile(filepath.Join(dir, cardFile), m.cardJSON)
}

// Promote puts a version in service, after verifying its checksums. The embedded
// model's version will do as well as a published one.
func (s *Store) Promote(name, version string) error {
	return s.locked(func() error { return s.promote(name, version) })
}

// Replace promotes version only while incumbent is in service ("" when the model
// is new), and otherwise returns ErrSuperseded. A job that compared its candidate
// with incumbent thus never displaces a version that it has not seen.
func (s *Store) Replace(name, incumbent, version string) error {
	return s.locked(func() error {
		serving, err := s.Promoted(name)
		if err != nil {
			return err
		}
		if card, err := s.EmbeddedCard(name); serving == "" && err == nil {
			serving = card.Version
		}
		if serving != incumbent && serving != version {
			return fmt.Errorf("%w: %s is now at %s", ErrSuperseded, name, serving)
		}
		return s.promote(name, version)
	})
}

func (s *Store) promote(name, version string) error {
	if err := CheckName(version); err != nil {
		return err
	}
	if builtIn, err := s.Load(name, ""); err == nil && builtIn.Card.Version == version {
		if err := s.publish(builtIn); err != nil {
			return err
		}
	}
	if _, err := s.Load(name, version); err != nil {
		return err
	}
	promotions, err := s.Promotions(name)
	if err != nil || len(promotions) > 0 && promotions[len(promotions)-1].Version == version {
		return err
	}
	return s.record(name, append(promotions, Promotion{version, time.Now().UTC().Truncate(time.Second)}))
}

// Rollback undoes the last promotion. Undoing the first returns to the embedded
// model, or takes a model with none out of service.
func (s *Store) Rollback(name string) error {
	return s.locked(func() error {
		promotions, err := s.Promotions(name)
		if err != nil {
			return err
		}
		if len(promotions) == 0 {
			return fmt.Errorf("%s has no promotion to roll back", name)
		}
		promotions = promotions[:len(promotions)-1]
		if len(promotions) > 0 {
			if _, err := s.Load(name, promotions[len(promotions)-1].Version); err != nil {
				return fmt.Errorf("the previous version cannot serve: %w", err)
			}
		}
		return s.record(name, promotions)
	})
}

func (s *Store) record(name string, promotions []Promotion) error {
	text, err := json.MarshalIndent(history{Format, promotions}, "", " ")
	if err != nil {
		return err
	}
	return durable.WriteFile(filepath.Join(s.dir, name, promotedFile), append(text, '\n'))
}

// locked runs change as the store's only writer.
func (s *Store) locked(change func() error) error {
	if s.dir == "" {
		return errors.New("the embedded models cannot be changed: name a store with --store")
	}
	if err := durable.MakeDir(s.dir); err != nil {
		return err
	}
	lock := durable.NewLock(filepath.Join(s.dir, ".lock"))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking the store: %w", err)
	}
	defer lock.Close()
	return change()
}
