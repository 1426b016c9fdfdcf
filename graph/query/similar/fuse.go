package similar

import (
	"math"
	"sort"

	"healthlex/graph/query/meaning"
)

// The encoder is trusted where people wrote the questions. Those that a source
// files under topics come from templates, which look alike to it whatever the
// topic, so among them words decide. A query lies between the two by its neighbours.
const (
	// A doc's evidence is multiplied by e for each 1/steepness of cosine over neutralCosine.
	freeSteepness  = 80
	filedSteepness = 2.5
	neutralCosine  = 0.5
	// wordless is the evidence that a doc has for its vector alone.
	wordless = 4
	// The first judgedNeighbours tell the query's kind. Free ones lose hubShare of their crowding.
	judgedNeighbours = 20
	hubShare         = 0.5
)

// A fusion joins the evidence of words with the encoder's, for one query.
type fusion struct {
	steepness float64
	// hubs is what the nearest docs lose of their cosine, counted from what the others do.
	hubs map[uint32]float64
}

func (x *Index) newFusion(probe *meaning.Probe, neighbours []meaning.Neighbour) fusion {
	crowd, judged := neighbours[:min(len(neighbours), leastShortlist)], neighbours[:min(len(neighbours), judgedNeighbours)]
	var free, usual float64
	for _, n := range judged {
		if !x.inSeries(n.Item) {
			free += 1 / float64(len(judged))
		}
	}
	f := fusion{filedSteepness * math.Pow(freeSteepness/filedSteepness, free*free), map[uint32]float64{}}
	if free == 0 || len(crowd) < leastShortlist { // among a few docs, a crowd is just the docs on one subject
		return f
	}
	for _, n := range judged {
		f.hubs[n.Item] = hubShare * free * free * probe.Crowding(n.Item, crowd)
		usual += f.hubs[n.Item] / float64(len(judged))
	}
	for no := range f.hubs {
		f.hubs[no] -= usual
	}
	return f
}

// inSeries reports whether a doc is one of several on its topic.
func (x *Index) inSeries(no uint32) bool {
	t := x.topics[sort.Search(len(x.topics), func(i int) bool { return x.topics[i].to > no })]
	return t.to-t.from > 1
}

func (f fusion) words(c Hit) float64 {
	if !c.Likeness.Known() {
		return c.Words
	}
	return c.Words + wordless
}

// meaning is 1 for a doc that has no vector yet.
func (f fusion) meaning(c Hit) float64 {
	if !c.Likeness.Known() {
		return 1
	}
	return math.Exp(f.steepness * (c.Likeness.Cosine - f.hubs[c.No] - neutralCosine))
}

// scoreSteepness is the most that shows in a score. More would round all good scores to 1.
const scoreSteepness = 8

// tamed turns a factor of the evidence into one of the score's odds.
func (f fusion) tamed(factor float64) float64 {
	return math.Pow(factor, min(1, scoreSteepness/f.steepness))
}
