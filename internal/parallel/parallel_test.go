package parallel

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func count(n int, produced *atomic.Int64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
			produced.Add(1)
		}
	}
}

func TestForVisitsEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1000, 4099} {
		visits := make([]int, n)
		if err := For(t.Context(), n, func(i int) error { visits[i]++; return nil }); err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(visits, func(v int) bool { return v != 1 }); i >= 0 {
			t.Errorf("n = %d: index %d was visited %d times", n, i, visits[i])
		}
	}
}

func TestForStopsAtAnErrorOrCancellation(t *testing.T) {
	failure := errors.New("failure")
	if err := For(t.Context(), 1<<40, func(int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := For(ctx, 1<<40, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOrderedKeepsOrderWithFewItemsInFlight(t *testing.T) {
	var produced atomic.Int64
	next := 0
	err := Ordered(t.Context(), count(2000, &produced), func(_ context.Context, i int) (int, error) {
		for range rand.N(20) {
			runtime.Gosched()
		}
		return i * i, nil
	}, func(square int) error {
		if square != next*next {
			t.Errorf("result %d is %d", next, square)
		}
		if ahead := int(produced.Load()) - next; ahead > 2*runtime.GOMAXPROCS(0)+2 {
			t.Errorf("read %d items ahead", ahead)
		}
		next++
		return nil
	})
	if err != nil || next != 2000 {
		t.Errorf("emitted %d results, with error %v", next, err)
	}
}

func TestOrderedReportsAPanicAsAnError(t *testing.T) {
	err := Ordered(t.Context(), count(1<<40, new(atomic.Int64)),
		func(context.Context, int) (int, error) { panic("broken") }, func(int) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v", err)
	}
}
