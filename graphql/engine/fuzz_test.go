package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"healthlex/graphql/engine"
)

// FuzzRequest wants, for any request, JSON that has data or errors, and no error that is the engine's own fault.
func FuzzRequest(f *testing.F) {
	for _, seed := range [][2]string{
		{`query($n: Int = 1) { node { children(first: $n) { ...F } } echo(ids: [1, "a"]) } fragment F on Node { late @skip(if: false) }`, `{"n": 2}`},
		{`query Q($i: [ID!], $c: Colour! = GREEN, $r: Float) { a: echo(ids: $i, colour: $c, ratio: $r, text: """é""") fails }`, `{"i": [1, "a"], "r": 1e9}`},
		{`query($on: Boolean!, $i: ID!) { ... on Query @include(if: $on) { echo(ids: [$i], number: null) __typename } }`, `{"on": true, "i": 7}`},
		{`mutation { a: push(n: 1) b: push(n: -2) __typename }`, `{}`},
		{`{ __schema { description queryType { name } subscriptionType { name } directives { name locations isRepeatable args { name defaultValue } } } }`, `{}`},
		{`{ __schema { types { kind name interfaces { name } possibleTypes { name } inputFields { name } ofType { name } specifiedByURL } } }`, `{}`},
		{`{ __type(name: "Query") { fields(includeDeprecated: true) { isDeprecated args { defaultValue type { kind } } } enumValues { name } } }`, `{}`},
	} {
		f.Add(seed[0], seed[1])
	}
	s := newSchema(f)
	f.Fuzz(func(t *testing.T, query, sent string) {
		request := engine.Request{Query: query}
		if json.Unmarshal([]byte(sent), &request.Variables) != nil {
			return
		}
		var response struct {
			Data   json.RawMessage
			Errors []struct{ Extensions struct{ Code engine.Code } }
		}
		got := answer(t.Context(), s, request)
		if err := json.Unmarshal([]byte(got), &response); err != nil || len(response.Errors) == 0 && !strings.HasPrefix(string(response.Data), "{") {
			t.Fatalf("got %.300s, which is no response: %v", got, err)
		}
		provoked := strings.Contains(query, "failsHard") || strings.Contains(query, "panics")
		for _, e := range response.Errors {
			if e.Extensions.Code == engine.Internal && !provoked {
				t.Errorf("got %.300s", got)
			}
		}
	})
}
