// Package judge weighs what miners propose, so that all their scores mean one
// thing: the chance that a curator accepts the candidate as it stands.
//
// It asks whether a phrase is a health term at all (category.go, worth.go), how its words
// compare with a concept's terms (compare.go), which concept it means (link.go, synonymy.go)
// and who wrote it how (usage.go, habit.go). Vet puts those questions to a miner's whole run.
// The weights are fitted to model-labelled phrases: see docs/measurements.md.
package judge

import (
	"context"
	"math"
	"sync"

	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
)

// Floor is the chance below which a candidate is almost surely wrong, and is not stored.
const Floor = 0.1

// Encoder gives texts their vectors, of length 1.
type Encoder interface {
	EncodeAll(ctx context.Context, texts []string) ([][]float32, error)
}

// Judge knows one state of the graph. It is safe for concurrent use.
type Judge struct {
	ix      *index.Index
	vocab   *vocabulary.Vocabulary
	terms   *meaning.Table
	encoder Encoder
	lines   lines
	// concepts caches a *profile for each ConceptNo.
	concepts sync.Map
}

// New returns the judge of an index, whose concepts have their vectors in terms.
// Where that or the encoder is nil, it goes by words alone.
func New(ctx context.Context, ix *index.Index, terms *meaning.Table, encoder Encoder) (j *Judge, err error) {
	j = &Judge{ix: ix, vocab: ix.Vocabulary(), terms: terms, encoder: encoder}
	if encoder != nil {
		j.lines, err = learnLines(ctx, encoder)
	}
	return j, err
}

// Index returns what the judge knows.
func (j *Judge) Index() *index.Index { return j.ix }

// Phrase is some English words, ready to be judged.
type Phrase struct {
	Text string
	// Habit is how posts use it, where that is known.
	Habit *Habit
	// folded are all its words, and words those that are not idle.
	folded []string
	words  []word
	probe  *meaning.Probe
	// categories are the chances of Categories if it is a health term, and health the log odds that it is one, without sight of any text.
	categories []float64
	health     float64
	probed     bool
}

func (p Phrase) head() word { return p.words[len(p.words)-1] }

// Read encodes texts in one batch.
func (j *Judge) Read(ctx context.Context, texts []string) (_ []Phrase, err error) {
	vectors := make([][]float32, len(texts))
	if j.encoder != nil && len(texts) > 0 {
		encoded := make([]string, len(texts))
		for i, text := range texts {
			encoded[i] = meaning.TermText(text)
		}
		if vectors, err = j.encoder.EncodeAll(ctx, encoded); err != nil {
			return nil, err
		}
	}
	phrases := make([]Phrase, len(texts))
	for i, text := range texts {
		phrases[i] = Phrase{Text: text, Habit: &Habit{}, folded: english.FoldedWords(text), words: contentWords(text), probe: j.terms.ProbeOf(vectors[i]), probed: vectors[i] != nil}
		p := &phrases[i]
		if p.categories, p.health = j.lines.classify(p.words, vectors[i]); !p.probed {
			p.health = j.healthByWords(p)
		}
	}
	return phrases, nil
}

// Chance turns log odds into a chance.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// LogOdds is the inverse of Chance, kept finite.
func LogOdds(chance float64) float64 {
	chance = min(max(chance, 0.01), 0.99)
	return math.Log(chance / (1 - chance))
}
