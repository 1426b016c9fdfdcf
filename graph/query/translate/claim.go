package translate

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

// A claim is a phrase's stance, ready to judge concepts.
type claim struct {
	stance
	// absent holds the normal words for what is denied.
	absent map[string]bool
}

func (p phrase) claim(l *linker) claim {
	c := claim{stance: p.stance}
	if c.denied == 0 {
		return c
	}
	c.absent = map[string]bool{}
	deny := func(w word) {
		for other, strength := range l.slots([]word{w})[0].strengths {
			c.absent[other] = c.absent[other] || strength >= equalStrength
		}
	}
	for i, w := range p.words {
		if c.denied&(1<<i) != 0 {
			deny(w)
		}
	}
	for _, r := range everyday().rewrites(p.words, l.known) {
		if r.positions&c.denied != 0 && r.positions&c.deniers == 0 {
			deny(r.words[len(r.words)-1])
		}
	}
	return c
}

const (
	deniedFactor    = 0.2
	unchangedFactor = 0.5
)

// opposite rules a match out.
var opposite = doubt{0, "the phrase says the opposite"}

// doubt judges a concept by its names and by the synonym that matched a reading of the phrase.
func (c claim) doubt(s *segment, concept uint32, read []word, synonyms []graph.Assertion, matched int) doubt {
	if c.stance == (stance{}) {
		return noDoubt
	}
	var words []string
	for i, synonym := range synonyms {
		if i == matched || synonym.Preferred {
			words = append(words, english.NormalWords(synonym.Text)...)
		}
	}
	amount, troubled := english.Amount(words...), slices.ContainsFunc(words, isTrouble)
	lacking := slices.ContainsFunc(words, isLess)
	if amount == 0 && lacking && !slices.ContainsFunc(words, func(w string) bool { return english.Amount(w) > 0 }) {
		amount = -1
	}
	// Too much of a lack is that lack: "hair won't stop falling out".
	saysLess := slices.ContainsFunc(read, func(w word) bool { return !w.cancelled && isLess(w.normal) })
	denied := !lacking && !troubled && slices.ContainsFunc(s.wordsOf.Across(s.termsOf(concept)), func(w uint32) bool { return c.absent[s.words.Word(w)] })
	switch {
	case c.amount < 0 && amount > 0, c.amount > 0 && amount < 0 && !saysLess, c.unchanged*amount > 0 && !troubled, denied && amount > 0:
		return opposite
	case denied || c.untroubled:
		return doubt{deniedFactor, "the phrase denies it"}
	case c.unchanged < 0 || c.unchanged > 0 && !lacking && !troubled:
		return doubt{unchangedFactor, "the phrase says that something does not change"}
	case (c.amount != 0 || c.unchanged != 0) && !s.concepts[concept].isFinding():
		return doubt{unchangedFactor, "the phrase gives an amount, and the concept is no finding"}
	}
	return noDoubt
}

func isTrouble(normal string) bool {
	return trouble[normal] || unable[normal] || strings.HasPrefix(normal, "dys") || english.Negation(normal) != ""
}

var lacks = english.List("lacks")

func isLess(normal string) bool {
	return english.Amount(normal) < 0 || slices.ContainsFunc(lacks, func(start string) bool { return strings.HasPrefix(normal, start) })
}
