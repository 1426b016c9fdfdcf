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
	// Where some threads are about the text's concepts, another needs untaggedCosine, or without a vector a telling overlap.
	untaggedCosine = 0.5
	// Cosines are worked out for the nearestThreads, and for those whose words and concepts reach slightOverlap.
	nearestThreads = 300
	slightOverlap  = 0.1
)

// onSubject returns how like the text each thread is, from 0 to about 1. It leaves
// out those on another subject, and so all where the best has only a chance likeness.
func (x *Index) onSubject(q Query) map[int32]float64 {
	shared, tagged := x.overlaps(q)
	near := x.nearThreads(q.Probe)
	for no := range near {
		if _, found := shared[no]; !found {
			shared[no] = overlap{}
		}
	}
	meant, worded := map[int32]float64{}, map[int32]float64{}
	var bestMeant, bestWorded float64
	telling := false
	for no, o := range shared {
		if q.Probe != nil && !near[no] && o.cosine < slightOverlap || len(x.threads.at(no).helpers) == 0 {
			continue
		}
		switch l, about := q.Probe.Likeness(x.threads.at(no).number), len(tagged) == 0 || tagged[no]; {
		case l.Known() && (about || l.Cosine >= untaggedCosine):
			meant[no] = l.Cosine + wordsWeight*o.cosine
			bestMeant = max(bestMeant, meant[no])
		case !l.Known() && (about || o.telling):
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

// overlaps returns what threads share with the text in words and concepts, and which are about one of its concepts.
func (x *Index) overlaps(q Query) (shared map[int32]overlap, tagged map[int32]bool) {
	shared, tagged = x.match(q.Text), map[int32]bool{}
	concepts := distinct(q.Concepts)
	for _, concept := range concepts {
		for no, relevance := range x.threadsUnder(concept) {
			shared[no], tagged[no] = overlap{shared[no].cosine + conceptLikeness*relevance/float64(len(concepts)), true}, true
		}
	}
	return shared, tagged
}

func (x *Index) nearThreads(probe *meaning.Probe) map[int32]bool {
	near := map[int32]bool{}
	isThread := func(question uint32) bool { _, found := x.threads.find(question); return found }
	for _, n := range probe.Nearest(nearestThreads, isThread) {
		no, _ := x.threads.find(n.Item)
		near[no] = true
	}
	return near
}
