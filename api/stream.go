package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

// maxNotes bounds the trailer of a reply.
const maxNotes = 8

// stream answers a file of any length, a line for each row.
func (s *Server) stream(c *gin.Context, format encoding, job stream.Job[*predict.Answer]) error {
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

	c.Header("Content-Type", format.contentType)
	// The header waits for the first row, so that a file that cannot be read gets a status.
	text := format.header
	emit := func(lines [][]byte) error {
		_ = body.connection.SetWriteDeadline(time.Now().Add(s.settings.Server.ReadTimeout))
		// Line by line, net/http would make a system call for every 4 KiB.
		for _, line := range lines {
			text = append(text, line...)
		}
		if _, err := c.Writer.Write(text); err != nil {
			return context.Canceled
		}
		c.Writer.Flush()
		text = text[:0]
		return nil
	}
	reading := queryReading(c)
	reading.MaxUnpacked = s.settings.Limits.StreamBytes
	notes := make(chan string, maxNotes)
	encode := func(row *input.Row, answer *predict.Answer, failure *problem.Problem) ([]byte, error) {
		if row.Note != "" {
			select {
			case notes <- row.Note:
			default:
			}
		}
		return format.row(row, answer, failure)
	}
	err = stream.Stream[*predict.Answer, []byte]{
		Job: job, Timeout: s.settings.Server.RequestTimeout, Encode: encode, Emit: emit,
	}.Run(ctx, reading.Read(upload))
	// A table has no place for notes but the reply's trailer.
	for len(notes) > 0 {
		c.Writer.Header().Add(http.TrailerPrefix+"Rootnum-Note", <-notes)
	}
	// net/http cancels a request whose body stalls, as if the client had left.
	if errors.Is(err, context.Canceled) {
		if stalled, ok := errors.AsType[*problem.Problem](upload.close()); ok && stalled.Code == problem.RequestTimeout {
			err = stalled
		}
	}
	if err == nil {
		return emit(nil) // a table with no rows still has its header
	}
	if c.Writer.Written() {
		// The status has gone, so the last line must say that the reply is cut short.
		if line, encodeErr := format.fatal(problem.Of(err)); encodeErr == nil {
			_ = emit([][]byte{line})
		}
	}
	return err
}
