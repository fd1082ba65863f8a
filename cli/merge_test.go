package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

func TestMergeTakesOnlyEveryShardOfOneRun(t *testing.T) {
	for _, format := range []string{"csv", "jsonl", "npy", "parquet"} {
		t.Chdir(t.TempDir())
		pattern := "part-%d." + format
		part := func(i int) string { return fmt.Sprintf(pattern, i) }
		write := func(curves, shard string, to int, more ...string) {
			rootnum(t, curves, append([]string{"features", "-f", "-", "--bins", "4", "--shard", shard, "-o", part(to)}, more...)...).want(t, 0)
		}
		copyFirst := func() {
			text, err := os.ReadFile(part(0))
			check(t, errors.Join(err, os.WriteFile(part(1), text, 0o666)))
		}
		dropReceipt := func(i int) { check(t, os.Remove(receiptPath(part(i)))) }
		const curves = "11a1\n37a1\n43a1\n53a1\n58a1\n61a1\n"
		for cause, spoil := range map[string]func(){
			"is shard 0/2":      func() { write(curves, "0/2", 1) },
			"is shard 0/3":      func() { write(curves, "0/3", 0); write(curves, "1/3", 1) },
			"another run":       func() { write(strings.Replace(curves, "43a1", "79a1", 1), "1/2", 1) },
			"options differ":    func() { write(curves, "1/2", 1, "--character", "-3") },
			"not the file":      copyFirst,
			"lacks the receipt": func() { dropReceipt(1) },
			"the same rows":     func() { dropReceipt(0); dropReceipt(1); copyFirst() },
			"no such file":      func() { check(t, os.Remove(part(1))) },
		} {
			write(curves, "0/2", 0)
			write(curves, "1/2", 1)
			spoil()
			if got := rootnum(t, "", "merge", pattern, "--shards", "2").want(t, statusFailed); got.stdout != "" || !strings.Contains(got.stderr, cause) {
				t.Errorf("%s: got %q, want %q", format, got.stderr, cause)
			}
		}
		// Shards may be empty, or alike because their curves are.
		for i := range 4 {
			write("11a1\n11a1\n", fmt.Sprint(i, "/4"), i)
		}
		rootnum(t, "", "merge", pattern, "--shards", "4").want(t, 0)
		write("11a1\n37a1\n", "1/4", 1)
		for i := range 4 {
			dropReceipt(i)
		}
		rootnum(t, "", "merge", pattern, "--shards", "4").want(t, 0)
	}
}

func TestDatasetMergeRefusesAShardCopiedOverAnother(t *testing.T) {
	for _, format := range []string{".npy", ".parquet"} {
		t.Chdir(t.TempDir())
		for _, i := range []string{"0", "1"} {
			rootnum(t, "", "dataset", "window", "--min", "1e6", "--max", "1e7", "--curves", "4", "--primes", "9", "--shard", i+"/2", "-o", i+format).want(t, 0)
		}
		rootnum(t, "", "dataset", "merge", "0"+format, "1"+format, "-o", "all"+format).want(t, 0)
		text, err := os.ReadFile("0" + format)
		check(t, errors.Join(err, os.WriteFile("1"+format, text, 0o666)))
		rootnum(t, "", "dataset", "merge", "0"+format, "1"+format, "-o", "all"+format).want(t, statusFailed)
	}
}
