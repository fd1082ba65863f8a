package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/internal/input"
	"github.com/rootnum/rootnum/internal/predict"
)

// answer serves one job, on the request that read gives.
func answer[Reply any](s *Server, read func(*gin.Context, *ticket) (input.Request, error), job predict.Job[Reply]) gin.HandlerFunc {
	return handle(func(c *gin.Context) error {
		return s.work(c, func(place *ticket) (func(context.Context) (any, error), error) {
			request, err := read(c, place)
			return func(ctx context.Context) (any, error) { return predict.Do(ctx, job, request) }, err
		})
	})
}

const (
	// lightTime is how long a request may hold a light worker.
	lightTime = 250 * time.Millisecond
	// lightReply is as much as a slow client may keep in memory without holding a worker.
	lightReply = 1 << 20
)

var errOverstayed = errors.New("too slow for the light queue")

// work reads a request with prepare, queues it, and runs it against the deadline.
// What prepare returns may be run twice.
func (s *Server) work(c *gin.Context, prepare func(*ticket) (func(context.Context) (any, error), error)) error {
	place := new(ticket)
	defer place.release()
	run, err := prepare(place)
	if err != nil {
		return err
	}
	timeout := s.settings.Server.RequestTimeout
	ctx, cancel := context.WithTimeout(c.Request.Context(), timeout)
	defer cancel()
	reply, err := s.schedule(ctx, place, run)
	if errors.Is(err, context.DeadlineExceeded) {
		return predict.Problemf(predict.DeadlineExceeded, "the answer took more than this server's limit of %v", timeout)
	} else if err != nil {
		return err
	}
	text, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	if len(text) <= lightReply || place.in == s.light {
		place.release()
	}
	c.Data(http.StatusOK, "application/json", append(text, '\n'))
	return nil
}

// schedule runs a request as light until it says that it is heavy. One that is slow
// without saying so cannot be paused, so it is stopped and begun again, which changes
// no answer. It does not then wait with the heavy ones, which may be what slowed it.
func (s *Server) schedule(ctx context.Context, place *ticket, run func(context.Context) (any, error)) (any, error) {
	if place.in == s.heavy {
		return run(ctx)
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
	reply, err := run(predict.WithGate(brief, sync.OnceValue(toHeavy)))
	if err == nil || !errors.Is(context.Cause(brief), errOverstayed) {
		return reply, err
	}
	s.metrics.overstayed.Inc()
	if err := place.moveTo(ctx, s.slow); err != nil {
		return nil, err
	}
	return run(predict.WithGate(ctx, sync.OnceValue(toHeavy)))
}

// selfTest predicts for the curve 37a, which takes a request's whole path through
// the arithmetic and onnxruntime.
func (s *Server) selfTest(ctx context.Context) error {
	quiet := *s.engine
	quiet.Observe = nil
	a, err := predict.Do(ctx, quiet.Predict, input.Request{Curve: "[0,0,1,-1,0]"})
	if err == nil && len(a.Predictions) == 0 {
		return errors.New("no model answered for the curve 37a")
	}
	return err
}

func (s *Server) ready(c *gin.Context) error {
	if err := s.selfTest(c.Request.Context()); err != nil {
		return predict.Problemf(predict.Unavailable, "a test prediction failed: %s", predict.ProblemOf(err).Detail)
	}
	c.JSON(http.StatusOK, gin.H{"status": "ready"})
	return nil
}
