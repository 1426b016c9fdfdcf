package propensity

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"healthlex/graph"
	"healthlex/loader/format/corpus"
)

// Method names the candidates that Synonyms proposes.
const Method = "propensity"

var errOneCorpus = errors.New("labelling registers needs both a consumer and a professional corpus")

// Synonyms proposes a register for each shown synonym in lang to which no source
// gives one, by comparing it with its concept's name. The name is compared with
// the first of the other synonyms. Candidates come in the order of concepts.
func Synonyms(ctx context.Context, concepts iter.Seq[*graph.Concept], lang string, consumer, professional corpus.Corpus) ([]graph.Candidate, error) {
	if consumer == nil || professional == nil {
		return nil, errOneCorpus
	}
	var candidates []graph.Candidate
	var terms []string
	for concept := range concepts {
		for _, c := range unlabelled(concept, lang) {
			candidates = append(candidates, c)
			terms = append(terms, c.Term, c.PairedWith)
		}
	}
	model, err := Count(ctx, consumer, professional, terms)
	if err != nil {
		return nil, err
	}
	labelled := candidates[:0]
	for _, c := range candidates {
		model.Apply(&c, graph.UnknownRegister)
		if c.Register != graph.UnknownRegister {
			c.Score = c.Confidence
			c.Evidence = []graph.Evidence{{Text: describe(c)}}
			labelled = append(labelled, c)
		}
	}
	return labelled, nil
}

// unlabelled pairs each text of the concept that has no register with another of its names.
func unlabelled(concept *graph.Concept, lang string) []graph.Candidate {
	var shown []graph.Assertion
	settled := map[string]bool{}
	for _, s := range concept.Synonyms {
		if s.Lang != lang || s.Hidden {
			continue
		}
		shown = append(shown, s)
		if s.Register != graph.UnknownRegister {
			settled[graph.Key(s.Text)] = true
		}
	}
	var candidates []graph.Candidate
	for _, s := range shown {
		key := graph.Key(s.Text)
		if settled[key] {
			continue
		}
		settled[key] = true
		if other := counterpart(concept.Name, key, shown); other != "" {
			candidates = append(candidates, graph.Candidate{
				Method: Method, Kind: graph.KindRegister, Lang: lang, Term: s.Text, PairedWith: other, Code: s.Code,
			})
		}
	}
	return candidates
}

// counterpart is the concept's name if that is among shown, else its first exact
// synonym. It is never the text with key itself, and empty if there is no other.
func counterpart(name, key string, shown []graph.Assertion) string {
	var first string
	for _, s := range shown {
		switch {
		case graph.Key(s.Text) == key:
		case s.Text == name:
			return name
		case first == "" && s.Scope == graph.Exact:
			first = s.Text
		}
	}
	return first
}

func describe(c graph.Candidate) string {
	n := c.Counts
	return fmt.Sprintf("Consumers wrote %q %d times and %q %d times; professionals %d and %d times.",
		c.Term, n.TermConsumer, c.PairedWith, n.PairedConsumer, n.TermProfessional, n.PairedProfessional)
}
