package api

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

// A job is a stream.Job that is told its engine, since each request has its own gate.
type job[Reply any] func(*predict.Engine, context.Context, input.Request) (stream.Plan[Reply], error)

func (j job[Reply]) on(e *predict.Engine) stream.Job[Reply] {
	return func(ctx context.Context, r input.Request) (stream.Plan[Reply], error) { return j(e, ctx, r) }
}

// answer serves one job, on the request that read gives.
func answer[Reply any](s *Server, read func(*gin.Context, *ticket) (input.Request, error), work job[Reply]) gin.HandlerFunc {
	return handle(func(c *gin.Context) error {
		var place ticket
		defer place.release()
		request, err := read(c, &place)
		if err != nil {
			return err
		}
		return s.respond(c, &place, func(ctx context.Context, e *predict.Engine) ([]byte, error) {
			reply, err := stream.Do(ctx, work.on(e), request)
			if err != nil {
				return nil, err
			}
			return JSONLine(nil, reply, nil)
		})
	})
}

// task makes the JSON of a reply. It may be stopped and run again.
type task func(context.Context, *predict.Engine) ([]byte, error)

const (
	// lightTime is how long a request may hold a light worker.
	lightTime = 250 * time.Millisecond
	// lightReply is as much as a slow client may keep in memory without holding a worker.
	lightReply = 1 << 20
)

var errOverstayed = errors.New("too slow for the light queue")

// respond queues a task, runs it against the deadline, and sends what it made.
func (s *Server) respond(c *gin.Context, place *ticket, run task) error {
	timeout := s.settings.Server.RequestTimeout
	ctx, cancel := context.WithTimeout(c.Request.Context(), timeout)
	defer cancel()
	reply, err := s.schedule(ctx, place, run)
	if errors.Is(err, context.DeadlineExceeded) {
		return problem.New(problem.DeadlineExceeded, "the answer took more than this server's limit of %v", timeout)
	} else if err != nil {
		return err
	}
	if len(reply) <= lightReply || place.in == s.light {
		place.release()
	}
	c.Data(http.StatusOK, "application/json", reply)
	return nil
}

// schedule runs a request as light until it says that it is heavy. One that is slow
// without saying so cannot be paused, so it is stopped and begun again, which changes
// no answer. It does not then wait with the heavy ones, which may be what slowed it.
func (s *Server) schedule(ctx context.Context, place *ticket, run task) ([]byte, error) {
	if place.in == s.heavy {
		return run(ctx, s.engine)
	}
	if err := place.moveTo(ctx, s.light); err != nil {
		return nil, err
	}
	brief, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	overstay := time.AfterFunc(s.lightTime, func() { stop(errOverstayed) })
	defer overstay.Stop()
	toHeavy := func() error {
		overstay.Stop()
		return place.moveTo(ctx, s.heavy)
	}
	gated := *s.engine
	gated.Gate = sync.OnceValue(toHeavy)
	reply, err := run(brief, &gated)
	if err == nil || !errors.Is(context.Cause(brief), errOverstayed) {
		return reply, err
	}
	s.metrics.overstayed.Inc()
	if err := place.moveTo(ctx, s.slow); err != nil {
		return nil, err
	}
	gated.Gate = sync.OnceValue(toHeavy)
	return run(ctx, &gated)
}
