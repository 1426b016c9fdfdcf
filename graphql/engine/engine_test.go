package engine_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"healthlex/graphql/engine"
)

const sdl = `
type Query {
  node: Node!
  echo(text: String = "none", number: Int = 7, ratio: Float, ids: [ID!], colour: Colour = RED): String!
  fails: String
  failsHard: String!
  panics: String
}
type Mutation { push(n: Int!): Int! }
type Node { name: String!  text: String!  late: String  self: Node!  children(first: Int = 2): [Node!]!  all: [Node!]! }
enum Colour { RED GREEN }`

// tally is what the fields of one request share.
type tally struct{ pushed, resolved int }

func newSchema(tb testing.TB) *engine.Schema[*tally] {
	tb.Helper()
	fields := map[string]engine.Field[*tally]{}
	for key, resolve := range map[string]func(*tally, engine.Args) any{
		"Query.node":      func(*tally, engine.Args) any { return 0 },
		"Query.echo":      func(_ *tally, args engine.Args) any { return fmt.Sprint(map[string]any(args)) },
		"Query.fails":     func(*tally, engine.Args) any { return engine.Errorf(engine.NotFound, "gone") },
		"Query.failsHard": func(*tally, engine.Args) any { return errors.New("secret") },
		"Query.panics":    func(*tally, engine.Args) any { panic("secret") },
		"Mutation.push": func(t *tally, args engine.Args) any {
			t.pushed = 10*t.pushed + args.Int("n")
			return t.pushed
		},
		"Node.name":     func(*tally, engine.Args) any { return "n" },
		"Node.text":     func(*tally, engine.Args) any { return strings.Repeat("x", 1<<20) },
		"Node.self":     func(*tally, engine.Args) any { return 0 },
		"Node.children": func(_ *tally, args engine.Args) any { return make([]int, args.Int("first")) },
		"Node.all":      func(*tally, engine.Args) any { return make([]int, 200_000) },
		"Node.late": func(t *tally, _ engine.Args) any {
			t.resolved++
			return func() (any, error) { return fmt.Sprint(t.resolved), nil }
		},
	} {
		fields[key] = engine.Field[*tally]{Resolve: func(t *tally, _ any, args engine.Args) (any, error) {
			value := resolve(t, args)
			err, _ := value.(error)
			return value, err
		}}
	}
	s, err := engine.New(sdl, fields)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func answer(ctx context.Context, s *engine.Schema[*tally], r engine.Request) string {
	operation, errs := s.Prepare(r)
	if errs != nil {
		return string(engine.Response{Errors: errs}.Append(nil))
	}
	return string(operation.Run(ctx, &tally{}).Append(nil))
}

type variables = map[string]any

func TestAnswers(t *testing.T) {
	s := newSchema(t)
	for _, c := range []struct {
		name, query string
		variables   variables
		want        string
	}{
		{"fields keep the order in which they were asked", `{ z: node { name } a: node { y: name b: name } __typename }`, nil,
			`{"data":{"z":{"name":"n"},"a":{"y":"n","b":"n"},"__typename":"Query"}}`},
		{"fragments and repeats merge", `{ node { a: name ...F } node { ... { c: name a: name } } } fragment F on Node { b: name }`, nil,
			`{"data":{"node":{"a":"n","b":"n","c":"n"}}}`},
		{"skip and include", `query($on: Boolean!) { node { a: name @skip(if: $on) b: name @include(if: $on) ... @include(if: false) { c: name } } }`,
			variables{"on": true}, `{"data":{"node":{"b":"n"}}}`},
		{"an object with every field skipped is empty", `{ node { name @skip(if: true) } }`, nil, `{"data":{"node":{}}}`},
		{"defaults apply", `{ echo }`, nil, `{"data":{"echo":"map[colour:RED number:7 text:none]"}}`},
		{"an absent variable leaves the default", `query($t: String) { echo(text: $t) }`, nil, `{"data":{"echo":"map[colour:RED number:7 text:none]"}}`},
		{"null overrides a default, but for numbers", `{ echo(text: null, colour: null, number: null) }`, nil, `{"data":{"echo":"map[number:7]"}}`},
		{"inputs are coerced", `query($n: Int, $r: Float, $i: [ID!]) { echo(text: null, colour: GREEN, number: $n, ratio: $r, ids: $i) }`,
			variables{"n": 3.0, "r": 2.0, "i": 12.0}, `{"data":{"echo":"map[colour:GREEN ids:[12] number:3 ratio:2]"}}`},
		{"a long number keeps its digits as an id", `{ echo(text: null, colour: null, ids: 900000000000207008) }`, nil,
			`{"data":{"echo":"map[ids:[900000000000207008] number:7]"}}`},
		{"text is escaped", `{ echo(text: "é\"\n", colour: null) }`, nil, `{"data":{"echo":"map[number:7 text:é\"\n]"}}`},
		{"mutations run in order", `mutation { c: push(n: 1) a: push(n: 2) b: push(n: 3) }`, nil, `{"data":{"c":1,"a":12,"b":123}}`},
		{"late values wait for all levels", `{ node { late children { late } } }`, nil, `{"data":{"node":{"late":"3","children":[{"late":"3"},{"late":"3"}]}}}`},
		{"an error nulls its field and says where", `{ fails node { name } }`, nil,
			`{"errors":[{"message":"gone","locations":[{"line":1,"column":3}],"path":["fails"],"extensions":{"code":"NOT_FOUND"}}],"data":{"fails":null,"node":{"name":"n"}}}`},
		{"an unknown error is hidden, and spreads through non-null", `{ failsHard }`, nil,
			`{"errors":[{"message":"internal error: see the server's log","locations":[{"line":1,"column":3}],"path":["failsHard"],"extensions":{"code":"INTERNAL"}}],"data":null}`},
		{"a panic is hidden", `{ panics }`, nil,
			`{"errors":[{"message":"internal error: see the server's log","path":["panics"],"extensions":{"code":"INTERNAL"}}],"data":{"panics":null}}`},
		{"a type can be looked up", `{ __type(name: "Colour") { isOneOf enumValues { name } } }`, nil,
			`{"data":{"__type":{"isOneOf":null,"enumValues":[{"name":"RED"},{"name":"GREEN"}]}}}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := answer(t.Context(), s, engine.Request{Query: c.query, Variables: c.variables}); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

func TestRefusals(t *testing.T) {
	s := newSchema(t)
	for _, c := range []struct {
		name, query string
		variables   variables
		want        string
	}{
		{"a fragment that spreads itself", `{ node { ...A } } fragment A on Node { name ...A }`, nil, `spreads itself`},
		{"an unused cycle", `{ echo } fragment A on Node { self { ...B } } fragment B on Node { ...A }`, nil, `spreads itself`},
		{"fragments that double", `{ node { ...F0 } }` + numbered(60, ` fragment F%d on Node { ...F%d ...F%[2]d }`) + ` fragment F60 on Node { name }`, nil, `over 2000 fields`},
		{"children eight deep, 100 each", `{ node ` + strings.Repeat(`{ children(first: 100) `, 8) + `{ name }` + strings.Repeat(`}`, 9), nil, `could cost`},
		{"a page size from a variable", `query($n: Int) { node { children(first: $n) { children(first: $n) { name } } } }`, variables{"n": 1000.0}, `could cost`},
		{"depth", `{ node ` + strings.Repeat(`{ self `, 20) + `{ name }` + strings.Repeat(`}`, 21), nil, `over 20 fields deep`},
		{"3,000 repeats of one field", `{` + strings.Repeat(` echo`, 3000) + `}`, nil, `over 2000 fields`},
		{"aliases", `{` + numbered(201, ` a%d_%d: echo`) + `}`, nil, `over 200 aliases`},
		{"a long alias", `{ ` + strings.Repeat("a", 101) + `: echo }`, nil, `over 100 bytes`},
		{"nested brackets", `{ echo(ids: ` + strings.Repeat(`[`, 1<<20), nil, `maximum nesting depth`},
		{"tokens", `{ echo(ids: [` + strings.Repeat(`1 `, 1<<20), nil, `over 15000 tokens`},
		{"a negative page", `{ node { children(first: -1) { name } } }`, nil, `want from 0 to 1000`},
		{"a list longer than was estimated", `{ node { all { all { name } } } }`, nil, `response would cost over`},
		{"long texts", `{ node { children(first: 100) { text } } }`, nil, `response would cost over`},
		{"bad syntax", `{ echo`, nil, `GRAPHQL_PARSE_FAILED`},
		{"an unknown field", `{ ecko }`, nil, `Did you mean \"echo\"`},
		{"a subscription", `subscription { echo }`, nil, `GRAPHQL_VALIDATION_FAILED`},
		{"two operations and no name", `query A { echo } query B { echo }`, nil, `name one in operationName`},
		{"a missing variable", `query($t: String!) { echo(text: $t) }`, nil, `variable $t: found no value`},
		{"text for a number", `query($n: Int) { echo(number: $n) }`, variables{"n": "3"}, `want Int`},
		{"a fraction for an Int", `query($n: Int) { echo(number: $n) }`, variables{"n": 1.5}, `want Int`},
		{"an id that JSON has rounded", `query($i: [ID!]) { echo(ids: $i) }`, variables{"i": 900000000000207008.0}, `send it as a string`},
		{"an unknown enum value", `query($c: Colour) { echo(colour: $c) }`, variables{"c": "red"}, `want Colour`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := answer(t.Context(), s, engine.Request{Query: c.query, Variables: c.variables}); !strings.Contains(got, c.want) {
				t.Errorf("got %.300s, want an error with %q", got, c.want)
			}
		})
	}
}

func TestTheFirstErrorsComeInTheOrderOfTheQuery(t *testing.T) {
	operation, _ := newSchema(t).Prepare(engine.Request{Query: "{" + numbered(50, "\nf%d_%d: fails") + "}"})
	var got []string
	for _, e := range operation.Run(t.Context(), &tally{}).Errors {
		got = append(got, fmt.Sprint(e.Path...))
	}
	if want := numbered(20, " f%d_%d"); " "+strings.Join(got, " ") != want {
		t.Errorf("got %s, want%s", got, want)
	}
}

func TestIntrospectionListsTypesByName(t *testing.T) {
	const want = `{"data":{"__schema":{"types":[{"name":"Boolean"},{"name":"Colour"},{"name":"Float"},{"name":"ID"},{"name":"Int"},`
	if got := answer(t.Context(), newSchema(t), engine.Request{Query: `{ __schema { types { name } } }`}); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestAnEndedContextStopsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := answer(ctx, newSchema(t), engine.Request{Query: `{ echo }`}); !strings.Contains(got, "was stopped") {
		t.Errorf("got %s", got)
	}
}

func TestSchemaAndResolversMustMatch(t *testing.T) {
	_, err := engine.New(`type Query { a: Int }`, map[string]engine.Field[int]{"Query.b": {}})
	if err == nil || !strings.Contains(err.Error(), "Query.a has no resolver") || !strings.Contains(err.Error(), "Query.b has a resolver") {
		t.Errorf("got %v, want both faults", err)
	}
}
