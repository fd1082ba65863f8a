// Package parallel spreads work over the cores without changing its result.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls work(i) for each i in [0, n) on up to GOMAXPROCS goroutines. It
// stops handing out indices at the first error, or once ctx is done. An index
// should stand for some tens of microseconds of work or more.
func For(ctx context.Context, n int, work func(i int) error) error {
	workers := min(n, runtime.GOMAXPROCS(0))
	// Taking a few neighbours at a time keeps the cores off each other's cache lines.
	batch := 1 + min(n/(64*max(workers, 1)), 15)
	var next atomic.Int64
	drain := func(ctx context.Context) error {
		for {
			end := int(next.Add(int64(batch)))
			for i := end - batch; i < min(end, n); i++ {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(i); err != nil {
					return err
				}
			}
			if end >= n {
				return nil
			}
		}
	}
	if workers <= 1 {
		return drain(ctx)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error { return guarded(func() error { return drain(ctx) }) })
	}
	return group.Wait()
}
