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
	Sibling                    // "type 2" for "type 1", "hip" for "knee"; and as surely another thing, "low iron" for "iron", "lump" for "breast lump"
	Broader                    // it lacks a word of the term
	Reworded                   // some words are shared, and each has its own
	Narrower                   // it has a word more than the term
	Shortened                  // "antifungal" for "antifungal agents"
	Padded                     // "heart problem" for "heart disease"
	Derived                    // "diabetic" for "diabetes"
	Misspelt                   // the same but for a slip
	Equivalent                 // "kidney cyst" for "renal cyst"
	Reordered                  // "pain in the chest" for "chest pain"
	Same                       // the same but for inflection, case and spaces
)

type word struct{ folded, normal, root string }

var (
	padding     = lineOf("padding")
	places      = lineOf("same-place")
	classifiers = english.NormalSet("classifiers")
	amounts     = english.NormalSet("amounts")
	bodyParts   = english.NormalSet("body-parts")
)

// lineOf gives each normal word of a list the number of its line, from 1.
func lineOf(list string) map[string]int {
	numbers := map[string]int{}
	for i, line := range english.Lines(list) {
		for _, normal := range english.NormalWords(line) {
			numbers[normal] = i + 1
		}
	}
	return numbers
}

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
	case w.root == other.root, strings.HasSuffix(w.normal, "gram") && strings.TrimSuffix(w.normal, "m")+"phy" == other.normal:
		return Derived
	case w.isPadding() && padding[w.normal] == padding[other.normal], places[w.normal] > 0 && places[w.normal] == places[other.normal]:
		return Padded
	case english.LevelOf(w.folded) == english.Unknown && english.RunningText.MayRespell(w.folded):
		if cost, near := english.RunningText.Slip(w.folded, other.folded); near && !english.IsEverydaySlip(w.folded, other.folded, cost) {
			return Misspelt
		}
	}
	return Unrelated
}

func (w word) isAmong(others []word) bool {
	return slices.ContainsFunc(others, func(other word) bool { return w.tie(other) != Unrelated })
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

func (w word) isPadding() bool { return padding[w.normal] > 0 }

func (w word) isAmount() bool { return amounts[w.normal] }

func (w word) isClassifier() bool { return classifiers[w.normal] }

func all(words []word, is func(word) bool) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return !is(w) })
}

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
	return compareRest(own, spare)
}

// compareRest relates two terms that share a word by the words that only one has.
func compareRest(own, spare []word) Relation {
	both := func(is func(word) bool) bool { return slices.ContainsFunc(own, is) && slices.ContainsFunc(spare, is) }
	switch {
	case len(own) == 0 && all(spare, word.isClassifier):
		return Shortened
	case len(own) == 0 && slices.ContainsFunc(spare, word.isBodyPart), len(own)*len(spare) == 0 && slices.ContainsFunc(slices.Concat(own, spare), word.isAmount):
		return Sibling
	case all(spare, word.isPadding):
		return Narrower
	case all(own, word.isPadding):
		return Broader
	case both(word.isLabel), both(word.isBodyPart):
		return Sibling
	}
	return Reworded
}

// relate returns the closest relation of a phrase to any term of a concept, and that term's scope.
// A match of all words stands. Short of one, a phrase that opposes the concept's name, or is its sibling, is that.
func relate(phrase []word, terms []term) (closest Relation, scope graph.Scope) {
	if len(terms) == 0 {
		return Unrelated, graph.Exact
	}
	for _, t := range terms {
		relation := compareWords(phrase, t.words)
		if relation < Derived && t.scope != graph.Exact || relation < Same && t.abbreviation {
			relation = Unrelated
		}
		if relation > closest || relation == closest && t.scope == graph.Exact {
			closest, scope = relation, t.scope
		}
	}
	// "Low iron" is no iron, though its words are equivalent to those of "reduced iron".
	if name := terms[0].words; closest > Equivalent || closest == Equivalent && (len(name) >= len(phrase) || compareWords(phrase, name) != Sibling) {
		return closest, scope
	}
	if contrast := contrast(phrase, terms[0].words); contrast != Unrelated && (contrast == Opposite || closest < Padded || closest == Equivalent) {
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
