// Package engine runs GraphQL requests with graphql-go, and does around it
// what that library does not.
//
// graphql-go's own validator overflows the stack on a fragment that spreads
// itself, its parser refuses null, and its results lose the order of fields.
// So a request is bounded and validated with gqlparser (document.go), flattened
// into a plan with its arguments and cost (plan.go), executed by graphql-go
// under a meter (run.go), and written in the plan's order (response.go).
//
// A schema may have objects, enums and the built-in scalars.
package engine

import (
	"context"

	gql "github.com/graphql-go/graphql"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// The limits of one request.
const (
	MaxTokens  = 15_000
	MaxDepth   = 20
	MaxAliases = 200
	// MaxAliasBytes bounds what each item of a list repeats.
	MaxAliasBytes = 100
	// MaxSelections counts fields and fragments, with every fragment spread out.
	MaxSelections = 2_000
	// MaxPage bounds every argument named first, and the length of every list argument.
	MaxPage = 1_000
	// MaxCost bounds a request twice: by estimate before it runs, and by count as it does.
	// A field or a list item costs one, and so do bytesPerCost of text.
	MaxCost = 500_000

	bytesPerCost = 100
)

// Field says how to answer one field. E is what the fields of one request share.
type Field[E any] struct {
	// Resolve returns a value of the field's type, an enum as its name, or Later.
	Resolve func(env E, source any, args Args) (any, error)
	// Cost is the work that the field takes beyond that of a plain one.
	Cost int
	// Surcharge, unless nil, gives further work that is known only as the request runs. No estimate has it.
	Surcharge func(env E, args Args) int
}

// Later is a nullable scalar that is asked for once all other fields are
// resolved, so that many can be fetched together.
type Later = func() (any, error)

// Schema answers requests. It is safe for concurrent use.
type Schema[E any] struct {
	checked    *ast.Schema
	executable gql.Schema
	costs      map[*ast.FieldDefinition]int
	documents  *lru.Cache[string, *ast.QueryDocument]
}

// Request is what a client sends.
type Request struct {
	Query         string `json:"query"`
	OperationName string `json:"operationName"`
	// Variables are as encoding/json decodes them.
	Variables map[string]any `json:"variables"`
}

// Operation is a request that is valid and within the limits.
type Operation[E any] struct {
	schema *Schema[E]
	plan   *plan
}

// Prepare checks a request. It returns an operation, or the errors that refuse it.
func (s *Schema[E]) Prepare(r Request) (*Operation[E], []*Error) {
	document, errs := s.document(r.Query)
	if errs != nil {
		return nil, errs
	}
	p, err := newPlan(s.checked, s.costs, document, r)
	if err != nil {
		return nil, []*Error{err}
	}
	return &Operation[E]{s, p}, nil
}

// Mutates reports whether the operation is a mutation.
func (o *Operation[E]) Mutates() bool { return o.plan.mutates }

// Run executes the operation, and gives up when ctx ends.
func (o *Operation[E]) Run(ctx context.Context, env E) Response {
	r := &run[E]{ctx: ctx, env: env, plan: o.plan}
	// With a context, Execute would return while its goroutine still used env.
	return r.response(gql.Execute(gql.ExecuteParams{Schema: o.schema.executable, AST: o.plan.document, Root: r}))
}
