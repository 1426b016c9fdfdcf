package similar

import (
	"math"
	"slices"
	"sort"

	"healthlex/graph/query/meaning"
)

// The encoder is trusted where people wrote the questions. Those that a source files
// under topics come from templates, which look alike to it whatever the topic. So words
// order those, unless the cosine is high, and the best of them places them all among the others.
const (
	// A doc's evidence is multiplied by e for each 1/steepness of cosine over neutralCosine.
	freeSteepness  = 80
	filedSteepness = 1.5
	neutralCosine  = 0.5
	// A filed doc gains by sureSteepness too for its cosine over sureCosine.
	sureSteepness = 8
	sureCosine    = 0.65
	// wordless is the evidence that a doc has for its vector alone.
	wordless = 4
	// The first judgedNeighbours tell how free the query's surroundings are. Free ones lose hubShare of their crowding.
	judgedNeighbours = 20
	hubShare         = 0.5
)

// A fusion joins the evidence of words with the encoder's, for one query.
type fusion struct {
	x         *Index
	steepness float64
	// filed is the logarithm of the factor that all filed docs share.
	filed float64
	// hubs is what the nearest docs lose of their cosine, counted from what the others do.
	hubs map[uint32]float64
}

func (x *Index) newFusion(probe *meaning.Probe, neighbours []meaning.Neighbour, candidates map[uint32]Hit) fusion {
	crowd, judged := neighbours[:min(len(neighbours), leastShortlist)], neighbours[:min(len(neighbours), judgedNeighbours)]
	free := slices.DeleteFunc(slices.Clone(judged), func(n meaning.Neighbour) bool { return x.inSeries(n.Item) })
	freedom := math.Pow(float64(len(free))/float64(max(1, len(judged))), 2)
	f := fusion{x: x, steepness: filedSteepness * math.Pow(freeSteepness/filedSteepness, freedom), hubs: map[uint32]float64{}}

	var best Hit
	most := 0.0
	for _, c := range candidates {
		if evidence := f.words(c) * f.meaning(c); c.likeness.Known() && x.inSeries(c.No) && (evidence > most || evidence == most && c.No < best.No) {
			best, most = c, evidence
		}
	}
	f.filed = (f.steepness - filedSteepness) * (best.likeness.Cosine - neutralCosine)

	if len(crowd) < leastShortlist { // among a few docs, a crowd is just the docs on one subject
		return f
	}
	var usual float64
	for _, n := range free {
		f.hubs[n.Item] = hubShare * freedom * probe.Crowding(n.Item, crowd)
		usual += f.hubs[n.Item] / float64(len(free))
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
	if !c.likeness.Known() {
		return c.words
	}
	return c.words + wordless
}

// meaning is 1 for a doc that has no vector yet.
func (f fusion) meaning(c Hit) float64 {
	switch cosine := c.likeness.Cosine; {
	case !c.likeness.Known():
		return 1
	case f.x.inSeries(c.No):
		return math.Exp(f.filed + filedSteepness*(cosine-neutralCosine) + sureSteepness*max(0, cosine-sureCosine))
	default:
		return math.Exp(f.steepness * (cosine - f.hubs[c.No] - neutralCosine))
	}
}

// scoreSteepness is the most that shows in a score. More would round all good scores to 1.
const scoreSteepness = 8

// tamed turns a factor of the evidence into one of the score's odds.
func (f fusion) tamed(factor float64) float64 {
	return math.Pow(factor, min(1, scoreSteepness/f.steepness))
}
