package graphql

import (
	"errors"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/semtype"
	"healthlex/graphql/engine"
	"healthlex/internal/language"
)

// The longest text that an argument may hold, in bytes.
const (
	maxPhraseBytes = graph.MaxTermBytes
	maxTextBytes   = 256 << 10
)

func (c call) text(limit int) (string, error) {
	text := c.String("text")
	if len(text) > limit {
		return "", engine.Errorf(engine.LimitExceeded, "the text has %d bytes, and the limit is %d", len(text), limit)
	}
	return text, nil
}

// lang returns the argument as an ISO 639-1 code, or "".
func (c call) lang() (string, error) {
	if c.String("lang") == "" {
		return "", nil
	}
	lang, err := language.Parse(c.String("lang"))
	if err != nil {
		return "", engine.Errorf(engine.BadInput, "%.200v", err)
	}
	return lang, nil
}

// group returns the argument as the id of a semantic group, or "".
func (c call) group() (string, error) {
	group, known := semtype.FindGroup(c.String("group"))
	if !known && c.String("group") != "" {
		ids := each(semtype.Groups(), func(g semtype.Group) string { return g.ID })
		return "", engine.Errorf(engine.BadInput, "found the group %.60q, want one of %s", c.String("group"), strings.Join(ids, ", "))
	}
	return group.ID, nil
}

// conceptScope reads the arguments under, groups and sources.
func (c call) conceptScope() (index.Scope, error) {
	scope, err := c.ix.Scope(c.Strings("under"), c.Strings("groups"), c.Strings("sources"))
	switch {
	case errors.Is(err, index.ErrNoConcept):
		return scope, engine.Errorf(engine.NotFound, "%v", err)
	case err != nil:
		return scope, engine.Errorf(engine.BadInput, "%.1000v", err)
	}
	return scope, nil
}

func (c call) conceptNo(id string) (graph.ConceptNo, error) {
	no, found := c.ix.Vocabulary().Find(id)
	if !found {
		return 0, engine.Errorf(engine.NotFound, "no concept has the id %.100q", id)
	}
	return no, nil
}

// conceptNos refuses an unknown id, since leaving it out would widen a selection unseen.
func (c call) conceptNos(name string) (concepts []graph.ConceptNo, err error) {
	for _, id := range c.Strings(name) {
		no, err := c.conceptNo(id)
		if err != nil {
			return nil, err
		}
		concepts = append(concepts, no)
	}
	return concepts, nil
}

// register returns the argument, which the schema has checked, or nil.
func (c call) register() *graph.Register { return parsed(c.enum("register"), graph.ParseRegister) }

// scope returns the argument, which the schema has checked. Null is exact.
func (c call) scope() graph.Scope {
	scope, _ := graph.ParseScope(c.enum("scope"))
	return scope
}

// parsed returns the value of an enum, or nil for null.
func parsed[T any](name string, parse func(string) (T, error)) *T {
	value, err := parse(name)
	if err != nil {
		return nil
	}
	return &value
}

// optionalConcept returns the concept that an argument names, or nil for null.
func (c call) optionalConcept(name string) (*graph.ConceptNo, error) {
	if !c.Has(name) {
		return nil, nil
	}
	no, err := c.conceptNo(c.String(name))
	return &no, err
}
