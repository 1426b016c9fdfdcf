package judge

import (
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/internal/english"
)

var bodily = union(english.NormalList, "health", "body-parts", "symptom-verbs", "drug-words", "procedure-words", "device-words", "homely")

// The log odds from which a noun phrase is a health term: one that the annotator understands,
// one whose capital makes it look like a person or an office, and any other.
const knownHealth, namedHealth, newHealth = -1, 2.2, 0.8

// IsHealthTerm judges a noun phrase.
func (j *Judge) IsHealthTerm(p Phrase) bool {
	words := p.folded
	if IsEmpty(words) {
		return false
	}
	if len(j.vocab.Named(p.Text)) > 0 && len(j.ix.Affirmed(p.Text)) > 0 {
		return p.health >= knownHealth || !english.IsPlain(p.Text)
	}
	if len(words) > 1 && unicode.IsUpper([]rune(p.Text)[0]) && !english.HasInitials(p.Text) {
		return !speaksInPassing(words) && p.health >= namedHealth
	}
	return !speaksInPassing(words) && p.health >= newHealth
}

func (w word) isBodily() bool { return bodily[w.normal] || w.isBodyPart() }

// healthByWords returns the log odds that a phrase is a health term, where there is no encoder.
func (j *Judge) healthByWords(p *Phrase) float64 {
	if len(p.words) == 0 {
		return LogOdds(0)
	}
	switch head := p.head(); {
	case head.isBodily(), english.PlainWords(head.folded) != "":
		return 2
	case english.LevelOf(head.folded) == english.Rare && len(head.folded) > len("james"), len(j.ix.Affirmed(p.Text)) > 0:
		return 1
	case slices.ContainsFunc(p.words, word.isBodily):
		return 0.5
	}
	return -2
}

var medical = union(english.NormalList, "body-parts", "medical-words")

// wideVocabulary is the number of concepts from which the lack of any mention says something of a text.
const wideVocabulary = 5000

// IsAboutHealth judges an article by its title and its first sentence. The proper names in that
// tell nothing: the Fleet Air Arm is no arm, and AD 50 no Alzheimer's disease.
func (j *Judge) IsAboutHealth(title, lead string) bool {
	words := strings.Fields(lead)
	for i, w := range words {
		if i > 0 && w != strings.ToLower(w) {
			words[i] = ","
		}
	}
	lead = strings.Join(words, " ")
	isBodily := func(w word) bool { return medical[w.normal] }
	isTopic := func(no graph.ConceptNo) bool { return relevance.Of(j.vocab.Concept(no)) == relevance.Topic }
	return j.vocab.Count() < wideVocabulary || slices.ContainsFunc(contentWords(title+" "+lead), isBodily) || slices.ContainsFunc(j.ix.Affirmed(lead), isTopic)
}
