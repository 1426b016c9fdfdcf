package judge

// Health terms are told from chat by a logistic regression on the encoder's
// vectors. It is learnt anew from two lists of examples, so it suits any model.

import (
	"context"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/internal/english"
	"healthlex/internal/simd"
)

const (
	lineRounds = 200
	lineStep   = 16
	// lineRidge holds the weights towards zero, as the examples are few beside the dimensions.
	lineRidge = 0.0006
)

// line parts health terms from chat.
type line struct {
	weights []float32
	bias    float32
}

func (l line) logOdds(vector []float32) float64 { return float64(simd.Dot(l.weights, vector) + l.bias) }

func examples(list string) (texts []string) {
	for _, row := range english.Lines(list) {
		texts = append(texts, strings.Split(row, ", ")...)
	}
	return texts
}

func learnLine(ctx context.Context, encoder Encoder) (line, error) {
	health := examples("health-examples")
	vectors, err := encoder.EncodeAll(ctx, slices.Concat(health, examples("chat-examples")))
	if err != nil {
		return line{}, err
	}
	l := line{weights: make([]float32, len(vectors[0]))}
	errs, share := make([]float32, len(vectors)), 1/float32(len(vectors))
	for range lineRounds {
		for i, vector := range vectors {
			if errs[i] = float32(-Chance(l.logOdds(vector))); i < len(health) {
				errs[i]++
			}
		}
		for k := range l.weights {
			l.weights[k] *= 1 - lineStep*lineRidge
		}
		for i, vector := range vectors {
			l.bias += share * errs[i]
			for k, x := range vector {
				l.weights[k] += lineStep * share * errs[i] * x
			}
		}
	}
	return l, nil
}

var bodily = union(english.NormalList, "health", "body-parts", "symptom-verbs", "drug-words", "procedure-words", "device-words", "homely")

// The log odds from which a noun phrase is a health term: one that the annotator understands,
// one whose capital makes it look like a person or an office, and any other.
const knownHealth, namedHealth, newHealth = -1, 2.2, 0.8

// IsHealthTerm judges a noun phrase.
func (j *Judge) IsHealthTerm(p Phrase) bool {
	words := english.FoldedWords(p.Text)
	if IsEmpty(words) {
		return false
	}
	if len(j.vocab.Named(p.Text)) > 0 && len(j.ix.Affirmed(p.Text)) > 0 {
		return j.Health(p) >= knownHealth || !english.IsPlain(p.Text)
	}
	if first, _, several := strings.Cut(p.Text, " "); several && first != words[0] && !english.HasInitials(p.Text) {
		return !SpeaksInPassing(words) && j.Health(p) >= namedHealth
	}
	return !SpeaksInPassing(words) && j.Health(p) >= newHealth
}

// bodilyOdds is what a head from those lists adds.
const bodilyOdds = 0.6

// Health returns the log odds that a phrase is a health term, without sight of any text around it.
func (j *Judge) Health(p Phrase) float64 {
	if len(p.words) == 0 {
		return LogOdds(0)
	}
	head := p.words[len(p.words)-1]
	switch {
	case p.vector != nil && (bodily[head.normal] || head.isBodyPart()):
		return j.line.logOdds(p.vector) + bodilyOdds
	case p.vector != nil:
		return j.line.logOdds(p.vector)
	case bodily[head.normal], english.PlainWords(head.folded) != "", english.HasInitials(p.Text):
		return 2
	case english.LevelOf(head.folded) == english.Rare, english.LevelOf(head.folded) == english.Unknown:
		return 1
	case len(j.ix.Affirmed(p.Text)) > 0, slices.ContainsFunc(p.words, func(w word) bool { return bodily[w.normal] }):
		return 0.5
	}
	return -2
}

var medical = union(english.NormalList, "body-parts", "medical-words")

// wideVocabulary is the number of concepts from which the lack of any mention says something of a text.
const wideVocabulary = 5000

// IsAboutHealth judges an article by its title and its first sentence.
func (j *Judge) IsAboutHealth(title, lead string) bool {
	isBodily := func(w word) bool { return medical[w.normal] }
	isTopic := func(no graph.ConceptNo) bool { return relevance.Of(j.vocab.Concept(no)) == relevance.Topic }
	return j.vocab.Count() < wideVocabulary || slices.ContainsFunc(contentWords(title+" "+lead), isBodily) || slices.ContainsFunc(j.ix.Affirmed(lead), isTopic)
}
