package expertise

import (
	"healthlex/graph"
	"healthlex/graph/query/meaning"
)

// Query is a question that is to be routed. Any of its parts may be empty.
type Query struct {
	Text     string
	Concepts []graph.ConceptNo
	// Probe is the text among the vectors of questions, as Tags numbers them.
	Probe *meaning.Probe
}

const (
	// conceptLikeness is what it adds to the cosine of a thread's words to be about all the concepts of the text.
	conceptLikeness = 0.5
	// Without vectors, a thread on the subject has wordsShare of the best one's likeness.
	wordsShare = 0.25

	// With vectors, a thread's likeness is its cosine and wordsWeight of the above.
	wordsWeight = 0.3
	// The best must reach subjectLikeness. Others may trail it by behind, down to leastLikeness.
	subjectLikeness = 0.42
	behind          = 0.3
	leastLikeness   = 0.3
	// Cosines are worked out for the nearestThreads, and for those whose words and concepts reach slightOverlap.
	nearestThreads = 300
	slightOverlap  = 0.1
)

// onSubject returns how like the text each thread is, from 0 to about 1. It leaves
// out those on another subject, and so all where the best has only a chance likeness.
func (x *Index) onSubject(q Query) map[int32]float64 {
	shared := x.words().match(q.Text, len(x.threads))
	concepts := distinct(q.Concepts)
	for _, concept := range concepts {
		for no, relevance := range x.threadsUnder(concept) {
			shared[no] = overlap{shared[no].cosine + conceptLikeness*relevance/float64(len(concepts)), true}
		}
	}
	near := map[int32]bool{}
	isThread := func(question uint32) bool { _, found := x.threadNo[question]; return found }
	for _, n := range q.Probe.Nearest(nearestThreads, isThread) {
		no := x.threadNo[n.Item]
		if near[no] = true; shared[no].cosine == 0 {
			shared[no] = overlap{}
		}
	}
	meant, worded := map[int32]float64{}, map[int32]float64{}
	var bestMeant, bestWorded float64
	telling := false
	for no, o := range shared {
		if q.Probe != nil && !near[no] && o.cosine < slightOverlap {
			continue
		}
		if l := q.Probe.Likeness(x.threads[no].number); l.Known() {
			meant[no] = l.Cosine + wordsWeight*o.cosine
			bestMeant = max(bestMeant, meant[no])
		} else {
			worded[no], bestWorded, telling = o.cosine, max(bestWorded, o.cosine), telling || o.telling
		}
	}
	likeness := map[int32]float64{}
	for no, amount := range meant {
		if bestMeant >= subjectLikeness && amount > max(leastLikeness, bestMeant-behind) {
			likeness[no] = amount - leastLikeness
		}
	}
	for no, amount := range worded {
		if telling && amount >= wordsShare*bestWorded {
			likeness[no] = amount
		}
	}
	return likeness
}
