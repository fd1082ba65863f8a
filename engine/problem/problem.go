// Package problem sorts errors into the kinds that users and their programs tell apart.
package problem

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/family"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/badinput"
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
	SeveralCurves      Code = "several_curves"
	LimitExceeded      Code = "limit_exceeded"
	BodyTooLarge       Code = "body_too_large"
	Unauthorized       Code = "unauthorized"
	Forbidden          Code = "forbidden"
	NotFound           Code = "not_found"
	MethodNotAllowed   Code = "method_not_allowed"
	RequestTimeout     Code = "request_timeout"
	QueueFull          Code = "queue_full"
	Unavailable        Code = "unavailable"
	DeadlineExceeded   Code = "deadline_exceeded"
	Cancelled          Code = "cancelled"
	Internal           Code = "internal"
)

// Problem is an error that a user may be shown.
type Problem struct {
	Code   Code
	Detail string
	// Needed is how many a_p would do, beside TooFewCoefficients.
	Needed int
}

func (p *Problem) Error() string { return p.Detail }

// New returns a Problem with a formatted detail.
func New(code Code, format string, args ...any) *Problem {
	return &Problem{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Of classifies an error. One that is no fault of the request is logged,
// and its text, which may name files of the server, is withheld.
func Of(err error) *Problem {
	code := CodeOf(err)
	if code == Internal || errors.Is(err, ort.ErrUnavailable) {
		slog.Error("could not answer", "error", err)
		return New(code, "rootnum could not answer; its log has the cause")
	}
	problem := New(code, "%v", err)
	if few, ok := errors.AsType[*arith.TooFewError](err); ok {
		problem.Needed = few.Need
	}
	return problem
}

// CodeOf returns the kind of an error.
func CodeOf(err error) Code {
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
		{family.ErrNoFibre, SingularCurve},
		{notation.ErrUnknownLabel, UnknownLabel},
		{arith.ErrNotSelfDual, InvalidLFunction},
		{badinput.ErrLimit, LimitExceeded},
		{badinput.ErrMalformed, MalformedInput},
		{feature.ErrTooLarge, LimitExceeded},
		{analytic.ErrWrongConductor, ConductorMismatch},
		{analytic.ErrEllipticOnly, InvalidRequest},
		{arith.ErrNotIntegral, InvalidRequest},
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

// Interrupts reports whether err ends the request, as against being a reason
// why one way of answering did not work.
func Interrupts(err error) bool {
	if err == nil {
		return false
	}
	code := CodeOf(err)
	return code == Cancelled || code == DeadlineExceeded || code == QueueFull || code == Unavailable
}
