package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	gql "github.com/graphql-go/graphql"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// graphql-go passes every text through fmt.Sprintf, which copies it.
func init() {
	for _, scalar := range []*gql.Scalar{gql.String, gql.ID} {
		own := *scalar
		*scalar = *gql.NewScalar(gql.ScalarConfig{
			Name: own.Name(), Description: own.Description(), ParseValue: own.ParseValue, ParseLiteral: own.ParseLiteral,
			Serialize: func(value any) any {
				if _, isText := value.(string); isText {
					return value
				}
				return own.Serialize(value)
			},
		})
	}
}

// New joins a schema in SDL to its fields, which are keyed as "Type.field".
// Each must have the other.
func New[E any](sdl string, fields map[string]Field[E]) (*Schema[E], error) {
	checked, err := gqlparser.LoadSchema(&ast.Source{Input: sdl})
	if err != nil {
		return nil, err
	}
	delete(checked.Directives, "defer")
	b := builder[E]{
		unused: maps.Clone(fields), costs: map[*ast.FieldDefinition]int{},
		types: map[string]gql.Type{"ID": gql.ID, "String": gql.String, "Int": gql.Int, "Float": gql.Float, "Boolean": gql.Boolean},
	}
	for _, def := range checked.Types {
		b.declare(def)
	}
	query, _ := b.types["Query"].(*gql.Object)
	mutation, _ := b.types["Mutation"].(*gql.Object)
	s := &Schema[E]{checked: checked, costs: b.costs}
	if s.executable, err = gql.NewSchema(gql.SchemaConfig{Query: query, Mutation: mutation}); err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(b.unused)) {
		b.faults = append(b.faults, fmt.Errorf("%s has a resolver, and is not in the schema", key))
	}
	for _, def := range checked.Types {
		b.restoreOrder(def)
	}
	s.documents, err = lru.New[string, *ast.QueryDocument](cachedDocuments)
	return s, errors.Join(append(b.faults, err)...)
}

type builder[E any] struct {
	types  map[string]gql.Type
	unused map[string]Field[E]
	costs  map[*ast.FieldDefinition]int
	faults []error
}

func (b *builder[E]) declare(def *ast.Definition) {
	switch {
	case def.BuiltIn:
	case def.Kind == ast.Enum:
		values := gql.EnumValueConfigMap{}
		for _, v := range def.EnumValues {
			values[v.Name] = &gql.EnumValueConfig{Value: v.Name, Description: v.Description}
		}
		b.types[def.Name] = gql.NewEnum(gql.EnumConfig{Name: def.Name, Description: def.Description, Values: values})
	case def.Kind == ast.Object:
		fields := gql.FieldsThunk(func() gql.Fields { return b.fields(def) })
		b.types[def.Name] = gql.NewObject(gql.ObjectConfig{Name: def.Name, Description: def.Description, Fields: fields})
	case def.Kind == ast.InputObject:
		b.types[def.Name] = gql.NewInputObject(gql.InputObjectConfig{Name: def.Name, Description: def.Description, Fields: gql.InputObjectConfigFieldMapThunk(func() gql.InputObjectConfigFieldMap {
			fields := gql.InputObjectConfigFieldMap{}
			for _, field := range def.Fields {
				fields[field.Name] = &gql.InputObjectFieldConfig{Type: b.typeOf(field.Type), Description: field.Description}
			}
			return fields
		})})
	default:
		b.faults = append(b.faults, fmt.Errorf("found %s %s, want an object, an input or an enum", def.Kind, def.Name))
	}
}

func (b *builder[E]) fields(owner *ast.Definition) gql.Fields {
	fields := gql.Fields{}
	for _, def := range owner.Fields {
		if strings.HasPrefix(def.Name, "__") {
			continue
		}
		key := owner.Name + "." + def.Name
		field, bound := b.unused[key]
		if delete(b.unused, key); !bound {
			b.faults = append(b.faults, fmt.Errorf("%s has no resolver", key))
		}
		args := gql.FieldConfigArgument{}
		for _, arg := range def.Arguments {
			fallback, _, err := valueOf(arg.DefaultValue, nil)
			b.faults = append(b.faults, err)
			if n, isInt := fallback.(int64); isInt {
				fallback = int(n)
			}
			args[arg.Name] = &gql.ArgumentConfig{Type: b.typeOf(arg.Type), DefaultValue: fallback, Description: arg.Description}
		}
		b.costs[def] = field.Cost
		fields[def.Name] = &gql.Field{Type: b.typeOf(def.Type), Args: args, Description: def.Description, Resolve: metered(field)}
	}
	return fields
}

func (b *builder[E]) typeOf(t *ast.Type) gql.Type {
	built := b.types[t.NamedType]
	if t.Elem != nil {
		built = gql.NewList(b.typeOf(t.Elem))
	}
	if t.NonNull {
		return gql.NewNonNull(built)
	}
	return built
}

// restoreOrder undoes the shuffle that graphql-go's maps give arguments and enum values.
func (b *builder[E]) restoreOrder(def *ast.Definition) {
	switch built := b.types[def.Name].(type) {
	case *gql.Enum:
		slices.SortFunc(built.Values(), func(x, y *gql.EnumValueDefinition) int {
			return def.EnumValues.ForName(x.Name).Position.Start - def.EnumValues.ForName(y.Name).Position.Start
		})
		built.Serialize("") // fills a table that it would otherwise fill, unlocked, in a request
	case *gql.Object:
		for name, field := range built.Fields() {
			args := def.Fields.ForName(name).Arguments
			slices.SortFunc(field.Args, func(x, y *gql.Argument) int {
				return args.ForName(x.Name()).Position.Start - args.ForName(y.Name()).Position.Start
			})
		}
	}
}
