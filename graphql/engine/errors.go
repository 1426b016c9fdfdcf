package engine

import (
	"errors"
	"fmt"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// Code tells a program what kind of error it has.
type Code string

// The codes.
const (
	BadRequest       Code = "BAD_REQUEST"
	ParseFailed      Code = "GRAPHQL_PARSE_FAILED"
	ValidationFailed Code = "GRAPHQL_VALIDATION_FAILED"
	BadInput         Code = "BAD_USER_INPUT"
	LimitExceeded    Code = "LIMIT_EXCEEDED"
	NotFound         Code = "NOT_FOUND"
	Conflict         Code = "CONFLICT"
	Duplicate        Code = "DUPLICATE"
	Unauthenticated  Code = "UNAUTHENTICATED"
	Forbidden        Code = "FORBIDDEN"
	Unavailable      Code = "UNAVAILABLE"
	Internal         Code = "INTERNAL"
)

// Error is an entry of a response's errors. Any other error that a resolver
// returns is shown only as Internal.
type Error struct {
	Message    string              `json:"message"`
	Locations  []gqlerror.Location `json:"locations,omitempty"`
	Path       []any               `json:"path,omitempty"`
	Extensions struct {
		Code Code `json:"code"`
		// Standing goes with Conflict, and Concepts with Duplicate.
		Standing map[string]string   `json:"standing,omitempty"`
		Concepts []map[string]string `json:"concepts,omitempty"`
	} `json:"extensions"`
	// Cause is what lies behind an Internal error or an outage. It is for the operator, not the client.
	Cause error `json:"-"`
}

// Errorf returns an error for a client.
func Errorf(code Code, format string, args ...any) *Error {
	e := &Error{Message: fmt.Sprintf(format, args...)}
	e.Extensions.Code = code
	return e
}

func (e *Error) Error() string { return e.Message }

func (e *Error) at(p *ast.Position) *Error {
	e.Locations = []gqlerror.Location{{Line: p.Line, Column: p.Column}}
	return e
}

func asError(err error) *Error {
	e, known := errors.AsType[*Error](err)
	if !known {
		e = Errorf(Internal, "internal error: see the server's log")
		e.Cause = err
	}
	return e
}
