package index

import (
	"cmp"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/semtype"
)

// Facet is a concept that would narrow a selection, to Count questions.
type Facet struct {
	Concept graph.ConceptNo
	Count   int
}

func compareFacets(a, b Facet) int {
	if a.Count != b.Count {
		return b.Count - a.Count
	}
	return cmp.Compare(a.Concept, b.Concept)
}

// Facets returns the first concepts that narrow the selection, by count. They
// tag a selected question and, unless group is empty, are in that semantic group.
func (s *Selection) Facets(first int, group string) []Facet {
	top, total := best[Facet]{n: first, compare: compareFacets}, s.Total()
	for _, facet := range s.counts() {
		if facet.Count < total && top.admits(facet) && !s.ix.tooGeneral(facet.Concept) && s.ix.inGroup(facet.Concept, group) {
			top.offer(facet)
		}
	}
	return top.items
}

// counts returns every tag of the selected questions with its Count. The result must not be changed.
func (s *Selection) counts() []Facet {
	switch {
	case !s.all:
		return s.tally()
	case s.narrower:
		return s.ix.facetsOfAll().under
	default:
		return s.ix.facetsOfAll().tagged
	}
}

// placeTables hold, for each concept, its place in one tally's list, plus one. They are all zero between uses.
var placeTables = sync.Pool{New: func() any { return new([]int32) }}

func (s *Selection) tally() []Facet {
	table := placeTables.Get().(*[]int32)
	defer placeTables.Put(table)
	if len(*table) < s.ix.vocab.Len() {
		*table = make([]int32, s.ix.vocab.Len())
	}
	g, place := s.ix.tags, *table
	var facets []Facet
	for _, q := range s.questions {
		for _, tag := range g.tags.At(q) {
			if place[tag.Concept] == 0 {
				facets = append(facets, Facet{Concept: tag.Concept})
				place[tag.Concept] = int32(len(facets))
			}
			facets[place[tag.Concept]-1].Count++
		}
	}
	if s.narrower {
		s.countNarrower(facets, place)
	}
	for _, facet := range facets {
		place[facet.Concept] = 0
	}
	return facets
}

// countNarrower adds to each facet the questions that have only a narrower concept of it.
func (s *Selection) countNarrower(facets []Facet, place []int32) {
	g, lineages := s.ix.tags, &s.ix.listed.get().lineages
	// The places of the facets above facet i are above[ends[i]:ends[i+1]].
	above, ends := make([]int32, 0, len(facets)), make([]int32, 1, len(facets)+1)
	for _, facet := range facets {
		for _, ancestor := range lineages.At(facet.Concept)[1:] {
			if place[ancestor] != 0 {
				above = append(above, place[ancestor]-1)
			}
		}
		ends = append(ends, int32(len(above)))
	}
	counted := make([]QuestionNo, len(facets)) // the last question that each counted, plus one
	for _, q := range s.questions {
		tags := g.tags.At(q)
		for _, tag := range tags {
			counted[place[tag.Concept]-1] = q + 1
		}
		for _, tag := range tags {
			for _, i := range above[ends[place[tag.Concept]-1]:ends[place[tag.Concept]]] {
				if counted[i] != q+1 {
					counted[i] = q + 1
					facets[i].Count++
				}
			}
		}
	}
}

// allFacets are every tag's counts among all questions, highest first, without and with narrower concepts.
type allFacets struct{ tagged, under []Facet }

func (ix *Index) allFacets() (all allFacets) {
	for no := range graph.ConceptNo(ix.tags.tagged.Len()) {
		if questions := ix.tags.tagged.At(no); len(questions) > 0 {
			all.tagged, all.under = append(all.tagged, Facet{no, len(questions)}), append(all.under, Facet{no, ix.QuestionCount(no, true)})
		}
	}
	slices.SortFunc(all.tagged, compareFacets)
	slices.SortFunc(all.under, compareFacets)
	return all
}

// tooGeneral reports whether a concept is a heading and no subject: it covers
// many questions, and few of them name it.
func (ix *Index) tooGeneral(no graph.ConceptNo) bool {
	const manyQuestions, fewNameIt = 100, 50
	under := ix.QuestionCount(no, true)
	return under >= manyQuestions && under > fewNameIt*ix.QuestionCount(no, false)
}

// MostAsked returns the first concepts by the number of questions that they
// tag, of those for which keep is true.
func (ix *Index) MostAsked(first int, keep func(*graph.Concept) bool) []Facet {
	var kept []Facet
	for _, facet := range ix.facetsOfAll().tagged {
		if len(kept) == first {
			break
		}
		if keep(ix.vocab.Concept(facet.Concept)) {
			kept = append(kept, facet)
		}
	}
	return kept
}

func (ix *Index) inGroup(no graph.ConceptNo, group string) bool {
	return group == "" || ix.vocab.GroupSet(no)&semtype.SetOf(group) != 0
}
