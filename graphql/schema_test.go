package graphql_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"healthlex/graphql"
)

type typeRef struct {
	Kind, Name string
	OfType     *typeRef
}

func (t *typeRef) String() string {
	switch t.Kind {
	case "NON_NULL":
		return t.OfType.String() + "!"
	case "LIST":
		return "[" + t.OfType.String() + "]"
	default:
		return t.Name
	}
}

type member struct {
	Name, Description, DefaultValue       string
	Type                                  *typeRef
	Args, Fields, InputFields, EnumValues []member
}

func TestIntrospectionGivesTheCommittedSchemaFullyDescribed(t *testing.T) {
	var want, got []string
	line := func(name, typeName, fallback, description string) string {
		if description == "" {
			t.Errorf("%s has no description", name)
		}
		return fmt.Sprintf("%s: %s = %s (%s)", name, typeName, fallback, description)
	}
	for _, def := range gqlparser.MustLoadSchema(&ast.Source{Input: graphql.SDL}).Types {
		if def.BuiltIn {
			continue
		}
		want = append(want, line(def.Name, "", "", def.Description))
		for _, v := range def.EnumValues {
			want = append(want, line(def.Name+"."+v.Name, "", "", v.Description))
		}
		for _, f := range slices.DeleteFunc(def.Fields, func(f *ast.FieldDefinition) bool { return strings.HasPrefix(f.Name, "__") }) {
			want = append(want, line(def.Name+"."+f.Name, f.Type.String(), "", f.Description))
			for _, arg := range f.Arguments {
				fallback := ""
				if arg.DefaultValue != nil {
					fallback = arg.DefaultValue.Raw
				}
				want = append(want, line(def.Name+"."+f.Name+"."+arg.Name, arg.Type.String(), fallback, arg.Description))
			}
		}
	}

	var data struct{ Schema struct{ Types []member } }
	newAPI(t).decode(&data, `{ schema: __schema { types { name description enumValues { name description } inputFields { name description type { ...T } }
		fields { name description type { ...T } args { name description defaultValue type { ...T } } } } } }
		fragment T on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } }`, nil)
	var list func(prefix string, members []member)
	list = func(prefix string, members []member) {
		for _, m := range members {
			typeName := ""
			if m.Type != nil {
				typeName = m.Type.String()
			}
			got = append(got, line(prefix+m.Name, typeName, m.DefaultValue, m.Description))
			list(prefix+m.Name+".", slices.Concat(m.Args, m.Fields, m.InputFields, m.EnumValues))
		}
	}
	list("", slices.DeleteFunc(data.Schema.Types, func(m member) bool {
		return strings.HasPrefix(m.Name, "__") || m.Fields == nil && m.InputFields == nil && m.EnumValues == nil
	}))
	for _, l := range slices.Concat(want, got) {
		if !slices.Contains(got, l) || !slices.Contains(want, l) {
			t.Errorf("only one of the file and introspection has %s", l)
		}
	}
}
