package engine

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	gql "github.com/graphql-go/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// errReported makes graphql-go null a field whose error the run has noted.
var errReported = errors.New("reported")

// run is one execution. graphql-go resolves its fields one at a time.
type run[E any] struct {
	ctx   context.Context
	env   E
	plan  *plan
	spent int
	errs  []*Error
	// halt is why nothing more is resolved, or nil.
	halt *Error
}

func metered[E any](field Field[E]) gql.FieldResolveFn {
	return func(p gql.ResolveParams) (any, error) {
		r := p.Info.RootValue.(*run[E])
		s := r.plan.steps[p.Info.FieldASTs[0].Loc.Start]
		if r.spent == 0 {
			growStack(0)
		}
		if !r.spend(s.cost) || field.Surcharge != nil && !r.spend(field.Surcharge(r.env, s.args)) {
			return nil, errReported
		}
		value, err := field.Resolve(r.env, p.Source, s.args)
		if later, isLater := value.(Later); isLater {
			path := p.Info.Path
			return func() (any, error) {
				if !r.spend(0) {
					return nil, errReported
				}
				value, err := later()
				return r.accept(s, path, value, err)
			}, nil
		}
		return r.accept(s, p.Info.Path, value, err)
	}
}

// growStack gives the goroutine that graphql-go starts for each request the stack that it will need, while there are few frames to move.
//
//go:noinline
func growStack(at int) byte {
	if at == 0 {
		return 0
	}
	var room [16 << 10]byte
	return room[at]
}

func (r *run[E]) spend(cost int) bool {
	switch r.spent += cost; {
	case r.halt != nil:
	case r.spent > MaxCost:
		r.halt = Errorf(LimitExceeded, "the response would cost over %d, which is the limit: ask for smaller pages, or nest fewer lists", MaxCost)
	case r.ctx.Err() != nil:
		r.halt = Errorf(Unavailable, "the request was stopped: %v", context.Cause(r.ctx))
	}
	return r.halt == nil
}

// accept charges for a resolved value, or notes its error.
func (r *run[E]) accept(s *step, path *gql.ResponsePath, value any, err error) (any, error) {
	if err != nil {
		r.note(err, s.fields[0].Position, path)
		return nil, errReported
	}
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		r.spent += v.Len() / bytesPerCost
	case reflect.Slice:
		r.spent += v.Len()
	}
	return value, nil
}

// note keeps the errors that come first in the query, though graphql-go takes an object's fields in any order.
func (r *run[E]) note(err error, position *ast.Position, path *gql.ResponsePath) {
	place := slices.IndexFunc(r.errs, func(e *Error) bool {
		return cmp.Or(cmp.Compare(e.Locations[0].Line, position.Line), cmp.Compare(e.Locations[0].Column, position.Column)) > 0
	})
	if place < 0 {
		place = len(r.errs)
	}
	if place < maxErrors {
		reported := *asError(err)
		reported.Path = path.AsArray()
		r.errs = slices.Insert(r.errs[:min(len(r.errs), maxErrors-1)], place, reported.at(position))
	}
}

func (r *run[E]) response(result *gql.Result) Response {
	if r.halt != nil && !r.plan.mutates { // what a mutation has done must be told
		return Response{Errors: []*Error{r.halt}, plan: r.plan}
	}
	if r.halt != nil {
		r.errs = append(r.errs, r.halt)
	}
	for _, fault := range result.Errors {
		if fault.Message != errReported.Error() && len(r.errs) < maxErrors { // a resolver panicked, or broke the schema
			e := asError(errors.New(fault.Message))
			e.Path = fault.Path
			r.errs = append(r.errs, e)
		}
	}
	return Response{Errors: r.errs, plan: r.plan, data: result.Data}
}
