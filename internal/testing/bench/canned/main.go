// Command canned answers type-ahead with graphql-go and net/http, and does no
// search: every request gets the ten matches of the JSON on standard input. Each
// document is parsed and validated once. It shows how fast a server on that library can be.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"sync"

	gql "github.com/graphql-go/graphql"
	"github.com/graphql-go/graphql/language/ast"
	"github.com/graphql-go/graphql/language/parser"

	"healthlex/internal/headroom"
)

type concept struct{ ID, Name string }

type match struct {
	Term    string
	Concept *concept
}

// field has a resolver of its own, since the default one is slower.
func field[S, R any](of gql.Type, resolve func(S) R) *gql.Field {
	return &gql.Field{Type: gql.NewNonNull(of), Resolve: func(p gql.ResolveParams) (any, error) { return resolve(p.Source.(S)), nil }}
}

func newSchema() (gql.Schema, error) {
	conceptType := gql.NewObject(gql.ObjectConfig{Name: "Concept", Fields: gql.Fields{
		"id":   field(gql.ID, func(c *concept) string { return c.ID }),
		"name": field(gql.String, func(c *concept) string { return c.Name }),
	}})
	matchType := gql.NewObject(gql.ObjectConfig{Name: "Match", Fields: gql.Fields{
		"term":    field(gql.String, func(m *match) string { return m.Term }),
		"concept": field(conceptType, func(m *match) *concept { return m.Concept }),
	}})
	search := field(gql.NewList(gql.NewNonNull(matchType)), func(matches []*match) []*match { return matches })
	search.Args = gql.FieldConfigArgument{"text": {Type: gql.NewNonNull(gql.String)}}
	return gql.NewSchema(gql.SchemaConfig{Query: gql.NewObject(gql.ObjectConfig{Name: "Query", Fields: gql.Fields{"search": search}})})
}

type server struct {
	schema    gql.Schema
	matches   []*match
	documents sync.Map
}

func (s *server) document(query string) (*ast.Document, error) {
	if cached, found := s.documents.Load(query); found {
		return cached.(*ast.Document), nil
	}
	document, err := parser.Parse(parser.ParseParams{Source: query})
	if err != nil {
		return nil, err
	}
	if result := gql.ValidateDocument(&s.schema, document, nil); !result.IsValid {
		return nil, result.Errors[0]
	}
	s.documents.Store(query, document)
	return document, nil
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string
		Variables map[string]any
	}
	var document *ast.Document
	err := json.NewDecoder(r.Body).Decode(&request)
	if err == nil {
		document, err = s.document(request.Query)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(gql.Execute(gql.ExecuteParams{Schema: s.schema, AST: document, Args: request.Variables, Root: s.matches}))
}

func main() {
	headroom.Bound() // as ours does, or its tiny heap would be collected all the time
	var answer struct{ Data struct{ Search []*match } }
	check(json.NewDecoder(os.Stdin).Decode(&answer))
	schema, err := newSchema()
	check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	fmt.Printf("http://%s/graphql\n", listener.Addr())
	check(http.Serve(listener, &server{schema: schema, matches: answer.Data.Search}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
