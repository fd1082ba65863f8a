package api

import (
	"context"
	"errors"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
)

const ndjson = "application/x-ndjson"

// stream answers a file of any length, a line for each row.
func (s *Server) stream(c *gin.Context, job predict.Job[*predict.Answer]) error {
	body, err := s.openBody(c, s.settings.Limits.StreamBytes)
	if err != nil {
		return err
	}
	ctx := c.Request.Context()
	if err := s.streams.enter(ctx); err != nil {
		return err
	}
	defer s.streams.leave()
	// HTTP/2 is always duplex, and reports the call as unsupported.
	_ = body.connection.EnableFullDuplex()
	upload, err := newSpool(body)
	if err != nil {
		return err
	}
	defer func() { _ = upload.close() }()

	c.Header("Content-Type", ndjson)
	var text []byte
	emit := func(lines [][]byte) error {
		_ = body.connection.SetWriteDeadline(time.Now().Add(s.settings.Server.ReadTimeout))
		// Line by line, net/http would make a system call for every 4 KiB.
		text = text[:0]
		for _, line := range lines {
			text = append(text, line...)
		}
		if _, err := c.Writer.Write(text); err != nil {
			return context.Canceled
		}
		c.Writer.Flush()
		return nil
	}
	err = predict.Stream[*predict.Answer, []byte]{
		Job: job, Timeout: s.settings.Server.RequestTimeout, Encode: JSONLine[*predict.Answer], Emit: emit,
	}.Run(ctx, input.Read(upload))
	// net/http cancels a request whose body stalls, as if the client had left.
	if errors.Is(err, context.Canceled) {
		if stalled, ok := errors.AsType[*problem.Problem](upload.close()); ok && stalled.Code == problem.RequestTimeout {
			err = stalled
		}
	}
	if err != nil && c.Writer.Written() {
		// The status has gone, so the last line must say that the reply is cut short.
		if line, encodeErr := JSONLine(nil, Failure{Error: document(problem.Of(err)), Fatal: true}, nil); encodeErr == nil {
			_ = emit([][]byte{line})
		}
	}
	return err
}
