package review

import (
	"slices"
	"strings"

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

// checkCycles refuses decisions that have made one of some concepts a kind of itself, as a merge,
// an undo or several acts together can. It names those among the added decisions that did so.
func checkCycles(before, after *vocabulary.Vocabulary, concepts []graph.ConceptNo, added []graph.Decision) error {
	inCycle := func(v *vocabulary.Vocabulary, no graph.ConceptNo) bool {
		return slices.ContainsFunc(v.Parents(no), func(parent graph.ConceptNo) bool { return slices.Contains(v.Ancestors(parent), no) })
	}
	for _, no := range concepts {
		if !inCycle(after, no) || inCycle(before, no) {
			continue
		}
		if culprits := closing(after, added, no); len(added) > 1 && len(culprits) > 0 {
			return invalid("%s would be a kind of itself: leave out one of these: %s", after.Concept(no).Name, strings.Join(culprits, "; "))
		}
		return invalid("that would make %s a kind of itself: remove an is-a edge first", after.Concept(no).Name)
	}
	return nil
}

// closing returns the summaries of the decisions that lie on a concept's cycle.
func closing(after *vocabulary.Vocabulary, added []graph.Decision, no graph.ConceptNo) []string {
	above := after.Ancestors(no)
	onCycle := func(ref graph.Ref) bool {
		other, found := after.Follow(ref)
		return found && (other == no || slices.Contains(above, other) && slices.Contains(after.Ancestors(other), no))
	}
	var summaries []string
	for _, d := range added {
		if slices.ContainsFunc(d.Edits, func(e graph.Edit) bool {
			return (e.Op == graph.Merge || e.Op == graph.AddParent) && onCycle(e.Concept) && onCycle(e.Other)
		}) {
			summaries = append(summaries, d.Summary)
		}
	}
	return summaries
}
