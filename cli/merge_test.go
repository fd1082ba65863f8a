package cli

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestMergeRefusesWhatItWouldMislabel(t *testing.T) {
	dir := t.TempDir()
	pattern := filepath.Join(dir, "part-%d.parquet")
	// Each range has three primes.
	for i, primes := range [][2]string{{"2", "5"}, {"3", "7"}} {
		rootnum(t, "", "traces", "37a1", "--min-prime", primes[0], "--max-prime", primes[1], "--out", fmt.Sprintf(pattern, i)).want(t, 0)
	}
	rootnum(t, "", "merge", pattern, "--shards", "2").want(t, statusFailed)
	rootnum(t, "", "merge", pattern, "--shards", "2", "--out", filepath.Join(dir, "all.csv")).want(t, statusUsage)
}
