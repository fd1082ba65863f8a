package cache

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rootnum/rootnum/arith/feature"
)

func TestGetBuildsOnlyWhatItLacks(t *testing.T) {
	dir := t.TempDir()
	var builds atomic.Int32
	get := func(dir string, input int) {
		got, err := Get(t.Context(), dir, "square", input, func() (int, error) { builds.Add(1); return input * input, nil })
		if err != nil || got != input*input {
			t.Errorf("%d squared is %d (error %v)", input, got, err)
		}
	}
	expect := func(when string, want int32) {
		if got := builds.Swap(0); got != want {
			t.Errorf("%s: %d builds, want %d", when, got, want)
		}
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { get(dir, 3) })
	}
	group.Wait()
	expect("four callers at once", 1)
	files, _ := filepath.Glob(filepath.Join(dir, "*.gob"))
	if err := os.WriteFile(files[0], []byte("torn"), 0o666); err != nil {
		t.Fatal(err)
	}
	get(dir, 3)
	get(dir, 3)
	expect("a damaged file", 1)
	get(dir, 4)
	expect("other inputs", 1)
	get(files[0], 3)
	expect("a directory that cannot be made", 1)
	if _, err := Get(t.Context(), dir, "square", 5, func() (int, error) { return 0, os.ErrClosed }); !errors.Is(err, os.ErrClosed) {
		t.Errorf("a failed build gave %v", err)
	}
	get(dir, 5)
	expect("after a failed build", 1)
}

func TestANewVersionOfAFeatureIsComputedAfresh(t *testing.T) {
	dir, builds := t.TempDir(), 0
	get := func() int {
		got, err := Get(t.Context(), dir, "rows", nil, func() (int, error) { builds++; return builds, nil })
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	before := [2]int{get(), get()}
	featureVersions[feature.Bins]++
	defer func() { featureVersions[feature.Bins]-- }()
	if after := get(); before != [2]int{1, 1} || after != 2 {
		t.Errorf("got builds %v, and then %d", before, after)
	}
}
