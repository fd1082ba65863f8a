package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

func alive(c *gin.Context) { c.JSON(http.StatusOK, gin.H{"status": "ok"}) }

// selfTest predicts for the curve 37a, which takes a request's whole path through
// the arithmetic and onnxruntime.
func (s *Server) selfTest(ctx context.Context) error {
	quiet := *s.engine
	quiet.Observe = nil
	a, err := stream.Do(ctx, quiet.Predict, input.Request{Curve: "[0,0,1,-1,0]"})
	if err == nil && len(a.Predictions) == 0 {
		return errors.New("no model answered for the curve 37a")
	}
	return err
}

func (s *Server) ready(c *gin.Context) error {
	if err := s.selfTest(c.Request.Context()); err != nil {
		return problem.New(problem.Unavailable, "a test prediction failed: %s", problem.Of(err).Detail)
	}
	c.JSON(http.StatusOK, gin.H{"status": "ready"})
	return nil
}
