package index

// The log as curators read it: by act, by concept, and with what has been undone.

import (
	"slices"
	"sync"
	"time"

	"healthlex/graph"
)

type history struct {
	undoneBy map[int]int
	// promotions holds the Seq of the one that stands, by the cluster's id.
	promotions map[string]int
	// byConcept lists each Seq in order.
	byConcept func() map[graph.ConceptNo][]int
}

func (ix *Index) indexHistory() *history {
	h := &history{undoneBy: graph.UndoneBy(ix.log), promotions: map[string]int{}, byConcept: sync.OnceValue(ix.decisionsByConcept)}
	for i := range ix.log {
		if d := &ix.log[i]; d.Promotes != "" && h.undoneBy[d.Seq] == 0 {
			h.promotions[d.Promotes] = d.Seq
		}
	}
	return h
}

func (ix *Index) decisionsByConcept() map[graph.ConceptNo][]int {
	byConcept := map[graph.ConceptNo][]int{}
	for i := range ix.log {
		origin, _ := graph.Origin(ix.log, &ix.log[i])
		for _, no := range ix.ConceptsOf(origin) {
			byConcept[no] = append(byConcept[no], i+1)
		}
	}
	return byConcept
}

// ConceptsOf returns the concepts that a decision edits, relates or judges a candidate for, as far as they exist.
func (ix *Index) ConceptsOf(d *graph.Decision) (concepts []graph.ConceptNo) {
	for _, edit := range d.Edits {
		for _, ref := range []graph.Ref{edit.Concept, edit.Other} {
			if no, found := ix.vocab.Follow(ref); found {
				concepts = append(concepts, no)
			}
		}
	}
	if d.Review != nil && len(d.Edits) == 0 {
		rejected := Candidate{Candidate: &d.Review.Candidate}
		if rejected.place(ix.vocab); rejected.HasConcept {
			concepts = append(concepts, rejected.Concept)
		}
	}
	return sortedSet(concepts)
}

// Decision returns the one with a Seq, or nil.
func (ix *Index) Decision(seq int) *graph.Decision {
	if seq < 1 || seq > len(ix.log) {
		return nil
	}
	return &ix.log[seq-1]
}

// UndoneBy returns the decision that has taken one back, or nil.
func (ix *Index) UndoneBy(d *graph.Decision) *graph.Decision {
	return ix.Decision(ix.history().undoneBy[d.Seq])
}

// Promotion returns the one of a cluster that stands, or nil.
func (ix *Index) Promotion(cluster string) *graph.Decision {
	return ix.Decision(ix.history().promotions[cluster])
}

// ActOf returns, in order, all the decisions that were made together with one.
func (ix *Index) ActOf(d *graph.Decision) []graph.Decision {
	first := d.ActSeq()
	n, _ := slices.BinarySearchFunc(ix.log[first:], first+1, func(later graph.Decision, next int) int { return later.ActSeq() - next })
	return ix.log[first-1 : first+n]
}

// Judged returns the candidate that a decision is a verdict on, as it stands now.
func (ix *Index) Judged(d *graph.Decision) (Candidate, bool) {
	if d.Review == nil {
		return Candidate{}, false
	}
	reviewed := &d.Review.Candidate
	if reviewed.Kind == graph.KindMerge {
		reviewed = recoded(*reviewed, ix.baseVocab)
	}
	return ix.Candidate(candidateID(reviewed))
}

// LogFilter selects decisions. A zero field selects all.
type LogFilter struct {
	Curator string
	Concept *graph.ConceptNo
	// Since is inclusive, and Before is not.
	Since, Before time.Time
}

// Decisions returns the Seq of each that a filter selects, in order.
func (ix *Index) Decisions(f LogFilter) (selected []int) {
	consider := func(seq int) {
		d := &ix.log[seq-1]
		if (f.Curator == "" || d.Curator == f.Curator) && !d.At.Before(f.Since) && (f.Before.IsZero() || d.At.Before(f.Before)) {
			selected = append(selected, seq)
		}
	}
	if f.Concept != nil {
		for _, seq := range ix.history().byConcept()[*f.Concept] {
			consider(seq)
		}
		return selected
	}
	for i := range ix.log {
		consider(i + 1)
	}
	return selected
}

// Curators returns the names in the log, in order.
func (ix *Index) Curators() []string {
	names := make([]string, len(ix.log))
	for i := range ix.log {
		names[i] = ix.log[i].Curator
	}
	return sortedSet(names)
}
