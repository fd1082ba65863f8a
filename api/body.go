package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
)

// lightBody is as much as is read before a request has a place in a queue.
const lightBody = 1 << 16

// bodyRequest reads a JSON body whatever its declared type, as `curl -d` declares a form.
func (s *Server) bodyRequest(c *gin.Context, place *ticket) (input.Request, error) {
	if err := refuseOptionsInQuery(c); err != nil {
		return input.Request{}, err
	}
	body, err := s.readBody(c, place)
	if err != nil {
		return input.Request{}, err
	}
	return input.DecodeRequest(body)
}

// readBody returns a JSON body as UTF-8. A long one waits in the heavy queue before
// it is held in memory.
func (s *Server) readBody(c *gin.Context, place *ticket) ([]byte, error) {
	reader, err := s.openBody(c, s.settings.Limits.BodyBytes)
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	if _, err := body.ReadFrom(io.LimitReader(reader, lightBody)); err != nil {
		return nil, err
	}
	if body.Len() == lightBody {
		if err := place.moveTo(c.Request.Context(), s.heavy); err != nil {
			return nil, err
		}
		// One deadline for the rest, or a trickle could hold the place for ever.
		reader.deadline = time.Now().Add(s.settings.Server.ReadTimeout)
		if _, err := body.ReadFrom(reader); err != nil {
			return nil, err
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body.Bytes())
	return text, err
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
	return problem.New(problem.BodyTooLarge, "the body is longer than this server's limit of %d bytes", limit)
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
		err = problem.New(problem.RequestTimeout, "the body did not arrive within %v", b.patience)
	default:
		err = problem.New(problem.InvalidRequest, "the body broke off")
	}
	return n, err
}
