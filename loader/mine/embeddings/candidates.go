package embeddings

import (
	"context"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/loader/mine/embeddings/phrase"
)

const (
	// termBatch bounds the shortlists in memory.
	termBatch = 4096
	// scoreSpread is the difference in weighted features that changes a score's odds by e.
	scoreSpread = 1.5
)

// finding is a unit that is proposed beside a term.
type finding struct {
	term *term
	scored
	kind graph.CandidateKind
}

func (m *model) candidates(ctx context.Context, lang string) ([]graph.Candidate, error) {
	findings, err := m.synonyms(ctx)
	if err != nil {
		return nil, err
	}
	missing, err := m.missing(ctx, findings)
	if err != nil {
		return nil, err
	}
	// The queue holds a pair once, so a flag takes the place of its weak proposal.
	findings = append(slices.DeleteFunc(findings, func(f finding) bool {
		return slices.ContainsFunc(missing, func(flag finding) bool { return flag.unit == f.unit && flag.term == f.term })
	}), missing...)
	units := make([]int32, len(findings))
	for i, f := range findings {
		units[i] = f.unit
	}
	examples, err := m.space.Examples(ctx, units)
	if err != nil {
		return nil, err
	}
	candidates := make([]graph.Candidate, len(findings))
	for i, f := range findings {
		candidates[i] = m.candidate(f, examples[f.unit], lang)
	}
	return candidates, nil
}

// synonyms returns each term's best proposals. A score counts in equal parts how
// good a proposal looks and how far it stands out from its term's others. One
// half is that of the median term's best one.
func (m *model) synonyms(ctx context.Context) ([]finding, error) {
	var findings []finding
	var bests []float32
	for batch := range slices.Chunk(m.terms, termBatch) {
		lists, err := m.shortlists(ctx, m.adapted, batch)
		if err != nil {
			return nil, err
		}
		for _, list := range lists {
			ranking := list.term.unknown(m.space, m.space.rank(list, m.weights))
			field := logSumExp(ranking)
			for rank, proposal := range best(ranking, shown) {
				proposal.score -= field / 2
				findings = append(findings, finding{list.term, proposal, m.kind(proposal.unit, list.term)})
				if rank == 0 {
					bests = append(bests, proposal.score)
				}
			}
		}
	}
	middle := median(bests)
	for i, f := range findings {
		findings[i].score = float32(1 / (1 + math.Exp(float64(middle-f.score)/scoreSpread)))
	}
	return findings, nil
}

func logSumExp(ranking []scored) float32 {
	var sum float64
	for _, entry := range ranking {
		sum += math.Exp(float64(entry.score))
	}
	return float32(math.Log(sum))
}

// median sorts values, and is 0 of none.
func median(values []float32) float32 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (m *model) candidate(f finding, examples []phrase.Example, lang string) graph.Candidate {
	c := graph.Candidate{
		Method: Method, Term: written(m.space.Units[f.unit].Key, examples), PairedWith: f.term.text, Lang: lang,
		Kind: f.kind, Score: math.Round(float64(f.score)*1e6) / 1e6,
	}
	if f.kind != graph.KindMissing {
		c.Code = f.term.code
	}
	for _, example := range examples {
		c.Evidence = append(c.Evidence, graph.Evidence{Text: example.Sentence})
	}
	// Standing in a consumer corpus is slight evidence; propensity, where it is known, is better.
	if m.space.usage.Apply(&c, graph.Consumer); c.Register == graph.UnknownRegister {
		c.Register, c.Confidence = graph.Consumer, 0.5
	}
	return c
}

// written gives a key back its accents and hyphens, and its capitals if every
// example has them.
func written(key string, examples []phrase.Example) string {
	if len(examples) == 0 {
		return key
	}
	first := strings.Join(strings.Fields(examples[0].Spelling), " ")
	if first == strings.ToUpper(first) && !slices.ContainsFunc(examples, func(e phrase.Example) bool { return e.Spelling != first }) {
		return first
	}
	return strings.ToLower(first)
}
