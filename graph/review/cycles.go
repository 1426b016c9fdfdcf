package review

import (
	"iter"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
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
	for no := range newCycles(before, after, concepts) {
		var culprits []string
		for _, d := range closing(after, added, no) {
			culprits = append(culprits, d.Summary)
		}
		if len(added) > 1 && len(culprits) > 0 {
			return invalid("%s would be a kind of itself: leave out one of these: %s", after.Concept(no).Name, strings.Join(culprits, "; "))
		}
		return invalid("that would make %s a kind of itself: remove an is-a edge first", after.Concept(no).Name)
	}
	return nil
}

// newCycles yields those of some concepts that have become kinds of themselves.
func newCycles(before, after *vocabulary.Vocabulary, concepts []graph.ConceptNo) iter.Seq[graph.ConceptNo] {
	inCycle := func(v *vocabulary.Vocabulary, no graph.ConceptNo) bool {
		return slices.ContainsFunc(v.Parents(no), func(parent graph.ConceptNo) bool { return slices.Contains(v.Ancestors(parent), no) })
	}
	return func(yield func(graph.ConceptNo) bool) {
		for _, no := range concepts {
			if inCycle(after, no) && !inCycle(before, no) && !yield(no) {
				return
			}
		}
	}
}

func relates(e graph.Edit) bool { return e.Op == graph.Merge || e.Op == graph.AddParent }

// closing returns the decisions that lie on a concept's cycle.
func closing(after *vocabulary.Vocabulary, added []graph.Decision, no graph.ConceptNo) (culprits []*graph.Decision) {
	above := after.Ancestors(no)
	onCycle := func(ref graph.Ref) bool {
		other, found := after.Follow(ref)
		return found && (other == no || slices.Contains(above, other) && slices.Contains(after.Ancestors(other), no))
	}
	for i := range added {
		if slices.ContainsFunc(added[i].Edits, func(e graph.Edit) bool { return relates(e) && onCycle(e.Concept) && onCycle(e.Other) }) {
			culprits = append(culprits, &added[i])
		}
	}
	return culprits
}

// cyclic gives, for each of some new verdicts that would together close a cycle, the name of a concept on it.
func cyclic(ix *index.Index, verdicts []graph.Decision) map[*graph.Review]string {
	if !slices.ContainsFunc(verdicts, func(d graph.Decision) bool { return slices.ContainsFunc(d.Edits, relates) }) {
		return nil
	}
	found, after := map[*graph.Review]string{}, ix.Vocabulary().Curate(append(graph.Standing(ix.Log()), verdicts...))
	for no := range newCycles(ix.Vocabulary(), after, after.Touched()) {
		for _, d := range closing(after, verdicts, no) {
			found[d.Review] = after.Concept(no).Name
		}
	}
	return found
}
