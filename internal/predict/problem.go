package predict

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/store"
	"github.com/rootnum/rootnum/onnx/ort"
)

// Code is the stable name of a kind of error.
type Code string

// The codes. docs/api.md says when each is given.
const (
	InvalidRequest     Code = "invalid_request"
	MalformedInput     Code = "malformed_input"
	RoundedNumber      Code = "rounded_number"
	SingularCurve      Code = "singular_curve"
	UnknownLabel       Code = "unknown_label"
	UnknownModel       Code = "unknown_model"
	InvalidLFunction   Code = "invalid_lfunction"
	ConductorMismatch  Code = "conductor_mismatch"
	ConductorUnknown   Code = "conductor_unknown"
	TooFewCoefficients Code = "too_few_coefficients"
	LimitExceeded      Code = "limit_exceeded"
	BodyTooLarge       Code = "body_too_large"
	Unauthorized       Code = "unauthorized"
	NotFound           Code = "not_found"
	MethodNotAllowed   Code = "method_not_allowed"
	RequestTimeout     Code = "request_timeout"
	QueueFull          Code = "queue_full"
	Unavailable        Code = "unavailable"
	DeadlineExceeded   Code = "deadline_exceeded"
	Cancelled          Code = "cancelled"
	Internal           Code = "internal"
)

// statusClientGone is nginx's status for a request whose client left. Only logs see it.
const statusClientGone = 499

var kinds = map[Code]struct {
	status int
	title  string
}{
	InvalidRequest:     {http.StatusBadRequest, "Invalid request"},
	MalformedInput:     {http.StatusBadRequest, "Malformed input"},
	RoundedNumber:      {http.StatusBadRequest, "Rounded number"},
	SingularCurve:      {http.StatusUnprocessableEntity, "Singular curve"},
	UnknownLabel:       {http.StatusUnprocessableEntity, "Unknown label"},
	UnknownModel:       {http.StatusUnprocessableEntity, "Unknown model"},
	InvalidLFunction:   {http.StatusUnprocessableEntity, "Impossible L-function"},
	ConductorMismatch:  {http.StatusUnprocessableEntity, "Wrong conductor"},
	ConductorUnknown:   {http.StatusUnprocessableEntity, "Conductor unknown"},
	TooFewCoefficients: {http.StatusUnprocessableEntity, "Too few coefficients"},
	LimitExceeded:      {http.StatusUnprocessableEntity, "Limit exceeded"},
	BodyTooLarge:       {http.StatusRequestEntityTooLarge, "Body too large"},
	Unauthorized:       {http.StatusUnauthorized, "Unauthorized"},
	NotFound:           {http.StatusNotFound, "Not found"},
	MethodNotAllowed:   {http.StatusMethodNotAllowed, "Method not allowed"},
	RequestTimeout:     {http.StatusRequestTimeout, "Request timeout"},
	QueueFull:          {http.StatusTooManyRequests, "Queue full"},
	Unavailable:        {http.StatusServiceUnavailable, "Unavailable"},
	DeadlineExceeded:   {http.StatusGatewayTimeout, "Deadline exceeded"},
	Cancelled:          {statusClientGone, "Cancelled"},
	Internal:           {http.StatusInternalServerError, "Internal error"},
}

// Problem is an error as RFC 9457 writes it.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
	// Needed is how many a_p would do, beside TooFewCoefficients.
	Needed int `json:"needed,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

// Problemf returns a Problem with a formatted detail.
func Problemf(code Code, format string, args ...any) *Problem {
	kind := kinds[code]
	return &Problem{Type: "urn:rootnum:problem:" + string(code), Title: kind.title, Status: kind.status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// ProblemOf classifies an error. One that is no fault of the request is logged,
// and its text, which may name files of the server, is withheld.
func ProblemOf(err error) *Problem {
	code := codeOf(err)
	if code == Internal || errors.Is(err, ort.ErrUnavailable) {
		slog.Error("could not answer", "error", err)
		return Problemf(code, "rootnum could not answer; its log has the cause")
	}
	problem := Problemf(code, "%v", err)
	if few, ok := errors.AsType[*arith.TooFewError](err); ok {
		problem.Needed = few.Need
	}
	return problem
}

func codeOf(err error) Code {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem.Code
	}
	if _, ok := errors.AsType[*arith.TooFewError](err); ok {
		return TooFewCoefficients
	}
	for _, cause := range []struct {
		err  error
		code Code
	}{
		{notation.ErrRounded, RoundedNumber},
		{notation.ErrSingular, SingularCurve},
		{notation.ErrUnknownLabel, UnknownLabel},
		{notation.ErrLimit, LimitExceeded},
		{notation.ErrMalformed, MalformedInput},
		{feature.ErrTooLarge, LimitExceeded},
		{feature.ErrNoConductor, ConductorUnknown},
		{elliptic.ErrUnfactored, ConductorUnknown},
		{arith.ErrPartialFactor, TooFewCoefficients},
		{store.ErrNotFound, UnknownModel},
		{ort.ErrUnavailable, Unavailable},
		{context.DeadlineExceeded, DeadlineExceeded},
		{context.Canceled, Cancelled},
	} {
		if errors.Is(err, cause.err) {
			return cause.code
		}
	}
	return Internal
}

// interrupted reports whether err ends the request, as against being a reason
// why one way of answering did not work.
func interrupted(err error) bool {
	if err == nil {
		return false
	}
	code := codeOf(err)
	return code == Cancelled || code == DeadlineExceeded || code == QueueFull || code == Unavailable
}
