package vocabulary

import (
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
)

// link leads from a class to one that is not in its concept, although it cites
// that class or its CUI, or a mapping calls them equal.
type link struct {
	from, to classNo
	source   uint16
	// why is mapped, sharedCUI or citesAmongOthers.
	why evidence
}

func linkStart(l link) classNo { return l.from }
func linkEnd(l link) classNo   { return l.to }

// linkCitations links each class to the concepts that its CUIs and xrefs find.
func (v *Vocabulary) linkCitations(entries []entry, refused []link) {
	v.links = refused
	cite := v.citer(&v.links)
	for class := range classNo(len(entries)) {
		cite(class, &entries[class])
	}
	v.backLinks = slices.Clone(v.links)
	v.sortLinks()
}

// citer returns what appends the links of a class.
func (v *Vocabulary) citer(links *[]link) func(classNo, *entry) {
	const none = ^classNo(0)
	bearers := map[string]classNo{} // so that the many citers of one code do not each weigh the others
	cite := func(class classNo, code string, why evidence) {
		to, known := bearers[code]
		if !known {
			if to, known = v.bestClass(code, "", anyClaim); !known {
				to = none
			}
			bearers[code] = to
		}
		if to != none && v.conceptOf[to] != v.conceptOf[class] {
			*links = append(*links, link{class, to, v.sourceOf[class], why})
		}
	}
	return func(class classNo, e *entry) {
		for _, cui := range e.CUIs {
			if cui != v.cuiOfClass(class) {
				cite(class, cui, sharedCUI)
			}
		}
		for _, x := range e.Xrefs {
			if isGlobal(x.Code) {
				cite(class, x.Code, citesAmongOthers)
			}
		}
	}
}

func (v *Vocabulary) sortLinks() {
	slices.SortStableFunc(v.links, func(a, b link) int { return cmp.Compare(a.from, b.from) })
	slices.SortStableFunc(v.backLinks, func(a, b link) int { return cmp.Compare(a.to, b.to) })
}

// run returns the items of a sorted list that belong to a class.
func run[T any](sorted []T, class classNo, of func(T) classNo) []T {
	start, _ := slices.BinarySearchFunc(sorted, class, func(item T, c classNo) int { return cmp.Compare(of(item), c) })
	end := start
	for end < len(sorted) && of(sorted[end]) == class {
		end++
	}
	return sorted[start:end]
}

// MapsTo returns the edges to the concepts that a concept cites, by a CUI, an
// xref or a mapping, and is not one with.
func (v *Vocabulary) MapsTo(no graph.ConceptNo) []Edge {
	var edges []Edge
	var listed set[Edge]
	for _, class := range v.classesOf(no) {
		for _, l := range run(v.links, class, linkStart) {
			if edge := (Edge{v.conceptOfClass(l.to), v.sources[l.source].Name}); edge.To != no && v.Has(edge.To) && listed.add(edge) {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// MapsWith returns, by number, the concepts at the other end of a concept's MapsTo edges, whichever way they lead.
func (v *Vocabulary) MapsWith(no graph.ConceptNo) []graph.ConceptNo {
	var others []graph.ConceptNo
	for _, class := range v.classesOf(no) {
		for _, l := range run(v.links, class, linkStart) {
			others = append(others, v.conceptOfClass(l.to))
		}
		for _, l := range run(v.backLinks, class, linkEnd) {
			others = append(others, v.conceptOfClass(l.from))
		}
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(other graph.ConceptNo) bool { return other == no || !v.Has(other) })
}

// Mapped yields both ends of every MapsTo edge. A pair may come more than once.
func (v *Vocabulary) Mapped() iter.Seq2[graph.ConceptNo, graph.ConceptNo] {
	return func(yield func(graph.ConceptNo, graph.ConceptNo) bool) {
		for _, l := range v.links {
			if from, to := v.conceptOfClass(l.from), v.conceptOfClass(l.to); from != to && v.Has(from) && v.Has(to) && !yield(from, to) {
				return
			}
		}
	}
}
