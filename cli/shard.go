package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// shard is the value of a --shard flag: part index of count, from 0, as Slurm
// and Kubernetes number their tasks. The zero value is the whole of the work.
type shard struct{ index, count int }

const maxShards = 100_000

// parts returns the shard's index and the number of shards, which is at least 1.
func (s *shard) parts() (index, count int) { return s.index, max(1, s.count) }

// Set implements pflag.Value.
func (s *shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if errors.Join(indexErr, countErr) != nil || index < 0 || index >= count || count > maxShards {
		return fmt.Errorf("want i/n with 0 <= i < n <= %d, such as 0/4", maxShards)
	}
	*s = shard{index, count}
	return nil
}

// String implements pflag.Value.
func (s *shard) String() string {
	index, count := s.parts()
	return fmt.Sprintf("%d/%d", index, count)
}

// Type implements pflag.Value.
func (*shard) Type() string { return "i/n" }
