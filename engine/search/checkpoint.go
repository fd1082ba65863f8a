package search

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/internal/durable"
)

const (
	// A checkpoint is a line that describes its search, the counts, the quotas and then the
	// pending and pooled candidates in little-endian binary, and the SHA-256 of all that.
	checkpointFormat = 1
	// saveInterval is the least time between checkpoints. On a slow disk they are further
	// apart, so that they take at most one part in savingShare of the time.
	saveInterval = 2 * time.Second
	savingShare  = 20
)

type stateCounts struct {
	Next    uint64
	Pairs   float64
	Pending uint64
	Quotas  uint64
}

// Description names all that decides what the sieve finds, except the shard.
func (s *Search) Description() string {
	text := fmt.Sprintf("sieve %d: %v %v %s %d top %d of %d effort %v",
		sieve.StateVersion, s.Family, s.Region, s.Sum, s.MaxPrime, s.Top, s.Finalists, s.Effort)
	if s.model != nil {
		text += fmt.Sprintf(" by %s %s", s.model.Card.Name, s.model.Card.Version)
	}
	return text
}

// A Checkpoint is the file in which a search keeps its state.
type Checkpoint struct {
	path   string
	header []byte
	due    time.Time
	warned bool
}

// KeepCheckpoint makes the search start from its checkpoint, if there is one, and renew it
// as it goes. The name is prefix and a checksum of the search, so no other search replaces it.
func (s *Search) KeepCheckpoint(prefix string) *Checkpoint {
	c := &Checkpoint{due: time.Now().Add(saveInterval)}
	c.header = fmt.Appendf(nil, "rootnum checkpoint %d, %s shard %d/%d\n", checkpointFormat, s.Description(), s.Shard, max(s.Shards, 1))
	name := sha256.Sum256(c.header)
	c.path, s.Save = fmt.Sprintf("%s%x.checkpoint", prefix, name[:8]), c.save
	var err error
	switch s.Resume, err = c.load(); {
	case err == nil:
		slog.Info("resuming", "checkpoint", c.path, "sieved", fmt.Sprintf("%.0f%%", 100*s.Resume.Pairs/s.Region.Pairs()))
	case !errors.Is(err, fs.ErrNotExist):
		slog.Warn("starting afresh, since the checkpoint cannot be read", "checkpoint", c.path, "error", err)
	}
	return c
}

func (c *Checkpoint) load() (*sieve.State, error) {
	data, err := os.ReadFile(c.path)
	if err != nil {
		return nil, err
	}
	body := data[:max(0, len(data)-sha256.Size)]
	sum := sha256.Sum256(body)
	encoded, ours := bytes.CutPrefix(body, c.header)
	if !ours || !bytes.HasSuffix(data, sum[:]) {
		return nil, errors.New("it is damaged")
	}
	var (
		counts stateCounts
		order  = binary.LittleEndian
	)
	n, err := binary.Decode(encoded, order, &counts)
	quotas := make([]sieve.Quota, min(counts.Quotas, uint64(len(encoded))))
	m, quotasErr := binary.Decode(encoded[n:], order, quotas)
	candidates := make([]sieve.Candidate, (len(encoded)-n-m)/binary.Size(sieve.Candidate{}))
	if err != nil || quotasErr != nil || counts.Pending > uint64(len(candidates)) {
		return nil, errors.New("it is cut short")
	}
	_, err = binary.Decode(encoded[n+m:], order, candidates)
	return &sieve.State{Next: int(counts.Next), Pairs: counts.Pairs, Pending: candidates[:counts.Pending], Pool: candidates[counts.Pending:], Quotas: quotas}, err
}

// save never fails the search, which can still finish without its checkpoints.
func (c *Checkpoint) save(state *sieve.State) error {
	start := time.Now()
	if start.Before(c.due) {
		return nil
	}
	if err := c.write(state); err != nil && !c.warned {
		c.warned = true
		slog.Warn("the search cannot be saved, so a kill would lose its work", "error", err)
	}
	c.due = time.Now().Add(max(saveInterval, savingShare*time.Since(start)))
	return nil
}

func (c *Checkpoint) write(state *sieve.State) error {
	return durable.Write(c.path, func(file io.Writer) error {
		digest := sha256.New()
		parts := []any{c.header, stateCounts{uint64(state.Next), state.Pairs, uint64(len(state.Pending)), uint64(len(state.Quotas))}, state.Quotas}
		// In pieces, so that saving does not double the memory that the candidates take.
		for _, candidates := range [][]sieve.Candidate{state.Pending, state.Pool} {
			for piece := range slices.Chunk(candidates, 4096) {
				parts = append(parts, piece)
			}
		}
		for _, part := range parts {
			if err := binary.Write(io.MultiWriter(file, digest), binary.LittleEndian, part); err != nil {
				return err
			}
		}
		_, err := file.Write(digest.Sum(nil))
		return err
	})
}

// Remove deletes the checkpoint, once the results are safe.
func (c *Checkpoint) Remove() {
	if err := os.Remove(c.path); err != nil && !errors.Is(err, fs.ErrNotExist) && !c.warned {
		slog.Warn("the checkpoint is no longer needed, but remains", "error", err)
	}
}
