package api

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/problem"
)

// handle lets a handler return its error.
func handle(handler func(*gin.Context) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := handler(c); err != nil {
			fail(c, err)
		}
	}
}

func fail(c *gin.Context, err error) {
	reply := document(problem.Of(err))
	c.Abort()
	c.Set(codeKey, string(reply.Code))
	if c.Writer.Written() {
		return
	}
	switch reply.Status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Header("Retry-After", "1")
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.Header("Content-Type", "application/problem+json")
	c.JSON(reply.Status, reply)
}

const codeKey = "code"

// observe counts and logs each request. It records the route and not the path,
// so that nothing a user wrote reaches a label or the log.
func (s *Server) observe(c *gin.Context) {
	start := time.Now()
	c.Next()
	took, route, status := time.Since(start), cmp.Or(c.FullPath(), "none"), c.Writer.Status()
	s.metrics.observeRequest(route, status, took)
	level := slog.LevelInfo
	if status == http.StatusOK && !strings.HasPrefix(route, "/v1/") {
		level = slog.LevelDebug // probes and scrapes would drown the rest
	}
	attributes := []slog.Attr{slog.String("route", route), slog.Int("status", status), slog.Duration("took", took), slog.String("client", c.RemoteIP())}
	if code := c.GetString(codeKey); code != "" {
		attributes = append(attributes, slog.String(codeKey, code))
	}
	slog.LogAttrs(c.Request.Context(), level, "request", attributes...)
}

// guard turns a panic into a problem, and bounds how long a client may stall.
func (s *Server) guard(c *gin.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			fail(c, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	c.Header("X-Content-Type-Options", "nosniff")
	config := s.settings.Server
	connection := http.NewResponseController(c.Writer)
	// Setting a deadline fails only on a writer with no connection, which cannot stall.
	_ = connection.SetWriteDeadline(time.Now().Add(config.RequestTimeout + 2*config.ReadTimeout))
	if c.Request.ContentLength != 0 {
		_ = connection.SetReadDeadline(time.Now().Add(config.ReadTimeout))
	}
	c.Next()
}
