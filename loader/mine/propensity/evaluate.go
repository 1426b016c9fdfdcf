package propensity

import (
	"context"
	"errors"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/text"
	"healthlex/loader/format/corpus"
)

// GoldPair is two names of one thing, of which a vocabulary marks only Lay as lay.
type GoldPair struct{ Professional, Lay string }

// GoldPairs pairs each class's label, unless that is lay itself, with its exact
// lay synonyms. Pairs that differ only in case or punctuation count once.
func GoldPairs(classes []graph.Class) []GoldPair {
	words := func(term string) string { return strings.Join(text.Words(term), " ") }
	var pairs []GoldPair
	seen := map[GoldPair]bool{}
	for _, class := range classes {
		label := words(class.Label)
		if slices.ContainsFunc(class.Synonyms, func(s graph.Synonym) bool { return s.Register == graph.Consumer && words(s.Text) == label }) {
			continue
		}
		for _, s := range class.Synonyms {
			if pair := (GoldPair{label, words(s.Text)}); s.Register == graph.Consumer && s.Scope == graph.Exact && !seen[pair] {
				seen[pair], pairs = true, append(pairs, pair)
			}
		}
	}
	return pairs
}

// Score is how often a method finds the lay side. Accuracy counts a tie as half right.
type Score struct {
	Name     string  `json:"name"`
	Right    int     `json:"right"`
	Tied     int     `json:"tied"`
	Wrong    int     `json:"wrong"`
	Accuracy float64 `json:"accuracy"`
}

// add counts a pair whose lay side leads by margin.
func (s *Score) add(margin float64) {
	switch {
	case margin > even:
		s.Right++
	case margin < -even:
		s.Wrong++
	default:
		s.Tied++
	}
	s.Accuracy = (float64(s.Right) + float64(s.Tied)/2) / float64(s.Right+s.Tied+s.Wrong)
}

// Evaluation scores Label on gold pairs, beside two simpler methods.
type Evaluation struct {
	Pairs             int   `json:"pairs"`
	ConsumerWords     int   `json:"consumerWords"`
	ProfessionalWords int   `json:"professionalWords"`
	Labels            Score `json:"labels"`
	// Baselines are Eq. 1 alone, and the consumer count of a term's rarest word.
	Baselines [2]Score `json:"baselines"`
	// AtFloor is Labels on the pairs that the paper would label.
	AtFloor Score `json:"atFloor"`
	// ByConfidence splits Labels by how sure they claim to be.
	ByConfidence [3]Score `json:"byConfidence"`
}

// Evaluate labels pairs from the corpora alone.
func Evaluate(ctx context.Context, pairs []GoldPair, consumer, professional corpus.Corpus) (Evaluation, error) {
	switch {
	case len(pairs) == 0:
		return Evaluation{}, errors.New("found no professional label with an exact lay synonym: want a vocabulary that marks lay terms, as HPO does")
	case consumer == nil || professional == nil:
		return Evaluation{}, errOneCorpus
	}
	var terms []string
	for _, p := range pairs {
		terms = append(terms, p.Professional, p.Lay)
	}
	m, err := Count(ctx, consumer, professional, terms)
	if err != nil {
		return Evaluation{}, err
	}
	e := Evaluation{
		Pairs: len(pairs), Labels: Score{Name: "healthlex"}, AtFloor: Score{Name: "both terms 5 times in each corpus"},
		Baselines:    [...]Score{{Name: "Eq. 1 alone"}, {Name: "consumer count of the rarest word"}},
		ByConfidence: [...]Score{{Name: "confidence under 0.7"}, {Name: "confidence 0.7 to 0.9"}, {Name: "confidence 0.9 or more"}},
	}
	e.ConsumerWords, e.ProfessionalWords = m.Words()
	for _, p := range pairs {
		e.add(m, p)
	}
	return e, nil
}

func (e *Evaluation) add(m *Model, p GoldPair) {
	label := m.Label(p.Lay, p.Professional, graph.UnknownRegister)
	margin := withHint(0, label.Register) // only its sign counts
	e.Labels.add(margin)
	if label.Basis == ByRatio {
		e.AtFloor.add(margin)
	}
	switch {
	case label.Confidence < 0.7:
		e.ByConfidence[0].add(margin)
	case label.Confidence < 0.9:
		e.ByConfidence[1].add(margin)
	default:
		e.ByConfidence[2].add(margin)
	}
	lay, professional := text.Words(p.Lay), text.Words(p.Professional)
	e.Baselines[0].add(m.occurrences(lay).logRatio() - m.occurrences(professional).logRatio())
	e.Baselines[1].add(m.rarest(lay) - m.rarest(professional))
}
