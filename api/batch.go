package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/internal/input"
	"github.com/rootnum/rootnum/internal/predict"
)

const (
	ndjson = "application/x-ndjson"
	// lightBatch is the most items that a batch may have and still be light.
	lightBatch = 8
)

// batch answers a JSON array with a JSON array, and any other file with a stream.
// The query gives the options of items that have none of their own.
func (s *Server) batch(c *gin.Context) error {
	defaults, err := queryOptions(c)
	if err != nil {
		return err
	}
	if err := s.engine.CheckOptions(defaults); err != nil {
		return err
	}
	job := predict.WithDefaults(s.engine.Predict, defaults)
	if c.ContentType() == "application/json" && !strings.Contains(c.GetHeader("Accept"), ndjson) {
		return s.work(c, func(place *ticket) (func(context.Context) (any, error), error) {
			items, err := s.readItems(c, place)
			return func(ctx context.Context) (any, error) { return answerItems(ctx, job, items) }, err
		})
	}
	return s.stream(c, job)
}

func (s *Server) readItems(c *gin.Context, place *ticket) ([]json.RawMessage, error) {
	body, err := s.readBody(c, place)
	if err != nil {
		return nil, err
	}
	items, err := splitArray(body, s.settings.Limits.BatchItems)
	if err != nil {
		return nil, err
	}
	if len(items) > lightBatch {
		err = place.moveTo(c.Request.Context(), s.heavy)
	}
	return items, err
}

// splitArray returns the elements of a JSON array, and stops early if they are too many.
func splitArray(body []byte, limit int) (items []json.RawMessage, err error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if open, _ := decoder.Token(); open != json.Delim('[') || !json.Valid(body) {
		return nil, predict.Problemf(predict.InvalidRequest, "a JSON batch is an array of requests; send other files as %s or text/plain", ndjson)
	}
	for decoder.More() {
		if len(items) == limit {
			return nil, predict.Problemf(predict.LimitExceeded, "a JSON batch holds up to %d requests; stream more as %s", limit, ndjson)
		}
		items = append(items, nil)
		if err := decoder.Decode(&items[len(items)-1]); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func answerItems(ctx context.Context, job predict.Job[*predict.Answer], items []json.RawMessage) ([]json.RawMessage, error) {
	replies := make([]json.RawMessage, 0, len(items))
	err := predict.Stream[*predict.Answer, []byte]{
		Job:    job,
		Encode: predict.JSONLine[*predict.Answer],
		Emit: func(lines [][]byte) error {
			for _, line := range lines {
				replies = append(replies, line)
			}
			return nil
		},
	}.Run(ctx, func(yield func(input.Row, error) bool) {
		for _, item := range items {
			request, err := input.DecodeRequest(item)
			if !yield(input.Row{Request: request, Err: err}, nil) {
				return
			}
		}
	})
	return replies, err
}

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
	emit := func(lines [][]byte) error {
		_ = body.connection.SetWriteDeadline(time.Now().Add(s.settings.Server.ReadTimeout))
		for _, line := range lines {
			if _, err := c.Writer.Write(line); err != nil {
				return context.Canceled
			}
		}
		c.Writer.Flush()
		return nil
	}
	err = predict.Stream[*predict.Answer, []byte]{
		Job: job, Timeout: s.settings.Server.RequestTimeout, Encode: predict.JSONLine[*predict.Answer], Emit: emit,
	}.Run(ctx, input.Read(upload))
	// net/http cancels a request whose body stalls, as if the client had left.
	if errors.Is(err, context.Canceled) {
		if problem, ok := errors.AsType[*predict.Problem](upload.close()); ok && problem.Code == predict.RequestTimeout {
			err = problem
		}
	}
	if err != nil && c.Writer.Written() {
		// The status has gone, so the last line must say that the reply is cut short.
		if line, encodeErr := predict.JSONLine(nil, struct{}{}, &predict.Failure{Error: predict.ProblemOf(err), Fatal: true}); encodeErr == nil {
			_ = emit([][]byte{line})
		}
	}
	return err
}
