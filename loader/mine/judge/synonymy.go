package judge

// Whether a phrase is a synonym of a concept.

import (
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

var synonymy = model[*pair]{
	{"base", -4, -5.4, func(*pair) float64 { return 1 }},

	// How the words compare.
	{"all words match", 2.6, 4.1, func(x *pair) float64 { return one(x.matches()) }},
	{"shortened", 0.3, -0.1, func(x *pair) float64 { return one(x.Relation == Shortened) }},
	{"equivalent words", 1.4, 0.8, func(x *pair) float64 { return one(x.Relation == Equivalent) }},
	{"words turned round", -0.7, -0.5, func(x *pair) float64 { return one(x.Relation == Reordered && !x.phrase.hasStop()) }},
	{"an inexact term", -0.8, -0.6, func(x *pair) float64 { return one(x.Scope != graph.Exact) }},
	{"broader", 1.1, 0.8, func(x *pair) float64 { return one(x.Relation == Broader) }},
	{"as much a piece of others", -0.5, -0.6, func(x *pair) float64 { return math.Log1p(x.alsoBroader()) }},
	{"narrower", -1.7, -1.2, func(x *pair) float64 { return one(x.Relation == Narrower) }},
	{"its name and more", -2, -1.4, func(x *pair) float64 {
		return one(x.Relation != Narrower && compareWords(x.phrase.words, x.concept.name()) == Narrower)
	}},
	{"a remark on it", -1.6, -1.4, func(x *pair) float64 { return one(x.Relation == Narrower && x.phrase.isRemark()) }},
	{"it ends the phrase", -1.9, -1.6, func(x *pair) float64 { return one(x.phrase.Habit.heads[x.Concept] > 0) }},
	{"its name is narrowed", -0.7, -0.5, func(x *pair) float64 { return one(x.isNarrowed()) }},
	{"its initials", 4.3, 3.9, func(x *pair) float64 { return one(x.spellsOut()) }},
	{"its terms have the words", -1.1, -0.8, func(x *pair) float64 { return one(x.concept.covers(x.phrase.words, false)) }},
	{"its definition has the rest", 1.8, 1.9, func(x *pair) float64 { return one(x.concept.covers(x.phrase.words, true)) }},
	{"the glossary's words", 1, 1, func(x *pair) float64 { return one(x.glossed) }},

	// What the queries make of it.
	{"translation", 2.6, 4.2, func(x *pair) float64 { return math.Sqrt(x.words) * one(!x.matches()) }},
	{"annotation", 2.3, 2.4, func(x *pair) float64 { return x.meant() }},
	{"annotation of initials", 4.1, 1.3, func(x *pair) float64 { return x.meant() * one(english.HasInitials(x.phrase.Text)) }},
	{"a slip of what is often written", 1.4, 0.7, func(x *pair) float64 { return one(x.isSlip()) * x.elsewhere() }},
	{"often written", 1, 1, func(x *pair) float64 { return x.elsewhere() }},

	// What the encoder makes of it. It cannot spell.
	{"no vector", -0.5, 0, func(x *pair) float64 { return one(x.phrase.probe != nil && !x.likeness.Known()) }},
	{"cosine", 0.9, 0, func(x *pair) float64 { return x.encoded((x.Cosine - usualCosine) / cosineSpread) }},
	{"cosine where the words are sure", 0.6, 0, func(x *pair) float64 {
		return one(x.likeness.Known() && x.isSure()) * max(-1, (x.Cosine-usualCosine)/cosineSpread)
	}},
	{"the nearest", 0.6, 0, func(x *pair) float64 { return one(x.likeness.Known() && x.behind(false) == 0) }},
	{"another of its source lies nearer", -0.8, 0, func(x *pair) float64 { return x.encoded(x.behind(true)) }},
	{"its category", 0.8, 0.3, func(x *pair) float64 {
		return math.Log(0.1+x.phrase.agreement(x.concept.groups)) * one(!x.isSlip() && !english.HasInitials(x.phrase.Text))
	}},

	// Whether the phrase is a term at all.
	{"one word", -0.5, -0.8, func(x *pair) float64 { return one(len(x.phrase.words) == 1) }},
	{"one common word", -1.5, -0.7, func(x *pair) float64 {
		return one(x.phrase.isLoneWord() && english.LevelOf(x.phrase.head().folded) == english.Common)
	}},
	{"stands alone", 0.4, 0.3, func(x *pair) float64 { return x.phrase.Habit.share(x.phrase.Habit.Alone, 0.5) }},
	{"names another", 0.1, 1.5, func(x *pair) float64 { return one(x.isTwin) }},
}

// naming is whether a phrase that means a concept is a name of it, and not an adjective, a verb or a near miss.
var naming = model[*pair]{
	{"a name", 0.4, 0.5, func(*pair) float64 { return 1 }},
	{"a lone word", -1, -1, func(x *pair) float64 {
		return one(len(x.phrase.words) == 1 && !x.isSlip() && !english.HasInitials(x.phrase.Text))
	}},
	{"a derived word", -0.8, -0.8, func(x *pair) float64 { return one(x.Relation == Derived && !x.isSlip()) }},
	{"an adjective", -1.4, -1.4, func(x *pair) float64 { return one(x.phrase.isAdjective()) }},
	{"a past form", -2.6, -2.5, func(x *pair) float64 { return one(x.phrase.isPast()) }},
	{"a verb of complaint", -0.5, -0.6, func(x *pair) float64 { return one(symptomVerbs[x.phrase.head().normal]) }},
	{"stands as no noun", -2.2, -2.2, func(x *pair) float64 { return x.phrase.Habit.predicated() }},
	{"ends a phrase", 1.3, 1.3, func(x *pair) float64 { return x.phrase.Habit.share(x.phrase.Habit.closing, 0.5) }},
	{"stands as mentions do", 0.9, 0.9, func(x *pair) float64 { return x.phrase.Habit.fit() }},
	{"another's name", -0.2, 0, func(x *pair) float64 { return one(x.isTwin) }},
}

var symptomVerbs = english.NormalSet("symptom-verbs")

// nearly is how often a curator is taken to accept what means a concept, and is no name of it.
const nearly = 0.5

func (x *pair) chance() float64 {
	hasVectors := x.phrase.probe != nil
	return synonymy.chance(x, hasVectors) * (nearly + (1-nearly)*naming.chance(x, hasVectors))
}

const usualCosine, cosineSpread = 0.8, 0.1

func (x *pair) matches() bool { return x.Relation >= Shortened }

// leastRespelt is the score of Translate from which it has taken an unknown word for a term.
const leastRespelt = 0.3

func (x *pair) isSlip() bool {
	return x.Relation == Misspelt || len(x.phrase.words) == 1 && (x.Relation == Unrelated || x.Relation == Derived) && x.words >= leastRespelt && !english.HasInitials(x.phrase.Text) &&
		english.LevelOf(x.phrase.head().folded) == english.Unknown && x.concept.isSpeltNear(x.phrase.head().folded)
}

// sureWords is the score of Translate from which it has explained all of the phrase and all of a term.
const sureWords = 0.85

// isSure reports whether the words speak so clearly that the encoder, which knows few learned ones, has little to add.
func (x *pair) isSure() bool {
	return x.Relation >= Derived || x.glossed || x.isSlip() || x.words >= sureWords && x.Relation != Broader
}

// alsoBroader counts, for a phrase that lacks a word of the concept's term, the other concepts of which that is so.
func (x *pair) alsoBroader() (n float64) {
	for _, r := range x.rivals {
		n += one(r != x && x.Relation == Broader && r.Relation == Broader)
	}
	return n
}

// encoded is a value where the encoder can judge the pair, and else 0.
func (x *pair) encoded(value float64) float64 { return value * one(x.likeness.Known() && !x.isSure()) }

// behind is how far the concept's cosine trails that of its rivals, or of those which its sources tell apart
// from it. Any other may be the same thing, in a source that was not joined.
func (x *pair) behind(toldApart bool) float64 {
	most := x.Cosine
	for _, r := range x.rivals {
		if r.Cosine > most && (!toldApart || shareSource(x.concept.codes, r.concept.codes)) {
			most = r.Cosine
		}
	}
	return (most - x.Cosine) / cosineSpread
}

// meant is the annotator's mean confidence that the phrase means the concept.
func (x *pair) meant() float64 {
	return x.phrase.Habit.meant[x.Concept] / float64(max(1, x.phrase.Habit.Whole))
}

// elsewhere is the share of the concept's mentions that are in other words.
func (x *pair) elsewhere() float64 {
	h := x.phrase.Habit
	if h.census == nil {
		return 0
	}
	all := h.census.mentions[x.Concept]
	return (all - h.meant[x.Concept]) / (all + 2)
}

var narrowing = union(english.NormalList, "narrowing-words", "customary")

// isNarrowed reports whether the concept's name picks out some cases of a thing, and the phrase does not.
func (x *pair) isNarrowed() bool {
	return slices.ContainsFunc(x.concept.name(), func(w word) bool { return narrowing[w.normal] && !w.isAmong(x.phrase.words) })
}

func (x *pair) spellsOut() bool {
	letters := strings.ToLower(strings.TrimSuffix(x.phrase.Text, "s"))
	return english.HasInitials(x.phrase.Text) && slices.ContainsFunc(x.concept.terms, func(t term) bool {
		return strings.Join(spelt(t.words, func(w word) string { return w.folded[:1] }), "") == letters
	})
}
