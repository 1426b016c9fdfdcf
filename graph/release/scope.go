package release

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/semtype"
)

// Scope keeps the concepts at or below any of Under that are in any of Groups. An empty list asks for nothing.
type Scope struct {
	Under, Groups []string
}

// IsWhole reports whether the scope asks for nothing.
func (s Scope) IsWhole() bool { return len(s.Under)+len(s.Groups) == 0 }

// In returns the test for the concepts of some vocabularies. It refuses an id that finds no concept in any of them.
func (s Scope) In(vocabularies ...*Vocabulary) (func(*Concept) bool, error) {
	var groups semtype.Set
	for _, name := range s.Groups {
		group, err := semtype.ParseGroup(name)
		if err != nil {
			return nil, refuse("%v", err)
		}
		groups |= semtype.SetOf(group.ID)
	}
	tops, found := map[string]bool{}, map[string]bool{}
	for _, v := range vocabularies {
		for asked, id := range v.find(s.Under) {
			tops[id], found[asked] = true, true
		}
	}
	for _, id := range s.Under {
		if !found[id] {
			return nil, missing("no concept has the id %.100q: look it up with `search`", id)
		}
	}
	return func(c *Concept) bool {
		return (groups == 0 || groups&semtype.SetOf(c.Groups...) != 0) &&
			(len(tops) == 0 || tops[c.ID] || slices.ContainsFunc(c.Ancestors, func(id string) bool { return tops[id] }))
	}, nil
}

// How well a code names a concept, the best last.
const (
	byCitation = iota + 1
	byAlias
	byClass
	byID
)

// find gives the id of the concept that each code names best, in any usual
// spelling. Where two merely cite a code, it names neither.
func (v *Vocabulary) find(codes []string) map[string]string {
	if len(codes) == 0 {
		return nil
	}
	askedAs := map[string][]string{}
	for _, code := range codes {
		for _, spelling := range append(notation.Prefixed(code), notation.Code(strings.TrimSpace(code))) {
			askedAs[graph.Key(spelling)] = append(askedAs[graph.Key(spelling)], code)
		}
	}
	ids, ranks := map[string]string{}, map[string]int{}
	for i := range v.Concepts {
		c := &v.Concepts[i]
		offer := func(rank int, own ...string) {
			for _, code := range own {
				for _, asked := range askedAs[graph.Key(code)] {
					if rank > ranks[asked] {
						ids[asked], ranks[asked] = c.ID, rank
					} else if rank == byCitation && ranks[asked] == byCitation && ids[asked] != c.ID {
						delete(ids, asked)
					}
				}
			}
		}
		offer(byID, c.ID)
		for _, class := range c.Classes {
			offer(byClass, class.Code)
		}
		offer(byAlias, c.Aliases...)
		offer(byCitation, c.Cited...)
		for _, m := range c.Mappings {
			switch m.Relation {
			case graph.ExactMatch:
				offer(byAlias, m.Code)
			case graph.Cited:
				offer(byCitation, m.Code)
			}
		}
	}
	return ids
}
