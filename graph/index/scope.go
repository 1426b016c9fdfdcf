package index

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/semtype"
)

// Scope keeps a query to some of one index's concepts. The zero Scope keeps all.
type Scope struct {
	keep func(graph.ConceptNo) bool
	// foreign says that a branch or group was named, so that even its animals and nations are meant.
	foreign bool
}

// ErrNoConcept is in the error for an id that nothing has.
var ErrNoConcept = errors.New("no concept has the id")

// Scope keeps the concepts that are at or below any of under, in any of groups,
// and in any of sources. An empty list asks for nothing. What is not loaded is
// refused, since leaving it out would change the scope unseen.
func (ix *Index) Scope(under, groups, sources []string) (Scope, error) {
	scope := Scope{foreign: len(under)+len(groups) > 0}
	for _, part := range []struct {
		names []string
		test  func([]string) (func(graph.ConceptNo) bool, error)
	}{{groups, ix.inGroups}, {under, ix.isUnder}, {sources, ix.inSources}} {
		if len(part.names) > 0 {
			keep, err := part.test(part.names)
			if err != nil {
				return Scope{}, err
			}
			scope = scope.and(keep)
		}
	}
	return scope, nil
}

// Within keeps, of the scope's concepts, those that have questions in a selection.
func (s Scope) Within(selection *Selection) Scope {
	return s.and(func(no graph.ConceptNo) bool { return selection.Count(no) > 0 })
}

// Intersect keeps what both scopes keep.
func (s Scope) Intersect(other Scope) Scope {
	s.foreign = s.foreign || other.foreign
	return s.and(other.has)
}

// Annotating returns the options under which an annotator keeps to the scope.
func (s Scope) Annotating() annotate.Options {
	return annotate.Options{Keep: s.keep, Foreign: s.foreign}
}

func (s Scope) has(no graph.ConceptNo) bool { return s.keep == nil || s.keep(no) }

func (s Scope) and(keep func(graph.ConceptNo) bool) Scope {
	return Scope{func(no graph.ConceptNo) bool { return s.has(no) && keep(no) }, s.foreign}
}

func (ix *Index) inGroups(names []string) (func(graph.ConceptNo) bool, error) {
	var wanted semtype.Set
	for _, name := range names {
		group, err := semtype.ParseGroup(name)
		if err != nil {
			return nil, err
		}
		wanted |= semtype.SetOf(group.ID)
	}
	return func(no graph.ConceptNo) bool { return ix.vocab.GroupSet(no)&wanted != 0 }, nil
}

// branches remembers which concepts are under the ids last asked for, since a
// search box asks for the same ones at every keystroke.
type branches = lru.Cache[string, []bool]

func newBranches() *branches {
	const remembered = 16
	cache, _ := lru.New[string, []bool](remembered) // fails only for a size below one
	return cache
}

func (ix *Index) isUnder(ids []string) (func(graph.ConceptNo) bool, error) {
	var tops []graph.ConceptNo
	for _, id := range ids {
		no, found := ix.vocab.Find(id)
		if !found {
			return nil, fmt.Errorf("%w %.100q", ErrNoConcept, id)
		}
		tops = append(tops, no)
	}
	tops = sortedSet(tops)
	key := fmt.Sprint(tops)
	under, known := ix.branches.Get(key)
	if !known {
		under = make([]bool, ix.vocab.Len())
		for _, top := range tops {
			for _, no := range append(ix.vocab.Descendants(top), top) {
				under[no] = true
			}
		}
		ix.branches.Add(key, under)
	}
	return func(no graph.ConceptNo) bool { return under[no] }, nil
}

func (ix *Index) inSources(names []string) (func(graph.ConceptNo) bool, error) {
	var loaded []string
	for _, source := range ix.Sources() {
		loaded = append(loaded, source.Name)
	}
	wanted := map[string]bool{}
	for _, name := range names {
		if !slices.Contains(loaded, name) {
			return nil, fmt.Errorf("found the source %.100q, want one of those loaded: %s", name, strings.Join(loaded, ", "))
		}
		wanted[name] = true
	}
	return func(no graph.ConceptNo) bool {
		return slices.ContainsFunc(ix.vocab.Assertions(no), func(a graph.Assertion) bool { return wanted[a.Source] })
	}, nil
}
