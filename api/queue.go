package api

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/rootnum/rootnum/engine/problem"
)

// queue lets a fixed number of requests run, a bounded number wait, and turns
// the rest away.
type queue struct {
	name     string
	running  chan struct{}
	waiting  atomic.Int64
	capacity int64
	patience time.Duration
	metrics  *metrics
}

func newQueue(name string, workers, capacity int, patience time.Duration, m *metrics) *queue {
	q := &queue{name: name, running: make(chan struct{}, workers), capacity: int64(capacity), patience: patience, metrics: m}
	m.watchQueue(q)
	return q
}

func (q *queue) enter(ctx context.Context) error {
	select {
	case q.running <- struct{}{}:
		return nil
	default:
	}
	defer q.waiting.Add(-1)
	if q.waiting.Add(1) > q.capacity {
		return problem.New(problem.QueueFull, "the queue for %s requests is full", q.name)
	}
	start := time.Now()
	defer func() { q.metrics.observeStage("queue", time.Since(start)) }()
	select {
	case q.running <- struct{}{}:
		return nil
	case <-time.After(q.patience):
		return problem.New(problem.Unavailable, "no worker for %s requests came free in %v", q.name, q.patience)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) leave() { <-q.running }

// ticket is a request's place among the running ones. Each starts as light, and
// moves to the heavy queue when its work turns out to be long, so that light
// requests never wait behind heavy ones.
type ticket struct{ in *queue }

// moveTo gives up the present place before waiting for the next.
func (t *ticket) moveTo(ctx context.Context, q *queue) error {
	if t.in == q {
		return nil
	}
	t.release()
	if err := q.enter(ctx); err != nil {
		return err
	}
	t.in = q
	return nil
}

func (t *ticket) release() {
	if t.in != nil {
		t.in.leave()
		t.in = nil
	}
}
