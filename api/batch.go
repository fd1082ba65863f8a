package api

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

// lightBatch is the most items that a batch may have and still be light.
const lightBatch = 8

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
	if format, named := streamEncoding(c.GetHeader("Accept")); named || c.ContentType() != "application/json" {
		return s.stream(c, format, defaults)
	}
	if queryReading(c).NamesColumns() {
		return problem.New(problem.InvalidRequest, "columns and curve_column describe a file, and not an array of requests; send it as %s or text/plain", ndjson)
	}
	var place ticket
	defer place.release()
	items, err := s.readItems(c, &place)
	if err != nil {
		return err
	}
	return s.respond(c, &place, func(ctx context.Context, e *predict.Engine) ([]byte, error) {
		return answerItems(ctx, stream.WithDefaults(e.Predict, defaults), items)
	})
}

func (s *Server) readItems(c *gin.Context, place *ticket) ([]json.RawMessage, error) {
	body, err := s.readBody(c, place)
	if err != nil {
		return nil, err
	}
	items, err := splitArray(body, s.settings.Limits.BatchItems)
	if len(items) > lightBatch {
		err = place.moveTo(c.Request.Context(), s.heavy)
	}
	return items, err
}

// splitArray returns the elements of a JSON array, and stops early if they are too many.
func splitArray(body []byte, limit int) (items []json.RawMessage, err error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if open, _ := decoder.Token(); open != json.Delim('[') {
		return nil, problem.New(problem.InvalidRequest, "a JSON batch is an array of requests; send other files as %s or text/plain", ndjson)
	}
	if !json.Valid(body) {
		return nil, problem.New(problem.InvalidRequest, "the array is not valid JSON: %v", json.Unmarshal(body, new(json.RawMessage)))
	}
	for decoder.More() {
		if len(items) == limit {
			return nil, problem.New(problem.LimitExceeded, "a JSON batch holds up to %d requests; stream more as %s", limit, ndjson)
		}
		items = append(items, nil)
		if err := decoder.Decode(&items[len(items)-1]); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func answerItems(ctx context.Context, job stream.Job[*predict.Answer], items []json.RawMessage) ([]byte, error) {
	replies := make([][]byte, 0, len(items))
	err := stream.Stream[*predict.Answer, []byte]{
		Job:    job,
		Encode: JSONLine[*predict.Answer],
		Emit: func(lines [][]byte) error {
			for _, line := range lines {
				replies = append(replies, bytes.TrimSpace(line))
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
	return slices.Concat([]byte("["), bytes.Join(replies, []byte(",")), []byte("]\n")), err
}
