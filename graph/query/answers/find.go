package answers

import (
	"cmp"
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/graph/query/similar"
	"healthlex/internal/english"
)

// Query is a question, with all that is known of it.
type Query struct {
	Text string
	// Probe, unless nil, is the text among the passages' vectors.
	Probe *meaning.Probe
	// Ask is what the function Ask gives for the text, and AskProbe, unless nil, is that among the vectors.
	Ask      string
	AskProbe *meaning.Probe
	// Asked compares the text with a stored question, given by its global id.
	Asked func(id string) Asked
}

// Asked is how like a stored question is to the text.
type Asked struct {
	Likeness meaning.Likeness
	// Concepts is the share of the text's concepts that tag it.
	Concepts float64
}

// Hit is a passage of an answer.
type Hit struct {
	// Answer is a global id.
	Answer, Passage string
	// Score is in (0, 1).
	Score float64
	// parts sum to the evidence of which Score is a rising function.
	parts      parts
	own, asked meaning.Likeness
	// nameless says that it lacks the drug or the disease that the text names.
	nameless    bool
	no, subject uint32
	// leads says that its subject is among the likeliest, and guessed that the text does not name it.
	leads, guessed bool
	wording        meaning.Key
}

// Reasons takes the score apart.
func (h Hit) Reasons() []graph.Reason {
	reason := func(name string, part float64, detail string) graph.Reason {
		return graph.Reason{Name: name, Factor: math.Exp(part / oddsStep), Detail: detail}
	}
	return graph.Explained(h.Score, "scale", "from odds to a score below 1",
		reason("passage", h.parts.passage-(1-questionWeight)*halfSum, h.own.String()),
		reason("question", h.parts.question-questionWeight*halfSum, h.asked.String()),
		reason("words", h.parts.words, "the words that the passage and its question share with the text"),
		reason("concepts", h.parts.concepts, "the text's concepts that tag the question"),
		reason("form", h.parts.form, "more for an answer's opening, and less for a scrap or for wording that many subjects share"),
		reason("subject", h.parts.subject, "more for a subject that the text names or many answers point to, and less for an obscure one"),
		reason("aspect", h.parts.aspect, "how well it speaks to the clauses that ask"),
		reason("repeat", h.parts.repeat, "less for saying what a better passage says"),
	)
}

// parts are the kinds of evidence for a passage, on the scale of a cosine.
type parts struct{ passage, question, words, concepts, form, subject, aspect, repeat float64 }

func (p parts) sum() float64 {
	return p.passage + p.question + p.words + p.concepts + p.form + p.subject + p.aspect + p.repeat
}

func (p parts) score() float64 { return 1 / (1 + math.Exp((halfSum-p.sum())/oddsStep)) }

func byEvidence(a, b Hit) int { return cmp.Compare(b.parts.sum(), a.parts.sum()) }

// The weights of the parts.
const (
	questionWeight = 0.25
	wordsWeight    = 0.06
	coverWeight    = 0.1
	conceptsWeight = 0.03
	openingBonus   = 0.02
	// A later passage under scrapBytes is a scrap.
	scrapBytes = 130
	scrapCost  = 0.06
	stockCost  = 0.5
)

const (
	// leastShortlist is how many passages each of words and vectors puts forward.
	leastShortlist = 150
	// usualEvidence is that of a passage whose words count neither for it nor against it.
	usualEvidence = 20
	// Without a vector a passage must have leastShare of the text's words, or its question leastConcepts of its concepts.
	leastShare    = 0.6
	leastConcepts = 0.5
	assumedCosine = 0.45
	// With one it needs leastCosine, or coveredGain less if it covers the whole text.
	leastCosine = 0.4
	coveredGain = 0.12
	// A nameless one needs namelessCosine, and all need leastSum of evidence.
	namelessCosine = 0.52
	leastSum       = 0.34
	// The evidence halfSum scores one half, and each oddsStep more multiplies the odds by e.
	halfSum  = 0.55
	oddsStep = 0.12
)

// Find returns the first passages that speak to a question, best first. It returns none where nothing fits.
func (x *Index) Find(q Query, first int) (hits []Hit) {
	if first <= 0 {
		return nil
	}
	x.words.Weigh(q.Text, nil, func(w similar.Weights) {
		length := max(2*first, leastShortlist)
		shortlist := w.Best(length)
		for _, n := range q.Probe.Nearest(length, nil) {
			shortlist = append(shortlist, n.Item)
		}
		slices.Sort(shortlist)
		for _, no := range slices.Compact(shortlist) {
			if hit, fits := x.judge(no, q, w); fits {
				hits = append(hits, hit)
			}
		}
		if slices.SortStableFunc(hits, byEvidence); len(hits) > 0 {
			ranked := x.standings(hits, english.NormalWords(x.Respell(q.Text)))
			x.words.Weigh(q.Ask, nil, func(askWords similar.Weights) { hits = x.focus(hits, ranked, q, w, askWords) })
		}
	})
	return choose(hits, q.Probe, first)
}

func (x *Index) judge(no uint32, q Query, w similar.Weights) (hit Hit, fits bool) {
	p := x.passages[no]
	a := x.answers[p.answer]
	own, asked, share := q.Probe.Likeness(no), q.Asked(graph.GlobalID(a.source, a.question)), w.Share(no)
	nameless := w.LacksNames(no)
	if !own.Known() {
		own.Cosine, asked.Likeness = assumedCosine, meaning.Likeness{}
	}
	if !asked.Likeness.Known() {
		asked.Likeness.Cosine = own.Cosine
	}
	e := parts{
		passage: (1 - questionWeight) * own.Cosine, question: questionWeight * asked.Likeness.Cosine,
		words:    wordsWeight*math.Log((w.Evidence(no)+usualEvidence/4)/usualEvidence) + coverWeight*share*share,
		concepts: conceptsWeight * asked.Concepts,
	}
	if p.opens {
		e.form += openingBonus
	} else if len(p.text) < scrapBytes {
		e.form -= scrapCost
	}
	if own.Known() {
		needed := leastCosine - coveredGain*share*share
		if nameless {
			needed = namelessCosine
		}
		fits = max(own.Cosine, e.passage+e.question) >= needed && e.sum() >= leastSum
	} else {
		fits = w.Present(no) >= leastShare || asked.Concepts >= leastConcepts && !nameless
	}
	e.form -= stockCost * float64(p.stock)
	return Hit{Answer: graph.GlobalID(a.source, a.id), Passage: p.text, parts: e, own: own, asked: asked.Likeness, nameless: nameless, no: no, subject: p.subject, wording: p.wording}, fits && !p.replaced && !onlyAsks(p.text)
}
