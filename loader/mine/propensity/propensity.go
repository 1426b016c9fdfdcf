// Package propensity tells which of two synonyms is the lay term, from how
// consumers and professionals write.
//
// It follows Eq. 1 of "Mining Consumer Health Vocabulary from
// Community-Generated Text": the lay term is the one with the higher ratio of
// consumer to professional occurrences, with Laplace smoothing. The paper
// labels a pair only if both terms occur five times in each corpus. Few do in
// corpora of a few million words, so below that floor this package departs from
// it and weighs the words in which the terms differ, together with any hint
// from the phrase that linked them.
package propensity

import (
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/internal/text"
)

const (
	// Floor is how often both terms must occur in each corpus for Eq. 1 to decide alone.
	Floor = 5
	// maxConfidence allows for words of several senses, which no count reveals.
	maxConfidence = 0.98
	// unattestedConfidence is the most for a lay side with a word that no
	// consumer wrote and no hint in its favour: often both terms are professional.
	unattestedConfidence = 0.65
	// hintOdds is the log odds that a hint is right.
	hintOdds = 2.5
	// doubtedHintOdds is what remains of them where the words speak against the hint.
	doubtedHintOdds = 0.4
	// wordScale turns a difference in layness into log odds. It is below one
	// because the parts of layness repeat each other.
	wordScale = 0.7
	// even is the largest log odds that are rounding error.
	even = 1e-9
)

// Basis is the evidence that a label rests on.
type Basis string

// The bases of a label.
const (
	ByRatio Basis = "ratio" // Eq. 1, at or above the floor
	ByWords Basis = "words" // the terms' words, and any hint
)

// Label is the register of one term of a pair. The other term has the opposite one.
type Label struct {
	// Register is unknown without corpora, and where the evidence is even.
	Register graph.Register
	// Confidence is from 0.5 to 1, or 0 where the register is unknown.
	Confidence float64
	Basis      Basis
	// Counts is nil without corpora.
	Counts *graph.PairCounts
}

// Label gives the register of term as against pairedWith. The hint is the
// register that the text around the pair gives term, if any: "commonly known
// as" says consumer.
func (m *Model) Label(term, pairedWith string, hint graph.Register) Label {
	if m == nil {
		return Label{}
	}
	a, b := text.Words(term), text.Words(pairedWith)
	ta, tb := m.occurrences(a), m.occurrences(b)
	label := Label{Counts: &graph.PairCounts{
		TermConsumer: ta[consumerSide], TermProfessional: ta[professionalSide],
		PairedConsumer: tb[consumerSide], PairedProfessional: tb[professionalSide],
	}}
	if min(ta[0], ta[1], tb[0], tb[1]) >= Floor {
		label.Basis = ByRatio
		label.decide(ratioOdds(ta, tb))
		return label
	}
	a, b = differing(a, b)
	label.Basis = ByWords
	label.decide(withHint(wordScale*(m.layness(a)-m.layness(b)), hint))
	lay := a
	if label.Register == graph.Professional {
		lay = b
	}
	if label.Register != hint && m.rarest(lay) == 0 {
		label.Confidence = min(label.Confidence, unattestedConfidence)
	}
	return label
}

// rarest is how often consumers wrote the one of words that they wrote least.
func (m *Model) rarest(words []string) float64 {
	least := math.MaxFloat64
	for _, word := range words {
		least = min(least, float64(m.wordTally(word)[consumerSide]))
	}
	return least
}

// Apply labels the candidate's term and records the four counts.
func (m *Model) Apply(c *graph.Candidate, hint graph.Register) {
	label := m.Label(c.Term, c.PairedWith, hint)
	c.Register, c.Confidence, c.Counts = label.Register, label.Confidence, label.Counts
}

// Layness orders terms from professional to lay by their words. It is a log of
// odds with no fixed zero, so only differences mean anything. It is 0 without corpora.
func (m *Model) Layness(term string) float64 {
	if m == nil {
		return 0
	}
	return m.layness(text.Words(term))
}

// decide sets the register from the log odds that the term is the lay one.
func (l *Label) decide(odds float64) {
	switch {
	case odds > even:
		l.Register = graph.Consumer
	case odds < -even:
		l.Register = graph.Professional
	default:
		return
	}
	l.Confidence = math.Round(1000*min(maxConfidence, 1/(1+math.Exp(-math.Abs(odds))))) / 1000
}

// ratioOdds has the sign of Eq. 1. Its size is the log odds that the sign would
// hold in larger corpora: the ratio over its standard error is about normal,
// and 1.7 scales a normal score to a logistic one.
func ratioOdds(a, b tally) float64 {
	var variance float64
	for _, n := range [...]int{a[0], a[1], b[0], b[1]} {
		variance += 1 / float64(n+1)
	}
	return 1.7 * (a.logRatio() - b.logRatio()) / math.Sqrt(variance)
}

// logRatio is the smoothed ratio of consumer to professional occurrences.
func (t tally) logRatio() float64 {
	return math.Log(float64(t[consumerSide]+1) / float64(t[professionalSide]+1))
}

// withHint adds a hint to the words' log odds. Words may weaken it but not
// overturn it: a small corpus lacks most lay words, and so speaks against them.
func withHint(words float64, hint graph.Register) float64 {
	switch hint {
	case graph.Consumer:
		return max(words+hintOdds, doubtedHintOdds)
	case graph.Professional:
		return min(words-hintOdds, -doubtedHintOdds)
	default:
		return words
	}
}

// layness lies midway between the mean word and the least lay one, since a
// single piece of jargon makes a whole term professional.
func (m *Model) layness(words []string) float64 {
	if len(words) == 0 {
		return 0
	}
	sum, least := 0.0, math.Inf(1)
	for _, word := range words {
		score := m.wordLayness(word)
		sum += score
		least = min(least, score)
	}
	return (sum/float64(len(words)) + least) / 2
}

// wordLayness adds how familiar a word is to consumers, how much more they use
// it than professionals do, and how lay its spelling is.
func (m *Model) wordLayness(word string) float64 {
	t := m.wordTally(word)
	return math.Log(float64(t[consumerSide]+1)) + t.logRatio() + m.letters.logRatio(word)
}

// differing drops the words that the terms share, unless that leaves one with none.
func differing(a, b []string) (onlyA, onlyB []string) {
	onlyA, onlyB = without(a, b), without(b, a)
	if len(onlyA) == 0 || len(onlyB) == 0 {
		return a, b
	}
	return onlyA, onlyB
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
