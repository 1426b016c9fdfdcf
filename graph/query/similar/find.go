package similar

import (
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/meaning"
)

// Options say which questions to find.
type Options struct {
	// First is the most to return.
	First int
	// Keep, unless nil, keeps to the docs for which it is true.
	Keep func(no uint32) bool
	// Probe, unless nil, is the text among the docs' vectors.
	Probe *meaning.Probe
	// Close leaves out the docs that are far behind the best.
	Close bool
}

const (
	// leastShortlist is how many docs each of words and vectors puts forward.
	leastShortlist = 100
	// A doc that shares no word needs leastCosine. One under unlikeCosine must cover the whole text.
	leastCosine  = 0.4
	unlikeCosine = 0.18
	wholeShare   = 0.8
	// Close docs have closeShare of the best evidence, or a cosine within closeGap of the best.
	closeShare = 0.3
	closeGap   = 0.3
	// One that lacks the drug or the disease that the text names needs half that gap, and namelessCosine.
	namelessCosine = 0.55
	// halfScore is the evidence that scores one half.
	halfScore = 15
)

// Find returns the first questions closest to a text, best first. Mentions are
// those of the text; the negated ones are ignored.
func (x *Index) Find(text string, mentions []annotate.Mention, opts Options) (hits []Hit) {
	if opts.First <= 0 {
		return nil
	}
	x.Weigh(text, mentions, func(w Weights) { hits = w.find(opts) })
	return hits
}

func (w Weights) find(opts Options) []Hit {
	for no := 0; opts.Keep != nil && no < len(w.evidence); no++ {
		if w.evidence[no] > 0 && !opts.Keep(uint32(no)) {
			w.evidence[no] = 0
		}
	}
	neighbours := opts.Probe.Nearest(max(opts.First, leastShortlist), opts.Keep)
	candidates := w.candidates(opts, neighbours)
	f := w.x.newFusion(opts.Probe, neighbours, candidates)
	clear(w.evidence)
	for no, c := range candidates {
		w.evidence[no] = float32(f.words(c) * f.meaning(c))
	}
	hits := w.x.best(w.evidence, w.query.intents, opts.First)
	for i, hit := range hits {
		c := candidates[hit.No]
		odds := f.tamed(hit.Score / halfScore)
		c.Score, c.wordsOdds, c.meaningOdds = odds/(odds+1), f.tamed(f.words(c)/halfScore), f.tamed(f.meaning(c))
		hits[i] = c
	}
	return hits
}

// candidates returns the docs that words or vectors put forward and that neither rules out, without a Score.
func (w Weights) candidates(opts Options, neighbours []meaning.Neighbour) map[uint32]Hit {
	docs := w.Best(max(opts.First, leastShortlist))
	for _, n := range neighbours {
		docs = append(docs, n.Item)
	}
	candidates := make(map[uint32]Hit, len(docs))
	var mostWords, mostCosine float64
	for _, no := range docs {
		c := Hit{No: no, words: w.Evidence(no), likeness: opts.Probe.Likeness(no)}
		cosine := c.likeness.Cosine
		if !c.likeness.Known() || cosine >= leastCosine || c.words > 0 && (cosine >= unlikeCosine || w.Share(no) >= wholeShare) {
			candidates[no], mostWords, mostCosine = c, max(mostWords, c.words), max(mostCosine, cosine)
		}
	}
	for no, c := range candidates {
		byWords := c.words > 0 && c.words >= closeShare*mostWords && (w.Share(no) >= wholeShare || !c.likeness.Known())
		needed := max(leastCosine, mostCosine-closeGap)
		if opts.Close && w.LacksNames(no) {
			needed = max(namelessCosine, mostCosine-closeGap/2)
		}
		if opts.Close && !byWords && c.likeness.Cosine < needed {
			delete(candidates, no)
		}
	}
	return candidates
}
