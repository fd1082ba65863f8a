package search

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/rootnum/rootnum/internal/durable"
)

// journalFormat is the version of the journal's layout.
const journalFormat = 1

// journal is a directory of search.json, which says what is being searched, and
// a JSON file and a lock file for each trial.
type journal string

// openJournal creates the journal of s, or checks that it is that of s.
func openJournal(dir string, s *Search) (journal, error) {
	want, err := json.MarshalIndent(struct {
		Format int `json:"format"`
		*Search
	}{journalFormat, s}, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	lock := durable.NewLock(filepath.Join(dir, "search.lock"))
	if err := lock.Lock(); err != nil {
		return "", fmt.Errorf("the journal needs a file system with locks: %w", err)
	}
	defer lock.Close()
	path := filepath.Join(dir, "search.json")
	have, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = durable.WriteFile(path, want)
	} else if err == nil && !bytes.Equal(have, want) {
		err = fmt.Errorf("%s describes another search, or another format than %d: use its settings or a new journal", path, journalFormat)
	}
	return journal(dir), err
}

func (j journal) path(index int, extension string) string {
	return filepath.Join(string(j), fmt.Sprintf("trial-%04d.%s", index, extension))
}

// refresh rereads the unfinished trials and adds those begun since.
func (j journal) refresh(trials []Trial) ([]Trial, error) {
	for i := 0; ; i++ {
		if i < len(trials) && trials[i].Finished() {
			continue
		}
		data, err := os.ReadFile(j.path(i, "json"))
		if errors.Is(err, fs.ErrNotExist) {
			return trials[:i], nil
		} else if err != nil {
			return nil, err
		}
		var trial Trial
		if err := json.Unmarshal(data, &trial); err != nil || trial.Index != i || trial.Point == nil {
			return nil, fmt.Errorf("%s is damaged: delete it to run that trial again", j.path(i, "json"))
		}
		if i == len(trials) {
			trials = append(trials, trial)
		}
		trials[i] = trial
	}
}

func (j journal) record(trial Trial) error {
	data, err := json.Marshal(trial)
	if err == nil {
		err = durable.WriteFile(j.path(trial.Index, "json"), append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("recording trial %d: %w", trial.Index, err)
	}
	return nil
}

// claim locks a trial, or returns nil if a living worker has it.
func (j journal) claim(index int) (*flock.Flock, error) {
	lock := durable.NewLock(j.path(index, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return lock, nil
}
