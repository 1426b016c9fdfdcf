package propensity

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/judge"
)

// Method names the candidates that Synonyms proposes.
const Method = "propensity"

var errOneCorpus = errors.New("labelling registers needs both a consumer and a professional corpus")

// Synonyms proposes a register for each shown synonym in lang to which no source
// gives one, by comparing it with its concept's name. The name is compared with
// the first of the other synonyms. A plain synonym of a hard name may also be proposed
// as lay though a source calls it professional. Candidates come in the order of concepts.
func Synonyms(ctx context.Context, concepts iter.Seq[*graph.Concept], lang string, consumer, professional corpus.Corpus) ([]graph.Candidate, error) {
	if consumer == nil || professional == nil {
		return nil, errOneCorpus
	}
	var candidates []pairing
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
	var labelled []graph.Candidate
	for _, c := range candidates {
		model.Apply(&c.Candidate, graph.UnknownRegister)
		judge.Attest(&c.Candidate, c.Counts.TermConsumer, false)
		if c.Register == graph.Consumer || c.Register == graph.Professional && !c.labelled {
			c.Score = c.Confidence
			c.Evidence = []graph.Evidence{{Text: describe(c.Candidate)}}
			labelled = append(labelled, c.Candidate)
		}
	}
	return labelled, nil
}

// pairing is a candidate that awaits its register.
type pairing struct {
	graph.Candidate
	// labelled says that a source calls the term professional.
	labelled bool
}

// unlabelled pairs each text of the concept that may lack a register with another of its names.
func unlabelled(concept *graph.Concept, lang string) (pairings []pairing) {
	var shown []graph.Assertion
	settled, labelled := map[string]bool{}, map[string]bool{}
	for _, s := range concept.Synonyms {
		if s.Lang != lang || s.Hidden {
			continue
		}
		shown = append(shown, s)
		switch s.Register {
		case graph.Consumer:
			settled[judge.Key(s.Text)] = true
		case graph.Professional:
			labelled[graph.Key(s.Text)] = true
		}
	}
	for _, s := range shown {
		key := graph.Key(s.Text)
		if labelled[key] && (lang != graph.English || !english.IsPlain(s.Text) || english.IsPlain(concept.Name)) || settled[judge.Key(s.Text)] {
			continue
		}
		settled[judge.Key(s.Text)] = true
		if other := counterpart(concept.Name, key, shown); other != "" {
			pairings = append(pairings, pairing{graph.Candidate{
				Method: Method, Kind: graph.KindRegister, Lang: lang, Term: s.Text, PairedWith: other, Code: s.Code,
			}, labelled[key]})
		}
	}
	return pairings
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
