package index

// The log as curators read it: by act, by concept, and with what has been undone.

import (
	"reflect"
	"slices"
	"time"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

// history lists, for each concept, the Seq of each decision about it in order.
type history = persistent.Map[graph.ConceptNo, []int]

// withHistory adds the decisions that follow the first so many.
func (ix *Index) withHistory(h history, known int) *history {
	added := map[graph.ConceptNo][]int{}
	for i := known; i < len(ix.log); i++ {
		origin, _ := graph.Origin(ix.log, &ix.log[i])
		for _, no := range ix.ConceptsOf(origin) {
			added[no] = append(added[no], i+1)
		}
	}
	for no, seqs := range added {
		persistent.Append(&h, no, seqs...)
	}
	return &h
}

// followLog sets the parts that follow from the log and the vocabulary.
func (ix *Index) followLog(before *Index, s step) {
	if ix.ledger == before.ledger && ix.sourced == before.sourced {
		return
	}
	known := len(before.log)
	ix.history = newLazy(func() *history { return ix.withHistory(history{}, 0) })
	if s.amended {
		ix.history = before.history.then(func(h *history) *history { return ix.withHistory(*h, known) }, ix.history.make)
	}
	ix.reviews = before.reviews.then(
		func(r *reviews) *reviews { return r.with(ix.log[known:], ix.baseVocab) },
		func() *reviews { return reviews{}.with(ix.log, ix.baseVocab) })
	ix.deriveMined()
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
	return ix.Decision(ix.undoneBy(d.Seq))
}

// Promotion returns the one of a cluster that stands, or nil.
func (ix *Index) Promotion(cluster string) *graph.Decision {
	for _, seq := range slices.Backward(ix.promotions.Get(cluster)) {
		if ix.stands(seq) {
			return ix.Decision(seq)
		}
	}
	return nil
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
		for _, seq := range ix.history.get().Get(*f.Concept) {
			consider(seq)
		}
		return selected
	}
	for i := range ix.log {
		consider(i + 1)
	}
	return selected
}

// Lost returns the standing decisions whose concept, term or cluster is not loaded.
func (ix *Index) Lost() (lost []graph.Decision) {
	seqs := slices.Clone(ix.vocab.Lost())
	for _, seq := range ix.clusterEdits {
		edit := ix.Decision(seq).ClusterEdit
		if view, mined := ix.Clustering(edit.Clustering); ix.stands(seq) &&
			(!mined || slices.ContainsFunc(view.Orphans(), func(e graph.ClusterEdit) bool { return reflect.DeepEqual(e, *edit) })) {
			seqs = append(seqs, seq)
		}
	}
	for _, seq := range sortedSet(seqs) {
		lost = append(lost, *ix.Decision(seq))
	}
	return lost
}

// Curators returns the names in the log, in order.
func (ix *Index) Curators() []string {
	names := make([]string, len(ix.log))
	for i := range ix.log {
		names[i] = ix.log[i].Curator
	}
	return sortedSet(names)
}
