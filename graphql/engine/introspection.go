package engine

import (
	"maps"
	"slices"
	"strings"

	gql "github.com/graphql-go/graphql"
)

// Introspection has gained these fields since graphql-go was written, and current clients ask for them.
func init() {
	constant := func(t *gql.Object, name string, of gql.Output, value any) {
		t.AddFieldConfig(name, &gql.Field{Type: of, Resolve: func(gql.ResolveParams) (any, error) { return value, nil }})
	}
	constant(gql.SchemaType, "description", gql.String, nil)
	constant(gql.TypeType, "specifiedByURL", gql.String, nil)
	constant(gql.TypeType, "isOneOf", gql.Boolean, nil)
	constant(gql.DirectiveType, "isRepeatable", gql.NewNonNull(gql.Boolean), false)
	constant(gql.InputValueType, "isDeprecated", gql.NewNonNull(gql.Boolean), false)
	constant(gql.InputValueType, "deprecationReason", gql.String, nil)

	gql.InputValueType.AddFieldConfig("defaultValue", &gql.Field{Type: gql.String, Resolve: defaultValue})
	gql.SchemaType.AddFieldConfig("types", &gql.Field{Type: gql.NewNonNull(gql.NewList(gql.NewNonNull(gql.TypeType))), Resolve: typesByName})
}

// typesByName replaces graphql-go's list, whose order changes with each request, and with it the code that clients generate.
func typesByName(p gql.ResolveParams) (any, error) {
	return slices.SortedFunc(maps.Values(p.Info.Schema.TypeMap()), func(a, b gql.Type) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

// defaultValue replaces graphql-go's, which quotes an enum value, so that clients cannot read it.
func defaultValue(p gql.ResolveParams) (any, error) {
	if _, ofInput := p.Source.(*gql.InputObjectField); ofInput { // none has one
		return nil, nil
	}
	arg := p.Source.(*gql.Argument)
	if _, isEnum := gql.GetNamed(arg.Type).(*gql.Enum); isEnum || arg.DefaultValue == nil {
		return arg.DefaultValue, nil
	}
	return string(appendScalar(nil, arg.DefaultValue)), nil
}
