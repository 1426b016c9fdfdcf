package index

// What an index of a few of the records needs in order to agree with that of them all.

import (
	"slices"

	"healthlex/graph"
)

// TaggingCodes are those of the concepts by which the tagger judges others.
func TaggingCodes() []string { return slices.Concat(modifierRoots, findingRoots) }

// TagsByAncestry reports whether a concept's ancestors can keep it from being a tag.
func (ix *Index) TagsByAncestry() bool {
	return len(newTagger(ix.vocab, ix.annotator, ix.rules).modifiers) > 0
}

// Among returns the index with its tags weighed as among a larger total of
// questions. Others counts, by concept id, those not in the index that affirm it.
func (ix *Index) Among(total int, others map[string]int) *Index {
	next, g := *ix, *ix.tags
	g.total, g.frequency, g.tags = total, slices.Clone(g.frequency), make([][]Tag, len(g.tags))
	for no, n := range g.frequency {
		if n > 0 {
			g.frequency[no] += int32(others[ix.vocab.ID(graph.ConceptNo(no))])
		}
	}
	g.chooseAll(ix.vocab)
	next.tags = &g
	return &next
}
