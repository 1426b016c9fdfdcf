package graphql_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"healthlex/config"
	"healthlex/graph"
	"healthlex/graph/live"
	"healthlex/graph/store"
	"healthlex/graphql"
	"healthlex/graphql/engine"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader"
	"healthlex/loader/read"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

// api is a database with the files of testdata loaded.
type api struct {
	*live.Graph
	t      testing.TB
	dir    string
	loader *loader.Loader
}

func newAPI(t testing.TB) *api { return apiOn(t, neo4jtest.Empty(t)) }

func apiOn(t testing.TB, connection config.Neo4j) *api {
	t.Helper()
	s, err := store.Open(t.Context(), connection)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close(t.Context())) })
	g, err := live.Open(t.Context(), s)
	check(t, err)
	a := &api{g, t, t.TempDir(), &loader.Loader{Store: s}}
	a.load(filepath.Join("testdata", "sources"))
	return a
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (a *api) load(path string) {
	a.t.Helper()
	results, err := read.Path(a.t.Context(), path, read.Options{})
	check(a.t, err)
	_, err = a.loader.Load(a.t.Context(), results, loader.Options{})
	check(a.t, err)
	check(a.t, a.Refresh(a.t.Context()))
}

func (a *api) loadText(name, content string) {
	a.t.Helper()
	path := filepath.Join(a.dir, name)
	check(a.t, os.WriteFile(path, []byte(content), 0o600))
	a.load(path)
}

// mine stores three candidates, as a miner would.
func (a *api) mine(method string) {
	a.t.Helper()
	pair := func(term, with, code string, score float64) graph.Candidate {
		return graph.Candidate{
			Method: method, Term: term, PairedWith: with, Code: code, Lang: "en", Score: score, Kind: graph.KindSynonym,
			Register: graph.Consumer, Confidence: 0.8, Evidence: []graph.Evidence{{Text: with + ", or " + term + "."}},
		}
	}
	_, err := a.loader.SaveRun(a.t.Context(), &graph.Run{Name: "mined", Candidates: []graph.Candidate{
		pair("tummy bug", "Gastroenteritis", "C0017160", 0.9), pair("gut rot", "Gastroenteritis", "C0017160", 0.8), pair("hiccups", "Singultus", "", 0.7),
	}})
	check(a.t, err)
	check(a.t, a.Refresh(a.t.Context()))
}

// ask returns a curator's whole response.
func (a *api) ask(query string, variables map[string]any) string {
	request := engine.Request{Query: query, Variables: variables}
	return string(graphql.Execute(a.t.Context(), a.Graph, graphql.Viewer{Name: "editor", Curator: true}, request).Append(nil))
}

func (a *api) decode(data any, query string, variables map[string]any) {
	a.t.Helper()
	response := a.ask(query, variables)
	if !strings.HasPrefix(response, `{"data":`) {
		a.t.Fatalf("%s\ngave %s", query, response)
	}
	check(a.t, json.Unmarshal([]byte(response), &struct{ Data any }{data}))
}

// want checks a response's data, given without its outer braces and its quotes.
func (a *api) want(query, want string) {
	a.t.Helper()
	if got := strings.ReplaceAll(a.ask(query, nil), `"`, ""); got != "{data:{"+want+"}}" {
		a.t.Errorf("%s\ngave %s\nwant {data:{%s}}", query, got, want)
	}
}

func (a *api) wantError(query string, code engine.Code, message string) {
	a.t.Helper()
	if got := a.ask(query, nil); !strings.Contains(got, string(code)) || !strings.Contains(got, message) {
		a.t.Errorf("%.200s\ngave %.300s\nwant %s with %q", query, got, code, message)
	}
}
