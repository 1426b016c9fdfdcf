package vocabulary

import (
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
)

// link joins two classes that cite one CUI, or that a mapping calls equal, and
// that are not one concept.
type link struct {
	from, to classNo
	source   uint16
}

// linkSharedCUIs links each class to the concepts that its CUIs find.
func (v *Vocabulary) linkSharedCUIs(entries []entry, refused []link) {
	v.links = refused
	for i := range entries {
		class, own := classNo(i), v.cuiOfClass(classNo(i))
		for _, cui := range entries[i].CUIs {
			if cui == own {
				continue
			}
			if to, _ := v.bestClass(cui, "", anyClaim); v.conceptOf[to] != v.conceptOf[class] {
				v.links = append(v.links, link{class, to, entries[i].source})
			}
		}
	}
	slices.SortStableFunc(v.links, func(a, b link) int { return cmp.Compare(a.from, b.from) })
}

// MapsTo returns the edges to the concepts that a concept shares a CUI or a
// mapping with, and no more than that.
func (v *Vocabulary) MapsTo(no graph.ConceptNo) []Edge {
	var edges []Edge
	for _, class := range v.classesOf(no) {
		i, _ := slices.BinarySearchFunc(v.links, class, func(l link, c classNo) int { return cmp.Compare(l.from, c) })
		for ; i < len(v.links) && v.links[i].from == class; i++ {
			edge := Edge{v.conceptOfClass(v.links[i].to), v.sources[v.links[i].source].Name}
			if edge.To != no && !slices.Contains(edges, edge) {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// Mapped yields both ends of every MapsTo edge. A pair may come more than once.
func (v *Vocabulary) Mapped() iter.Seq2[graph.ConceptNo, graph.ConceptNo] {
	return func(yield func(graph.ConceptNo, graph.ConceptNo) bool) {
		for _, l := range v.links {
			if from, to := v.conceptOfClass(l.from), v.conceptOfClass(l.to); from != to && !yield(from, to) {
				return
			}
		}
	}
}
