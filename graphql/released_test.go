package graphql_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"healthlex/graphql"
)

func TestTheSchemaServesClientsOfTheReleasedOne(t *testing.T) {
	released, err := os.ReadFile("testdata/released.graphql")
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range breakingChanges(string(released), graphql.SDL) {
		t.Error(change)
	}
}

func TestBreakingChangesAreToldFromAdditions(t *testing.T) {
	const released = `type Query { find(id: ID!, first: Int = 10, by: Filter): [Hit!] kind: Kind! any: Any }
		type Hit { name: String } type Miss { why: String } union Any = Hit | Miss
		enum Kind { A B } input Filter { text: String }`
	for _, c := range []struct{ from, to, want string }{
		{"name: String", "name: String more: Int!", ""},
		{"name: String", "name: String!", ""},
		{"id: ID!", "id: ID", ""},
		{"id: ID!", "id: ID!, lang: String, last: Int! = 1", ""},
		{"A B", "A B C", ""},
		{"name: String", "title: String", "Hit.name is gone"},
		{"name: String", "name: Int", "Hit.name was String and is Int"},
		{"kind: Kind!", "kind: Kind", "Query.kind was Kind! and is Kind"},
		{"[Hit!]", "[Hit]", "Query.find was [Hit!] and is [Hit]"},
		{"[Hit!]", "Hit!", "Query.find was [Hit!] and is Hit!"},
		{"id: ID!, ", "", "Query.find.id is gone"},
		{"by: Filter", "by: Filter!", "Query.find.by was Filter and is Filter!"},
		{"id: ID!", "id: ID!, lang: String!", "Query.find.lang is new and required"},
		{"= 10", "= 20", "Query.find.first has another default"},
		{"text: String", "text: String lang: ID!", "Filter.lang is new and required"},
		{"A B", "A", "Kind.B is gone"},
		{"Hit | Miss", "Hit", "Any.Miss is gone"},
		{"enum Kind { A B }", "scalar Kind", "Kind is gone"},
	} {
		if got := strings.Join(breakingChanges(released, strings.Replace(released, c.from, c.to, 1)), "; "); got != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

// breakingChanges lists what could fail or mislead a client that was written for the old schema.
func breakingChanges(oldSDL, newSDL string) []string {
	var c changes
	now := gqlparser.MustLoadSchema(&ast.Source{Input: newSDL}).Types
	for name, old := range gqlparser.MustLoadSchema(&ast.Source{Input: oldSDL}).Types {
		if def := now[name]; def == nil || def.Kind != old.Kind {
			c.add("%s is gone", name)
		} else {
			c.definition(old, def)
		}
	}
	slices.Sort(c)
	return c
}

type changes []string

func (c *changes) add(format string, args ...any) { *c = append(*c, fmt.Sprintf(format, args...)) }

func (c *changes) definition(old, now *ast.Definition) {
	for _, name := range members(old) {
		if !slices.Contains(members(now), name) {
			c.add("%s.%s is gone", old.Name, name)
		}
	}
	if old.Kind == ast.InputObject {
		c.inputs(old.Name, asArguments(old.Fields), asArguments(now.Fields))
		return
	}
	for _, was := range old.Fields {
		switch path, is := old.Name+"."+was.Name, now.Fields.ForName(was.Name); {
		case is == nil:
			c.add("%s is gone", path)
		case !is.Type.IsCompatible(was.Type):
			c.add("%s was %s and is %s", path, was.Type, is.Type)
		default:
			c.inputs(path, was.Arguments, is.Arguments)
		}
	}
}

func (c *changes) inputs(path string, old, now ast.ArgumentDefinitionList) {
	for _, was := range old {
		switch is := now.ForName(was.Name); {
		case is == nil:
			c.add("%s.%s is gone", path, was.Name)
		case !was.Type.IsCompatible(is.Type):
			c.add("%s.%s was %s and is %s", path, was.Name, was.Type, is.Type)
		case was.DefaultValue != nil && was.DefaultValue.String() != is.DefaultValue.String():
			c.add("%s.%s has another default", path, was.Name)
		}
	}
	for _, is := range now {
		if old.ForName(is.Name) == nil && is.Type.NonNull && is.DefaultValue == nil {
			c.add("%s.%s is new and required", path, is.Name)
		}
	}
}

// members are an enum's values, a union's types or an object's interfaces.
func members(def *ast.Definition) []string {
	names := slices.Concat(def.Types, def.Interfaces)
	for _, value := range def.EnumValues {
		names = append(names, value.Name)
	}
	return names
}

func asArguments(fields ast.FieldList) (arguments ast.ArgumentDefinitionList) {
	for _, f := range fields {
		arguments = append(arguments, &ast.ArgumentDefinition{Name: f.Name, Type: f.Type, DefaultValue: f.DefaultValue})
	}
	return arguments
}
