package graphql

import (
	"maps"
	"strings"
	"time"

	"healthlex/graphql/engine"
)

// fields are the resolvers, by "Type.field".
type fields map[string]engine.Field[*request]

// call is one field of a request, with its arguments.
type call struct {
	*request
	engine.Args
}

// What a field costs beyond a plain one, which takes about two microseconds.
const (
	costFetch = 10   // shares a round trip to the database
	costWalk  = 20   // follows the hierarchy, or reads a short text
	costRank  = 500  // ranks many things
	costScan  = 5000 // reads all the questions, candidates or terms of a clustering
)

// plain resolves a field from its object alone.
func plain[S, R any](f fields, key string, resolve func(S) R) {
	f[key] = engine.Field[*request]{Resolve: func(_ *request, source any, _ engine.Args) (any, error) {
		return resolve(source.(S)), nil
	}}
}

// field resolves a field that needs the index or its arguments.
func field[S, R any](f fields, key string, cost int, resolve func(call, S) R) {
	f[key] = engine.Field[*request]{Cost: cost, Resolve: func(r *request, source any, args engine.Args) (any, error) {
		return resolve(call{r, args}, source.(S)), nil
	}}
}

// fallible resolves a field that can refuse.
func fallible[S, R any](f fields, key string, cost int, resolve func(call, S) (R, error)) {
	f[key] = engine.Field[*request]{Cost: cost, Resolve: func(r *request, source any, args engine.Args) (any, error) {
		return resolve(call{r, args}, source.(S))
	}}
}

// root resolves a field of Query or Mutation.
func root[R any](f fields, key string, cost int, resolve func(call) (R, error)) {
	f[key] = engine.Field[*request]{Cost: cost, Resolve: func(r *request, _ any, args engine.Args) (any, error) {
		return resolve(call{r, args})
	}}
}

// nullable is a value, or nil for null, as graphql-go takes it.
type nullable = any

func present[T any](value T, found bool) nullable {
	if !found {
		return nil
	}
	return value
}

func unlessEmpty(text string) nullable { return present(text, text != "") }

func timestamp(t time.Time) nullable { return present(t.UTC().Format(time.RFC3339), !t.IsZero()) }

var toEnum = strings.NewReplacer("-", "_", " ", "_")

// enumName turns a name of package graph, such as is-a, into that of the schema: IS_A.
func enumName(name string) string { return strings.ToUpper(toEnum.Replace(name)) }

// enum returns an argument under its name in package graph, or "" for null.
func (c call) enum(name string) string {
	return strings.ReplaceAll(strings.ToLower(c.String(name)), "_", "-")
}

// without returns the arguments less some.
func (c call) without(names ...string) engine.Args {
	args := maps.Clone(c.Args)
	for _, name := range names {
		delete(args, name)
	}
	return args
}

func (c call) first() int { return c.Int("first") }

// firstOf returns as many items as the argument first asks for.
func firstOf[T any](c call, items []T) []T { return items[:min(c.first(), len(items))] }

func each[T, R any](items []T, convert func(T) R) []R {
	converted := make([]R, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
