package review

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// checkNoCycle refuses an is-a edge that would make a concept a kind of itself.
func checkNoCycle(vocab *vocabulary.Vocabulary, child, parent graph.ConceptNo) error {
	switch {
	case child == parent:
		return invalid("%s cannot be a kind of itself", vocab.Concept(child).Name)
	case slices.Contains(vocab.Ancestors(parent), child):
		return invalid("%s cannot be a kind of %s, which is under it", vocab.Concept(child).Name, vocab.Concept(parent).Name)
	}
	return nil
}

// CheckCycles refuses decisions that have made one of some concepts a kind of
// itself, as a merge, an undo or several acts together can.
func CheckCycles(before, after *vocabulary.Vocabulary, concepts []graph.ConceptNo) error {
	inCycle := func(v *vocabulary.Vocabulary, no graph.ConceptNo) bool {
		return slices.ContainsFunc(v.Parents(no), func(parent graph.ConceptNo) bool { return slices.Contains(v.Ancestors(parent), no) })
	}
	for _, no := range concepts {
		if inCycle(after, no) && !inCycle(before, no) {
			return invalid("that would make %s a kind of itself: remove an is-a edge first", after.Concept(no).Name)
		}
	}
	return nil
}
