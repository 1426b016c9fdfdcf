package annotate

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/terms"
)

// overlaid is one layer of an overlay.
type overlaid struct {
	layer
	kinds map[graph.ConceptNo]kind
}

// With returns the annotator that New built, but with the terms of an overlay. Spelling
// is still corrected towards the words that New saw, and context is weighed by what New saw.
func (a *Annotator) With(overlay terms.Overlay) *Annotator {
	return &Annotator{base: a.base, unchanged: overlay.Base(), overlay: terms.Segments(overlay, func(changed []*graph.Concept) *overlaid {
		builder, kinds := newBuilder(phraseCacheBits), make(map[graph.ConceptNo]kind, len(changed))
		for _, concept := range changed {
			builder.add(concept)
			kinds[concept.No] = kindOf(concept)
		}
		return &overlaid{builder.layer(), kinds}
	})}
}

// WeighsAlike reports whether two annotators of one base know the same of a concept, its terms apart.
// Only the texts that have a term which came, went or changed can then be annotated differently for its sake.
func (a *Annotator) WeighsAlike(other *Annotator, concept graph.ConceptNo) bool {
	return int(concept) < len(a.kinds) && a.kindOf(concept) == other.kindOf(concept)
}

func (a *Annotator) overlayMayHold(key uint64) bool {
	for i := range a.overlay {
		if a.overlay[i].Index.filter.mayHold(key) {
			return true
		}
	}
	return false
}

// withOverlaid adds the overlay's entries under a key to the base's, and keeps all in order of concept.
func (a *Annotator) withOverlaid(entries []entry, key uint64) []entry {
	own := len(entries)
	for i := range a.overlay {
		l := &a.overlay[i]
		for packed := range l.Index.entries.under(key) {
			if e := packed.unpack(); !l.Lacks(e.concept) {
				entries = append(entries, e)
			}
		}
	}
	if len(entries) > own {
		slices.SortStableFunc(entries, func(x, y entry) int { return cmp.Compare(x.concept, y.concept) })
	}
	return entries
}
