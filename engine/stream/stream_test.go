package stream

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
)

// echo is a job whose reply is its request's curve.
func echo(_ context.Context, request input.Request) (Plan[string], error) {
	return Plan[string]{Finish: func(context.Context) (string, error) { return request.Curve, nil }}, nil
}

func echoStream(emit func([]string) error) Stream[string, string] {
	return Stream[string, string]{Job: echo, Emit: emit, Encode: func(_ *input.Row, reply string, _ *problem.Problem) (string, error) { return reply, nil }}
}

func TestAStreamKeepsOrderReadsLittleAheadAndReportsItsEnd(t *testing.T) {
	const rows = 100_000
	broken := errors.New("broken file")
	var read, most atomic.Int64
	next := 0
	err := echoStream(func(replies []string) error {
		for _, reply := range replies {
			if reply != fmt.Sprint(next) {
				return fmt.Errorf("reply %d is %s", next, reply)
			}
			next++
		}
		most.Store(max(most.Load(), read.Load()-int64(next)))
		return nil
	}).Run(t.Context(), func(yield func(input.Row, error) bool) {
		for i := range rows {
			if read.Add(1); !yield(input.Row{Request: input.Request{Curve: fmt.Sprint(i)}}, nil) {
				return
			}
		}
		yield(input.Row{}, broken)
	})
	if !errors.Is(err, broken) || next != rows {
		t.Errorf("got %d replies and %v", next, err)
	}
	if bound := int64(2*runtime.GOMAXPROCS(0)+5) * maxChunk; most.Load() > bound {
		t.Errorf("read %d rows ahead", most.Load())
	}
}

func TestAStreamStopsWhileItsInputIsSilent(t *testing.T) {
	full, silence := errors.New("disk full"), make(chan struct{})
	defer close(silence)
	err := echoStream(func([]string) error { return full }).Run(t.Context(), func(yield func(input.Row, error) bool) {
		yield(input.Row{}, nil)
		<-silence
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
