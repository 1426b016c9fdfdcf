package index

import (
	"slices"
	"sync/atomic"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

// ledger is the log of decisions with what is looked up in it. A decision is added in time that does not grow with the log.
type ledger struct {
	log []graph.Decision
	// filled is how much of the log's array some ledger has taken. Only the first to go on from there may use the rest.
	filled *atomic.Int64
	// undos lists those of each Seq, and promotions those of each cluster, whether or not they stand.
	undos        persistent.Map[int, []int]
	promotions   persistent.Map[string, []int]
	clusterEdits []int
	// The rest counts only what stands.
	edits, terms int
	verdicts     verdictCounts
}

// A turn is what some new decisions do to those that stand.
type turn struct {
	// added are new and stand, undone stood and no longer do, and redone are old and stand again.
	added, undone, redone []*graph.Decision
}

func (t turn) all() []*graph.Decision { return slices.Concat(t.added, t.undone, t.redone) }

func (l *ledger) with(decisions []graph.Decision) (next *ledger, t turn) {
	next = new(*l)
	if l.filled == nil || !l.filled.CompareAndSwap(int64(len(l.log)), int64(len(l.log)+len(decisions))) {
		next.log, next.filled = slices.Clip(l.log), &atomic.Int64{}
		next.filled.Store(int64(len(l.log) + len(decisions)))
	}
	next.log, next.clusterEdits = append(next.log, decisions...), slices.Clip(l.clusterEdits)
	var origins []int
	for i := len(l.log); i < len(next.log); i++ {
		d := &next.log[i]
		switch {
		case d.Undoes != 0:
			persistent.Append(&next.undos, d.Undoes, d.Seq)
		case d.Promotes != "":
			persistent.Append(&next.promotions, d.Promotes, d.Seq)
		}
		if d.ClusterEdit != nil {
			next.clusterEdits = append(next.clusterEdits, d.Seq)
		}
		origin, _ := graph.Origin(next.log, d)
		origins = append(origins, origin.Seq)
	}
	for _, seq := range sortedSet(origins) {
		d, isNew := &next.log[seq-1], seq > len(l.log)
		switch stood, stands := !isNew && l.stands(seq), next.stands(seq); {
		case stands && isNew:
			t.added = append(t.added, d)
			next.count(d, +1)
		case stands && !stood:
			t.redone = append(t.redone, d)
			next.count(d, +1)
		case stood && !stands:
			t.undone = append(t.undone, d)
			next.count(d, -1)
		}
	}
	return next, t
}

func (l *ledger) count(d *graph.Decision, by int) {
	for _, edit := range d.Edits {
		if l.edits += by; edit.Op.AddsTerm() {
			l.terms += by
		}
	}
	if d.Review != nil {
		l.verdicts.count(d.Review, by)
	}
}

// undoneBy returns the Seq of the undo that has taken a decision back, or zero.
func (l *ledger) undoneBy(seq int) int {
	for _, undo := range l.undos.Get(seq) {
		if l.stands(undo) {
			return undo
		}
	}
	return 0
}

func (l *ledger) stands(seq int) bool { return l.undoneBy(seq) == 0 }

// curatorsSource lists the curators as a source, once an edit of theirs stands.
func (l *ledger) curatorsSource() (source graph.SourceState, edited bool) {
	return graph.SourceState{
		Source: graph.Source{Name: graph.Curators, Title: "Curators' decisions"}, Counts: graph.Counts{Terms: l.terms}, Complete: true,
	}, l.edits > 0
}
