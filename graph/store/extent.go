package store

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/index"
)

// extent is how much of an index is drawn: all of it where delta is nil, and
// otherwise what some decisions can have changed.
type extent struct {
	delta         *index.Delta
	candidateIDs  map[string]bool
	termsInReach  map[term]bool
	editsClusters bool
}

func (c *Change) extent() *extent {
	if !c.scoped() {
		return &extent{}
	}
	e := &extent{delta: c.Delta, candidateIDs: map[string]bool{}, termsInReach: map[term]bool{}}
	both := []*index.Index{c.Before, c.After}
	e.editsClusters = slices.ContainsFunc(c.After.Log()[len(c.Before.Log()):], func(d graph.Decision) bool {
		return d.ClusterEdit != nil || d.Undoes != 0 && c.After.Log()[d.Undoes-1].ClusterEdit != nil
	})
	for _, ix := range both {
		for candidate := range ix.Candidates() {
			_, moved := slices.BinarySearch(c.Delta.Concepts, candidate.Concept)
			if candidate.Decision != nil || candidate.HasConcept && moved || c.Delta.Regrouped && candidate.Kind == graph.KindMerge {
				e.candidateIDs[candidate.ID] = true
			}
		}
	}
	for _, ix := range both {
		e.terms(ix, func(t term, _ termUse) { e.termsInReach[t] = true })
	}
	return e
}

func (e *extent) conceptNumbers(ix *index.Index) iter.Seq[graph.ConceptNo] {
	if e.delta != nil {
		return slices.Values(e.delta.Concepts)
	}
	return func(yield func(graph.ConceptNo) bool) {
		for no := graph.ConceptNo(0); int(no) < ix.Vocabulary().Len() && yield(no); no++ {
		}
	}
}

func (e *extent) concepts(ix *index.Index) iter.Seq[*graph.Concept] {
	return func(yield func(*graph.Concept) bool) {
		for no := range e.conceptNumbers(ix) {
			if ix.Vocabulary().Has(no) && !yield(ix.Vocabulary().Concept(no)) {
				return
			}
		}
	}
}

func (e *extent) questions(ix *index.Index) iter.Seq[*index.Question] {
	all := ix.Questions()
	return func(yield func(*index.Question) bool) {
		if e.delta == nil {
			for i := 0; i < len(all) && yield(&all[i]); i++ {
			}
			return
		}
		for i := 0; i < len(e.delta.Questions) && yield(&all[e.delta.Questions[i]]); i++ {
		}
	}
}

func (e *extent) candidates(ix *index.Index) iter.Seq[index.Candidate] {
	return func(yield func(index.Candidate) bool) {
		for c := range ix.Candidates() {
			if (e.delta == nil || e.candidateIDs[c.ID]) && !yield(c) {
				return
			}
		}
	}
}

func (e *extent) clusterings(ix *index.Index) []*clustering.View {
	if e.delta != nil && !e.editsClusters {
		return nil
	}
	return ix.Clusterings()
}
