package judge

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

// Relation is what a phrase's words say that it is to a concept. A later one is closer.
type Relation uint8

// The relations.
const (
	Opposite   Relation = iota // "low" for "high"
	Unrelated                  // no word in common
	Sibling                    // "type 2" for "type 1", "hip" for "knee"
	Broader                    // it lacks a word of the term
	Reworded                   // some words are shared, and each has its own
	Narrower                   // it has a word more than the term
	Padded                     // "heart problem" for "heart disease"
	Derived                    // "diabetic" for "diabetes"
	Misspelt                   // the same but for a slip
	Equivalent                 // "kidney cyst" for "renal cyst"
	Reordered                  // "pain in the chest" for "chest pain"
	Same                       // the same but for inflection, case and spaces
)

type word struct{ folded, normal, root string }

var (
	padding   = english.NormalSet("any-ailment")
	bodyParts = english.NormalSet("body-parts")
)

func contentWords(text string) (words []word) {
	for w := range english.Words(text) {
		if folded := english.Fold(w.Spelling); !english.IsIdle(folded) || w.Spelling == "A" {
			normal := english.Normalize(folded)
			words = append(words, word{folded, normal, string(english.AppendRoot(nil, []byte(normal)))})
		}
	}
	return words
}

// tie is how one word stands for another, or Unrelated.
func (w word) tie(other word) Relation {
	switch {
	case w.normal == other.normal && w.isParticiple() == other.isParticiple():
		return Same
	case w.normal != other.normal && slices.Contains(english.Equivalents(w.normal), other.normal):
		return Equivalent
	case w.root == other.root:
		return Derived
	case english.LevelOf(w.folded) == english.Unknown && english.RunningText.MayRespell(w.folded):
		if cost, near := english.RunningText.Slip(w.folded, other.folded); near && !english.IsEverydaySlip(w.folded, other.folded, cost) {
			return Misspelt
		}
	}
	return Unrelated
}

func (w word) isParticiple() bool {
	return strings.HasSuffix(w.folded, "ing") || strings.HasSuffix(w.folded, "ed")
}

func (w word) isLabel() bool {
	return len(w.normal) == 1 || strings.ContainsAny(w.normal, "0123456789")
}

func (w word) isBodyPart() bool {
	return bodyParts[w.normal] || slices.ContainsFunc(english.Equivalents(w.normal), func(normal string) bool { return bodyParts[normal] })
}

func (w word) isPadding() bool { return padding[w.normal] }

func spelt(words []word, form func(word) string) (forms []string) {
	for _, w := range words {
		forms = append(forms, form(w))
	}
	return forms
}

func normalOf(w word) string { return w.normal }
func foldedOf(w word) string { return w.folded }

// compareWords relates a phrase to one term.
func compareWords(phrase, term []word) Relation {
	relation, spare := Same, slices.Clone(term)
	var own []word
	for _, w := range phrase {
		best, at := Unrelated, -1
		for i, other := range spare {
			if tie := w.tie(other); tie > best {
				best, at = tie, i
			}
		}
		if at < 0 {
			own = append(own, w)
		} else {
			relation, spare = min(relation, best), slices.Delete(spare, at, at+1)
		}
	}
	alike := strings.Join(spelt(phrase, normalOf), "") == strings.Join(spelt(term, normalOf), "")
	switch {
	case len(own)+len(spare) == 0 && relation == Same && !alike:
		return Reordered
	case len(own)+len(spare) == 0:
		return relation
	case alike:
		return Same
	case len(own) == len(phrase):
		return Unrelated
	}
	if slices.ContainsFunc(own, word.isPadding) && slices.ContainsFunc(spare, word.isPadding) {
		own, spare = slices.DeleteFunc(own, word.isPadding), slices.DeleteFunc(spare, word.isPadding)
	}
	return compareRest(own, spare)
}

// compareRest relates two terms that share a word by the words that only one has.
func compareRest(own, spare []word) Relation {
	both := func(is func(word) bool) bool { return slices.ContainsFunc(own, is) && slices.ContainsFunc(spare, is) }
	switch {
	case len(own)+len(spare) == 0:
		return Padded
	case len(spare) == 0:
		return Narrower
	case len(own) == 0:
		return Broader
	case both(word.isLabel), both(word.isBodyPart):
		return Sibling
	}
	return Reworded
}

// mostTerms is how many of a concept's terms a phrase is compared with.
const mostTerms = 60

// relate returns the closest relation of a phrase to any term of a concept, and that term's scope.
// A match of all words stands. Short of one, a phrase that opposes the concept's name, or is its sibling, is that.
func (j *Judge) relate(p Phrase, no graph.ConceptNo) (closest Relation, scope graph.Scope) {
	synonyms := j.vocab.Assertions(no)
	if len(synonyms) == 0 {
		return Unrelated, graph.Exact
	}
	for _, s := range synonyms[:min(len(synonyms), mostTerms)] {
		if s.Lang != graph.English {
			continue
		}
		relation := compareWords(p.words, contentWords(s.Text))
		if relation < Derived && (s.Scope != graph.Exact || s.Abbreviation) {
			relation = Unrelated
		}
		if relation > closest || relation == closest && s.Scope == graph.Exact {
			closest, scope = relation, s.Scope
		}
	}
	if closest >= Equivalent {
		return closest, scope
	}
	if contrast := contrast(p.words, contentWords(synonyms[0].Text)); contrast != Unrelated && (contrast == Opposite || closest < Padded) {
		return contrast, graph.Exact
	}
	return max(closest, Unrelated), scope
}

// contrast is Opposite, Sibling or Unrelated.
func contrast(a, b []word) Relation {
	switch {
	case english.Opposed(spelt(a, foldedOf), spelt(b, foldedOf)):
		return Opposite
	case compareWords(a, b) == Sibling:
		return Sibling
	}
	return Unrelated
}
