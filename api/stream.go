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
	"github.com/rootnum/rootnum/engine/report"
	"github.com/rootnum/rootnum/engine/stream"
)

// maxNotes bounds the trailer of a reply.
const maxNotes = 8

// stream answers a file of any length, a line for each row.
func (s *Server) stream(c *gin.Context, format encoding, defaults input.Request) error {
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

	out := s.newLineWriter(c, format)
	reading := queryReading(c)
	reading.MaxUnpacked = s.settings.Limits.StreamBytes
	notes := make(chan string, maxNotes)
	var ranks report.RankSummary
	encode := func(row *input.Row, answer *predict.Answer, failure *problem.Problem) ([]byte, error) {
		if row.Note != "" {
			select {
			case notes <- row.Note:
			default:
			}
		}
		ranks.Add(row, answer)
		return format.row(row, answer, failure)
	}
	err = stream.Stream[*predict.Answer, []byte]{
		Job: stream.WithDefaults(s.engine.Predict, defaults), Timeout: s.settings.Server.RequestTimeout, Encode: encode, Emit: out.emit,
	}.Run(ctx, input.Twists(input.Fibres(reading.Read(upload), s.settings.Limits.Fibres), defaults.Twist, s.settings.Limits.Twists))
	// A table has no place for notes but the reply's trailer.
	for len(notes) > 0 {
		c.Writer.Header().Add(http.TrailerPrefix+"Rootnum-Note", <-notes)
	}
	if summary := ranks.String(); summary != "" && err == nil {
		c.Writer.Header().Set(http.TrailerPrefix+"Rootnum-Ranks", summary)
	}
	// net/http cancels a request whose body stalls, as if the client had left.
	if errors.Is(err, context.Canceled) {
		if stalled, ok := errors.AsType[*problem.Problem](upload.close()); ok && stalled.Code == problem.RequestTimeout {
			err = stalled
		}
	}
	return out.end(err)
}

// lineWriter sends a reply as it is made.
type lineWriter struct {
	c        *gin.Context
	format   encoding
	patience time.Duration
	// The header waits for the first row, so that a file that cannot be read gets a status.
	text []byte
}

func (s *Server) newLineWriter(c *gin.Context, format encoding) *lineWriter {
	c.Header("Content-Type", format.contentType)
	return &lineWriter{c, format, s.settings.Server.ReadTimeout, format.header}
}

func (w *lineWriter) emit(lines [][]byte) error {
	_ = http.NewResponseController(w.c.Writer).SetWriteDeadline(time.Now().Add(w.patience))
	// Line by line, net/http would make a system call for every 4 KiB.
	for _, line := range lines {
		w.text = append(w.text, line...)
	}
	if _, err := w.c.Writer.Write(w.text); err != nil {
		return context.Canceled
	}
	w.c.Writer.Flush()
	w.text = w.text[:0]
	return nil
}

// end finishes the reply, and returns the error that cut it short, if one did.
func (w *lineWriter) end(err error) error {
	if err == nil {
		return w.emit(nil) // a table with no rows still has its header
	}
	if w.c.Writer.Written() {
		// The status has gone, so the last line must say that the reply is cut short.
		if line, encodeErr := w.format.fatal(problem.Of(err)); encodeErr == nil {
			_ = w.emit([][]byte{line})
		}
	}
	return err
}
