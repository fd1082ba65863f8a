package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/input"
	"github.com/rootnum/rootnum/internal/predict"
)

// lightBody is as much as is read before a request has a place in a queue.
const lightBody = 1 << 16

// bodyRequest reads a JSON body whatever its declared type, as `curl -d` declares a form.
func (s *Server) bodyRequest(c *gin.Context, place *ticket) (input.Request, error) {
	body, err := s.readBody(c, place)
	if err != nil {
		return input.Request{}, err
	}
	return input.DecodeRequest(body)
}

// readBody makes a long body wait in the heavy queue before it is held in memory.
func (s *Server) readBody(c *gin.Context, place *ticket) ([]byte, error) {
	reader, err := s.openBody(c, s.settings.Limits.BodyBytes)
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	if _, err := io.CopyN(&body, reader, lightBody); errors.Is(err, io.EOF) {
		return body.Bytes(), nil
	} else if err != nil {
		return nil, err
	}
	if err := place.moveTo(c.Request.Context(), s.heavy); err != nil {
		return nil, err
	}
	// One deadline for the rest, or a trickle could hold the place for ever.
	reader.deadline = time.Now().Add(s.settings.Server.ReadTimeout)
	_, err = body.ReadFrom(reader)
	return body.Bytes(), err
}

// body is a request's body, limited in size and in how long it may stall.
type body struct {
	source     io.Reader
	connection *http.ResponseController
	patience   time.Duration
	deadline   time.Time // if set, replaces patience
}

func (s *Server) openBody(c *gin.Context, limit int64) (*body, error) {
	if c.Request.ContentLength > limit {
		c.Header("Connection", "close")
		return nil, tooLarge(limit)
	}
	return &body{source: http.MaxBytesReader(c.Writer, c.Request.Body, limit), connection: http.NewResponseController(c.Writer), patience: s.settings.Server.ReadTimeout}, nil
}

func tooLarge(limit int64) error {
	return predict.Problemf(predict.BodyTooLarge, "the body is longer than this server's limit of %d bytes", limit)
}

func (b *body) Read(p []byte) (int, error) {
	deadline := b.deadline
	if deadline.IsZero() {
		deadline = time.Now().Add(b.patience)
	}
	_ = b.connection.SetReadDeadline(deadline)
	n, err := b.source.Read(p)
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return n, tooLarge(large.Limit)
	}
	switch {
	case err == nil:
	case err == io.EOF: //nolint:errorlint // io.Reader's contract is the bare value
		// net/http now watches the connection, and would take a timeout for a hang-up.
		_ = b.connection.SetReadDeadline(time.Time{})
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = predict.Problemf(predict.RequestTimeout, "the body did not arrive within %v", b.patience)
	default:
		err = predict.Problemf(predict.InvalidRequest, "the body broke off")
	}
	return n, err
}

// queryRequest reads a request from the URL.
func queryRequest(c *gin.Context, _ *ticket) (input.Request, error) {
	return decodeQuery(c, map[string]any{})
}

// queryOptions reads from the URL the options that a batch's items share.
func queryOptions(c *gin.Context) (input.Request, error) {
	for _, key := range []string{"curve", "id", "conductor"} {
		if _, given := c.GetQuery(key); given {
			return input.Request{}, predict.Problemf(predict.InvalidRequest, "in a batch, each item has its own %q, in the body", key)
		}
	}
	// No request decodes without a curve, and each item will bring its own.
	return decodeQuery(c, map[string]any{"curve": "each"})
}

// decodeQuery adds the query to fields and reads them as JSON, so that both forms
// have the same rules.
func decodeQuery(c *gin.Context, fields map[string]any) (input.Request, error) {
	query, err := url.ParseQuery(keepTypedPlus(c.Request.URL.RawQuery))
	if err != nil {
		return input.Request{}, predict.Problemf(predict.InvalidRequest, "the query is not URL-encoded")
	}
	for key, values := range query {
		switch {
		case key == "models" || key == "sums" || key == "bad_primes":
			fields[key] = strings.Split(strings.Join(values, ","), ",")
		case len(values) > 1:
			return input.Request{}, predict.Problemf(predict.InvalidRequest, "%s is given more than once", notation.Excerpt(key))
		default:
			fields[key] = values[0]
		}
	}
	text, err := json.Marshal(fields)
	if err != nil {
		return input.Request{}, err
	}
	return input.DecodeRequest(text)
}

// keepTypedPlus escapes the plus signs of a curve typed straight into a URL. Read
// as spaces they would turn x^3-x+1 into the product x^3-x 1, another curve. A
// form encoder, which does write spaces so, would also have escaped the powers.
func keepTypedPlus(query string) string {
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if value, ok := strings.CutPrefix(pair, "curve="); ok && strings.ContainsAny(value, "^=[") {
			pairs[i] = strings.ReplaceAll(pair, "+", "%2B")
		}
	}
	return strings.Join(pairs, "&")
}
