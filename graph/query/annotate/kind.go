package annotate

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
)

// kind is what the choice of a sense needs to know of a concept.
type kind uint16

const (
	foreign kind = 1 << iota // see relevance.Foreign
	finding                  // a disorder, a sign or a symptom
	anatomy
	substance
	ungrouped  // its sources do not say what it is
	classified // it has a branch or a semantic type, and is no bare row of a table
	lone       // one source alone has it
	popular    // some source gives it a consumer's term
)

func kindOf(c *graph.Concept) kind {
	return setIf(relevance.Of(c) == relevance.Foreign, foreign) |
		setIf(slices.Contains(c.Groups, "DISO"), finding) | setIf(slices.Contains(c.Groups, "ANAT"), anatomy) |
		setIf(len(c.Groups) > 0 && c.Groups[0] == "CHEM", substance) | setIf(len(c.Groups) == 0, ungrouped) |
		setIf(len(c.Codes) == 1, lone) | setIf(len(c.Branches)+len(c.SemanticTypes) > 0, classified) |
		setIf(slices.ContainsFunc(c.Synonyms, func(a graph.Assertion) bool { return a.Register == graph.Consumer }), popular)
}

func setIf[Flags ~uint16](condition bool, flag Flags) Flags {
	if condition {
		return flag
	}
	return 0
}

func (k kind) is(some kind) bool { return k&some != 0 }

func (a *Annotator) kindOf(concept graph.ConceptNo) kind {
	for _, l := range a.overlay {
		if k, held := l.Index.kinds[concept]; held && !l.Lacks(concept) {
			return k
		}
	}
	return a.kinds[concept]
}

// admits reports whether a concept may be mentioned at all in this text.
func (s *scanner) admits(concept graph.ConceptNo) bool {
	return s.foreign || !s.kindOf(concept).is(foreign)
}

// dropForeign leaves out what a health text does not mean, unless a curator gave it the term, and marks the words of the rest.
func (s *scanner) dropForeign() {
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return !m.entry.is(chosenByHand) && !s.admits(m.entry.concept) })
	for i := range s.matches {
		if m := &s.matches[i]; m.fit == literal && !s.kindOf(m.entry.concept).is(foreign) {
			s.tokens[m.last].marks |= clinical
		}
	}
}
