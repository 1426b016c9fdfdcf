package phrases

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"healthlex/graph"
)

// Depth is how many of a phrase's matches are scored.
const Depth = 5

// Report holds shares of all phrases, whether or not the vocabulary has their concepts.
type Report struct {
	Phrases int `json:"phrases"`
	// Known counts the phrases for which the vocabulary has a right concept.
	Known int `json:"inVocabulary"`
	// Answered counts those that got any match.
	Answered int `json:"answered"`
	// At1 and At5 are the shares with a right concept first, and among the first five.
	At1 float64 `json:"accuracyAt1"`
	At5 float64 `json:"accuracyAt5"`
	// Bands group the answered phrases by the score of their first match, highest first.
	Bands  []Band `json:"calibration"`
	Misses []Miss `json:"misses,omitempty"`
}

// Band compares what the scores above a bound promise with what they deliver.
type Band struct {
	Above     float64 `json:"scoreAbove"`
	Phrases   int     `json:"phrases"`
	MeanScore float64 `json:"meanScore"`
	At1       float64 `json:"accuracyAt1"`
}

// Miss is a phrase whose first match is wrong or absent.
type Miss struct {
	Phrase string `json:"phrase"`
	// Want is the name of a right concept, or the ids if the vocabulary has none.
	Want string `json:"want"`
	Got  string `json:"got"`
	// Rank is the place of the first right concept, from one, or zero beyond Depth.
	Rank int `json:"rank"`
}

// Vocabulary holds the concepts that matches refer to.
type Vocabulary interface {
	Concepts() iter.Seq[*graph.Concept]
	Concept(no graph.ConceptNo) *graph.Concept
}

// Score translates each phrase. A concept is right if it has one of the case's
// ids among its CUIs or codes, or one of its names among its terms. A case with only names
// that no concept has is left out, since another concept may well mean the same.
func Score(ctx context.Context, cases []Case, vocab Vocabulary, translate func(phrase string, first int) ([]graph.Match, error)) (Report, error) {
	r := Report{Phrases: len(cases), Bands: []Band{{Above: 0.8}, {Above: 0.6}, {Above: 0.4}, {Above: 0.2}, {}}}
	for i, right := range rightConcepts(cases, vocab) {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		if len(right) == 0 && len(cases[i].IDs) == 0 {
			r.Phrases--
			continue
		}
		matches, err := translate(cases[i].Phrase, Depth)
		if err != nil {
			return Report{}, err
		}
		rank := 1 + slices.IndexFunc(matches, func(m graph.Match) bool { return slices.Contains(right, m.Concept) })
		r.count(matches, rank)
		miss := Miss{Phrase: cases[i].Phrase, Want: strings.Join(cases[i].IDs, " "), Rank: rank}
		if len(right) > 0 {
			r.Known++
			miss.Want = vocab.Concept(right[0]).Name
		}
		if len(matches) > 0 {
			miss.Got = vocab.Concept(matches[0].Concept).Name
		}
		if rank != 1 {
			r.Misses = append(r.Misses, miss)
		}
	}
	if r.Known == 0 {
		return Report{}, errors.New("no loaded concept has any of the file's CUIs or codes: load their vocabulary first")
	}
	r.average()
	return r, nil
}

// count adds a phrase to the sums that average turns into shares.
func (r *Report) count(matches []graph.Match, rank int) {
	if len(matches) == 0 {
		return
	}
	band := &r.Bands[slices.IndexFunc(r.Bands, func(b Band) bool { return matches[0].Score > b.Above })]
	r.Answered++
	band.Phrases++
	band.MeanScore += matches[0].Score
	if rank == 1 {
		r.At1++
		band.At1++
	}
	if rank > 0 {
		r.At5++
	}
}

func (r *Report) average() {
	r.At1 /= float64(r.Phrases)
	r.At5 /= float64(r.Phrases)
	r.Bands = slices.DeleteFunc(r.Bands, func(b Band) bool { return b.Phrases == 0 })
	for i, b := range r.Bands {
		r.Bands[i].MeanScore /= float64(b.Phrases)
		r.Bands[i].At1 /= float64(b.Phrases)
	}
}

// rightConcepts returns, for each case, the concepts that have one of its ids or names in any letter case.
func rightConcepts(cases []Case, vocab Vocabulary) [][]graph.ConceptNo {
	casesOf, casesNamed := map[string][]int{}, map[string][]int{}
	for i, c := range cases {
		for _, id := range c.IDs {
			casesOf[graph.Key(id)] = append(casesOf[graph.Key(id)], i)
		}
		for _, name := range c.Names {
			casesNamed[graph.Key(name)] = append(casesNamed[graph.Key(name)], i)
		}
	}
	right := make([][]graph.ConceptNo, len(cases))
	for concept := range vocab.Concepts() {
		ids := slices.Clone(concept.CUIs)
		for _, code := range concept.Codes {
			ids = append(append(ids, code.ID), code.Aliases...)
		}
		for _, s := range concept.Synonyms {
			for _, i := range casesNamed[graph.Key(s.Text)] {
				right[i] = append(right[i], concept.No)
			}
		}
		for _, id := range ids {
			for _, i := range casesOf[graph.Key(id)] {
				right[i] = append(right[i], concept.No)
			}
		}
	}
	return right
}
