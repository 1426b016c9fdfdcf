package search

// A hit's rank counts in letters: the bonus of its tier, less its term's cost.
// Its weight grows exponentially with that, and its score is its share of the
// weight of the best hits and of the chance that none of them is meant.

import (
	"fmt"
	"math"

	"healthlex/graph"
	"healthlex/graph/query/terms"
)

// A tier is a way to match. A higher one is better.
type tier uint8

const (
	wordPrefixes tier = iota
	innerPhrase
	termPrefix
	doubtfulWhole // a loose synonym, initials typed small, another numeral, or a foreign concept's term
	wholeTerm
	wholeName
	tiers
)

var tierTraits = [tiers]struct {
	bonus int
	// trust is how often a match of this kind is right where it has no rival.
	trust  float64
	detail string
}{
	wordPrefixes:  {-12, 0.6, "each typed word starts a word of the term"},
	innerPhrase:   {-8, 0.7, "the text stands inside the term"},
	termPrefix:    {0, 0.9, "the text starts the term"},
	doubtfulWhole: {20, 0.9, "the text is a term that may also mean something else"},
	wholeTerm:     {28, 1, "the text is a synonym"},
	wholeName:     {30, 1, "the text is a name that a source prefers"},
}

// rank orders hits. A sure whole term goes before all else, whatever its cost.
func (t tier) rank(cost uint8) int {
	letters := tierTraits[t].bonus - int(cost)
	if t >= wholeTerm {
		letters += int(t) * (maxCost + 1)
	}
	return letters*int(tiers) + int(t)
}

type hit struct {
	term
	no    uint32 // in its segment
	tier  tier
	vocab terms.Vocabulary // holds its text
}

func (h hit) key() string {
	return string(appendKey(nil, h.vocab.Synonym(h.concept, int(h.synonym)).Text))
}

func (h hit) rank() int { return h.tier.rank(h.cost) }

const (
	// rivals is how many of the first hits share the chance of being meant.
	rivals = 10
	// lettersPerFold is how many letters of rank make a hit e times as likely.
	lettersPerFold = 6
	// noneWeight is that of all that was not found. A bare concept's whole name would weigh 1 without its bonus.
	noneWeight = 0.15
	// doubtfulNoneWeight is for a text that may be all that was meant, and for one that was repaired.
	doubtfulNoneWeight = 3.0
	// leastScore keeps a score above zero when it is rounded.
	leastScore = 0.001
)

// matches scores hits, which are in order.
func (q query) matches(hits []hit, explain bool) []graph.Match {
	weights, total := make([]float64, len(hits)), noneWeight
	if q.key == "" || q.endsInWord() {
		total = doubtfulNoneWeight
	}
	for i, h := range hits {
		letters := baseCost + q.letters - int(h.cost)
		if h.tier >= wholeTerm {
			letters = max(letters, 0)
		}
		weights[i] = math.Exp(float64(tierTraits[h.tier].bonus+letters) / lettersPerFold)
		if i > 0 {
			weights[i] = min(weights[i], weights[i-1])
		}
		if i < rivals {
			total += weights[i]
		}
	}
	found, ceiling := make([]graph.Match, len(hits)), 1.0
	for i, h := range hits {
		shown := terms.Shown(h.vocab, h.concept, int(h.synonym))
		ceiling = max(leastScore, min(ceiling, q.trust*tierTraits[h.tier].trust*weights[i]/total))
		found[i] = graph.Match{Concept: h.concept, Term: shown.Text, Scope: shown.Scope, Score: ceiling}
		if explain {
			found[i].Reasons = q.reasons(h, ceiling)
		}
	}
	return found
}

func (q query) reasons(h hit, score float64) []graph.Reason {
	kind, length := tierTraits[h.tier], lengthOf(h.key())
	return []graph.Reason{
		{Name: "reading", Factor: q.trust, Detail: q.reading},
		{Name: "match", Factor: kind.trust, Detail: kind.detail},
		{Name: "rivals", Factor: score / (q.trust * kind.trust), Detail: fmt.Sprintf(
			"its share among the matches: what is left to type costs %d, and its standing and renown %+d", length-q.letters, int(h.cost)-baseCost-length)},
	}
}
