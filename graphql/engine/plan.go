package engine

import (
	"slices"

	gqlast "github.com/graphql-go/graphql/language/ast"
	"github.com/vektah/gqlparser/v2/ast"
)

// assumedLength is what the estimate takes for a list that no argument bounds.
const assumedLength = 4

// plan is an operation with its variables applied, its fragments spread out
// and its repeated fields merged.
type plan struct {
	mutates bool
	roots   []*step
	// steps are in the order of the query. A field of document has its step's number as its location.
	steps    []*step
	document *gqlast.Document
}

// step is one field of the response.
type step struct {
	// fields are the places where the query asks for it.
	fields   []*ast.Field
	args     Args
	cost     int
	children []*step

	executable  gqlast.Field
	name, alias gqlast.Name
	location    gqlast.Location
}

type planner struct {
	*plan
	schema    *ast.Schema
	costs     map[*ast.FieldDefinition]int
	variables map[string]any
}

func newPlan(schema *ast.Schema, costs map[*ast.FieldDefinition]int, document *ast.QueryDocument, r Request) (*plan, *Error) {
	operation := document.Operations.ForName(r.OperationName)
	switch {
	case len(document.Operations) == 0:
		return nil, Errorf(ValidationFailed, "the query holds no operation")
	case operation == nil && r.OperationName == "":
		return nil, Errorf(BadInput, "the query holds several operations: name one in operationName")
	case operation == nil:
		return nil, Errorf(BadInput, "the query holds no operation named %.60q", r.OperationName)
	}
	p := planner{plan: &plan{mutates: operation.Operation == ast.Mutation}, schema: schema, costs: costs}
	if err := p.setVariables(operation, r.Variables); err != nil {
		return nil, err
	}
	p.roots = p.collect(nil, operation.SelectionSet)
	set, err := p.complete(p.roots)
	if err != nil {
		return nil, err
	}
	if cost := estimate(p.roots, assumedLength); cost > MaxCost {
		return nil, Errorf(LimitExceeded, "the query could cost %.0f, and the limit is %d: ask for smaller pages, or nest fewer lists", cost, MaxCost)
	}
	p.document = &gqlast.Document{Definitions: []gqlast.Node{
		&gqlast.OperationDefinition{Operation: string(operation.Operation), SelectionSet: set},
	}}
	return p.plan, nil
}

func (p *planner) setVariables(operation *ast.OperationDefinition, sent map[string]any) *Error {
	p.variables = make(map[string]any, len(operation.VariableDefinitions))
	for _, def := range operation.VariableDefinitions {
		var err error
		value, given := sent[def.Variable]
		if !given {
			value, given, err = valueOf(def.DefaultValue, nil)
		}
		if err == nil {
			value, err = coerce(p.schema, def.Type, value)
		}
		if err != nil {
			return Errorf(BadInput, "variable $%s: %v", def.Variable, err).at(def.Position)
		}
		if given {
			p.variables[def.Variable] = value
		}
	}
	return nil
}

// collect adds a selection set's fields to the steps of one object. Every type
// is an object, so a valid fragment always applies.
func (p *planner) collect(steps []*step, set ast.SelectionSet) []*step {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			if !p.included(s.Directives) {
				continue
			}
			i := slices.IndexFunc(steps, func(other *step) bool { return other.fields[0].Alias == s.Alias })
			if i < 0 {
				i, steps = len(steps), append(steps, &step{})
			}
			steps[i].fields = append(steps[i].fields, s)
		case *ast.InlineFragment:
			if p.included(s.Directives) {
				steps = p.collect(steps, s.SelectionSet)
			}
		case *ast.FragmentSpread:
			if p.included(s.Directives) {
				steps = p.collect(steps, s.Definition.SelectionSet)
			}
		}
	}
	return steps
}

func (p *planner) included(directives ast.DirectiveList) bool {
	for _, d := range directives {
		if condition, _, _ := valueOf(d.Arguments[0].Value, p.variables); typed[bool](condition) == (d.Name == "skip") {
			return false
		}
	}
	return true
}

// complete gives the steps their arguments and children, and returns them as graphql-go takes them.
func (p *planner) complete(steps []*step) (*gqlast.SelectionSet, *Error) {
	if len(steps) == 0 {
		return nil, nil
	}
	set := &gqlast.SelectionSet{Selections: make([]gqlast.Selection, len(steps))}
	for i, s := range steps {
		field := s.fields[0]
		s.name.Value, s.alias.Value, s.location.Start = field.Name, field.Alias, len(p.steps)
		s.executable = gqlast.Field{Name: &s.name, Alias: &s.alias, Loc: &s.location}
		p.steps, set.Selections[i], s.cost = append(p.steps, s), &s.executable, 1+p.costs[field.Definition]
		err := p.setArguments(s)
		for _, f := range s.fields {
			s.children = p.collect(s.children, f.SelectionSet)
		}
		if err == nil {
			s.executable.SelectionSet, err = p.complete(s.children)
		}
		if err != nil {
			return nil, err
		}
	}
	return set, nil
}

func (p *planner) setArguments(s *step) *Error {
	field := s.fields[0]
	for _, def := range field.Definition.Arguments {
		value, err := p.argument(def, field.Arguments.ForName(def.Name))
		if err != nil {
			return Errorf(BadInput, "%s(%s:): %v", field.Name, def.Name, err).at(field.Position)
		}
		if value == nil {
			continue
		}
		if s.args == nil {
			s.args = Args{}
		}
		s.args[def.Name] = value
		s.cost += len(typed[string](value)) / bytesPerCost
	}
	if first := s.args.Int("first"); first < 0 || first > MaxPage {
		return Errorf(BadInput, "%s(first:): found %d, want from 0 to %d", field.Name, first, MaxPage).at(field.Position)
	}
	if field.Name == "__type" { // graphql-go resolves it, and so reads the argument itself
		s.executable.Arguments = []*gqlast.Argument{{Name: &gqlast.Name{Value: "name"}, Value: &gqlast.StringValue{Value: s.args.String("name")}}}
	}
	return nil
}

// argument takes null for a number or a flag to mean its default, since neither has a use for null.
func (p *planner) argument(def *ast.ArgumentDefinition, written *ast.Argument) (value any, err error) {
	given := false
	if written != nil {
		value, given, err = valueOf(written.Value, p.variables)
	}
	if err == nil && (!given || value == nil && (def.Type.NamedType == "Int" || def.Type.NamedType == "Boolean")) {
		value, _, err = valueOf(def.DefaultValue, nil)
	}
	if err != nil {
		return nil, err
	}
	return coerce(p.schema, def.Type, value)
}

// estimate is what some steps cost if every page is full. A connection passes
// its page size down to its lists.
func estimate(steps []*step, page int) (cost float64) {
	for _, s := range steps {
		length := page
		if s.args.Has("first") {
			length = s.args.Int("first")
		} else if ids, isList := s.args["ids"].([]any); isList {
			length = len(ids)
		}
		switch {
		case s.fields[0].Definition.Type.Elem != nil:
			cost += float64(s.cost) + float64(length)*(1+estimate(s.children, assumedLength))
		case s.args.Has("first"):
			cost += float64(s.cost) + estimate(s.children, length)
		default:
			cost += float64(s.cost) + estimate(s.children, assumedLength)
		}
	}
	return cost
}
