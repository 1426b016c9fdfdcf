package engine

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
)

// Args are a field's arguments, with their defaults. A null one reads as its type's zero value.
type Args map[string]any

// Has reports whether an argument is not null.
func (a Args) Has(name string) bool { return a[name] != nil }

// String returns a String, an ID, or the name of an enum value.
func (a Args) String(name string) string { return typed[string](a[name]) }

// Int returns an Int.
func (a Args) Int(name string) int { return typed[int](a[name]) }

// Float returns a Float.
func (a Args) Float(name string) float64 { return typed[float64](a[name]) }

// Bool returns a Boolean.
func (a Args) Bool(name string) bool { return typed[bool](a[name]) }

// Strings returns a list of String or ID.
func (a Args) Strings(name string) []string {
	var list []string
	for _, item := range typed[[]any](a[name]) {
		list = append(list, typed[string](item))
	}
	return list
}

// Objects returns a list of input objects, each with its fields as arguments.
func (a Args) Objects(name string) []Args {
	var list []Args
	for _, item := range typed[[]any](a[name]) {
		list = append(list, typed[map[string]any](item))
	}
	return list
}

func typed[T any](value any) T {
	v, _ := value.(T)
	return v
}

// valueOf evaluates a literal or a variable, and reports whether it was given at all.
func valueOf(v *ast.Value, variables map[string]any) (value any, given bool, err error) {
	if v == nil {
		return nil, false, nil
	}
	if v.Kind == ast.Variable {
		value, given = variables[v.Raw]
		return value, given, nil
	}
	value, err = v.Value(variables)
	return value, true, err
}

// coerce gives an input the Go type that Args expects, by section 3 of the specification.
func coerce(schema *ast.Schema, t *ast.Type, value any) (any, error) {
	switch {
	case value == nil && t.NonNull:
		return nil, fmt.Errorf("found no value, want %s", t)
	case value == nil:
		return nil, nil
	case t.Elem != nil:
		return coerceList(schema, t.Elem, value)
	}
	if fields, isObject := value.(map[string]any); isObject && schema.Types[t.NamedType].Kind == ast.InputObject {
		return coerceObject(schema, schema.Types[t.NamedType], fields)
	}
	if text, isText := value.(string); isText {
		if t.NamedType == "String" || t.NamedType == "ID" || schema.Types[t.NamedType].EnumValues.ForName(text) != nil {
			return text, nil
		}
	}
	if _, isBool := value.(bool); isBool && t.NamedType == "Boolean" {
		return value, nil
	}
	if n, isLiteral := value.(int64); isLiteral && t.NamedType == "ID" {
		return strconv.FormatInt(n, 10), nil
	}
	if n, isNumber := number(value); isNumber {
		switch whole := n == math.Trunc(n); {
		case t.NamedType == "Float":
			return n, nil
		case t.NamedType == "Int" && whole && n >= math.MinInt32 && n <= math.MaxInt32:
			return int(n), nil
		case t.NamedType == "ID" && math.Abs(n) >= 1<<53: // SNOMED CT has such codes
			return nil, errors.New("found a number so long that JSON loses its last digits: send it as a string")
		case t.NamedType == "ID" && whole:
			return strconv.FormatFloat(n, 'f', 0, 64), nil
		}
	}
	return nil, fmt.Errorf("found %.60s, want %s", appendScalar(nil, value), t.NamedType)
}

func coerceList(schema *ast.Schema, of *ast.Type, value any) (_ any, err error) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	if len(items) > MaxPage {
		return nil, fmt.Errorf("found %d items, and the limit is %d", len(items), MaxPage)
	}
	list := make([]any, len(items))
	for i, item := range items {
		if list[i], err = coerce(schema, of, item); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func coerceObject(schema *ast.Schema, def *ast.Definition, sent map[string]any) (_ any, err error) {
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if def.Fields.ForName(name) == nil {
			return nil, fmt.Errorf("found the field %.60q, which %s does not have", name, def.Name)
		}
	}
	fields := make(map[string]any, len(def.Fields))
	for _, field := range def.Fields {
		if fields[field.Name], err = coerce(schema, field.Type, sent[field.Name]); err != nil {
			return nil, fmt.Errorf("%s.%s: %w", def.Name, field.Name, err)
		}
	}
	return fields, nil
}

func number(value any) (float64, bool) {
	switch n := value.(type) {
	case float64:
		return n, true
	case int64:
		return float64(n), true
	case int:
		return float64(n), true
	default:
		return 0, false
	}
}
