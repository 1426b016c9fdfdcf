package annotate

import (
	"slices"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// hierarchy holds each concept's parents, by number.
type hierarchy struct {
	parents packed.Lists[graph.ConceptNo]
}

type edge struct{ child, parent graph.ConceptNo }

func newHierarchy(edges []edge) hierarchy {
	concepts := 0
	for _, e := range edges {
		concepts = max(concepts, int(e.child)+1)
	}
	return hierarchy{packed.Group(concepts, func(add func(uint32, graph.ConceptNo)) {
		for _, e := range edges {
			add(uint32(e.child), e.parent)
		}
	})}
}

func (h *hierarchy) parentsOf(concept graph.ConceptNo) []graph.ConceptNo {
	return h.parents.At(uint32(concept))
}

// lineage returns a concept and its ancestors.
func (h *hierarchy) lineage(concept graph.ConceptNo) map[graph.ConceptNo]bool {
	seen := map[graph.ConceptNo]bool{concept: true}
	for queue := []graph.ConceptNo{concept}; len(queue) > 0; queue = queue[1:] {
		for _, parent := range h.parentsOf(queue[0]) {
			if !seen[parent] {
				seen[parent], queue = true, append(queue, parent)
			}
		}
	}
	return seen
}

// denies reports whether one tree holds both concepts, and the first is no kind of the second in it.
func (h *hierarchy) denies(concept, kind graph.ConceptNo) bool {
	above := h.lineage(concept)
	if above[kind] {
		return false
	}
	for ancestor := range h.lineage(kind) {
		if above[ancestor] {
			return true
		}
	}
	return false
}

// dropFalseHeads drops the last word of a term as a nested mention where the
// hierarchy says that it has another sense there: hay fever is no fever.
func (s *scanner) dropFalseHeads() {
	for i := range s.matches {
		head := &s.matches[i]
		if head.first != head.last {
			continue
		}
		for j := i - 1; j >= 0 && s.matches[j].first > head.first-maxBagTokens; j-- {
			if term := &s.matches[j]; term.last == head.last && term.first < head.first && !term.interrupted {
				if head.dropped = s.hierarchy.denies(term.entry.concept, head.entry.concept); !head.dropped {
					break
				}
			}
		}
	}
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return m.dropped })
}
