package annotate

// A loose match has the roots of a term's words in any fitting order, with
// articles, prepositions and a modifier or two among them: "pain in my left
// chest" for "chest pain". Misspelt words take part as their corrections.

import (
	"strings"

	"healthlex/internal/english"
)

const (
	maxBagWords  = 8
	maxBagTokens = 16
	// glue is the words that a loose key leaves out.
	glue = filler | link | copula
)

// bag accumulates the loose key of some words.
type bag struct {
	roots uint64
	// forms hashes the set of normal forms, and order the sequence of roots.
	forms, order uint16
	words        int
	traits       trait         // of any word, glue included
	rarest       english.Level // of any word but glue
}

func (b *bag) add(w *word) {
	b.traits |= w.traits
	if w.is(glue) {
		return
	}
	b.roots += w.root
	b.forms += w.form
	b.order = b.order*40503 + uint16(w.root)
	b.rarest = max(b.rarest, w.level)
	b.words++
}

func (b *bag) addAll(tokens []token) {
	for i := range tokens {
		b.add(&tokens[i].word)
	}
}

func (b *bag) key() uint64 { return mix(b.roots) }

// breaksBag reports whether no loose match can have this word.
func (w *word) breaksBag() bool { return w.is(han) || w.is(stop) && !w.is(glue|modifier) }

// wholeBag returns the bag of the term just read. A term has none, and matches
// only literally, if function words carry its meaning: "on edge", "can't sleep".
func (r *reader) wholeBag() (bag, bool) {
	var b bag
	for i := range r.tokens {
		t := &r.tokens[i]
		atEdge := i == 0 || i == len(r.tokens)-1
		if t.breaksBag() || atEdge && t.is(glue) && t.is(stop|copula) {
			return b, false
		}
		b.add(&t.word)
	}
	return b, b.words > 0 && b.words <= maxBagWords && (b.words > 1 || len(r.tokens) == 1)
}

// coreBag returns the bag of the term just read without an opening adverb,
// which writers leave out: "markedly reduced vision".
func (r *reader) coreBag() (bag, bool) {
	var b bag
	if !r.tokens[0].is(adverb) {
		return b, false
	}
	b.addAll(r.tokens[1:])
	return b, b.words > 1 && !r.tokens[1].is(verbal|glue)
}

func (s *scanner) inSomeTerm(w *word) bool {
	return w.is(inLexicon) || s.overlay.filter.mayHold(w.root)
}

func (s *scanner) matchLoose() {
	for first := range s.tokens {
		if t := &s.tokens[first]; !t.is(glue|stop|han) && s.inSomeTerm(&t.word) {
			s.matchBagsFrom(first)
		}
	}
}

// matchBagsFrom tries each run of words from first: whole, and without the
// modifiers and the first adjective inside it.
func (s *scanner) matchBagsFrom(first int) {
	var all, bare bag
	all.add(&s.tokens[first].word)
	if s.mayStandFor(first) {
		s.matchBag(&all, match{first: first, last: first})
	}
	bare, allKnown, skipped := all, true, false
	for last := first + 1; last < first+maxBagTokens && bare.words < maxBagWords && s.continues(last); last++ {
		w := &s.tokens[last].word
		interrupts := w.is(modifier) || !skipped && w.is(adjectival) && !w.is(substituted) && s.modifiesNext(last) &&
			all.traits&copula == 0
		known := w.is(glue) || s.inSomeTerm(w)
		if w.breaksBag() || !known && !interrupts {
			return
		}
		all.add(w)
		allKnown, skipped = allKnown && known, skipped || interrupts && !w.is(modifier)
		if !interrupts {
			bare.add(w)
		}
		if w.is(glue) && w.is(stop|copula) {
			continue
		}
		if allKnown {
			s.matchBag(&all, match{first: first, last: last})
		}
		if bare.words < all.words && !interrupts {
			s.matchBag(&bare, match{first: first, last: last, interrupted: true})
		}
	}
}

// mayStandFor reports whether token i alone may be a misspelling of a term, or
// its adjective used as in "I am diabetic", rather than in "diabetic diet".
func (s *scanner) mayStandFor(i int) bool {
	w := &s.tokens[i]
	if w.is(corrected) {
		return true
	}
	return !w.is(generic|substituted|bodyPart) && (w.level > english.Everyday || w.is(health)) &&
		(!s.modifiesNext(i) || i > 0 && s.tokens[i-1].is(copula|modifier) && s.tokens[i-1].is(copula|stop))
}

// matchBag adds a copy of m for each term that the bag fits.
func (s *scanner) matchBag(b *bag, m match) {
	for _, e := range s.lookup(b.key()) {
		m.entry, m.fit = e, rearranged
		switch {
		case b.traits&corrected != 0:
			m.fit = misspelt
		case b.forms != e.signature:
			m.fit = derived
		}
		if b.words == 1 && s.wordFits(m) || b.words > 1 && s.orderFits(b, m) && !s.cutsTerm(m) {
			s.matches = append(s.matches, m)
		}
	}
}

// wordFits lets one word stand for another only as its misspelling or its adjective.
func (s *scanner) wordFits(m match) bool {
	w, written := &s.tokens[m.first], s.span(m.first, m.first)
	switch {
	case m.first != m.last || m.fit == rearranged:
		return false
	case m.fit == misspelt:
		return w.form == m.entry.signature
	case m.entry.is(quality):
		return w.folded == m.entry.shape || strings.HasSuffix(written, "ness")
	case m.entry.is(substitutedTerm):
		return false
	}
	return w.is(adjectival) || w.is(verbal) && (w.level > english.Everyday || strings.HasSuffix(written, "ed")) ||
		w.is(health) && strings.HasSuffix(written, "y")
}

// orderFits knows that a preposition turns a phrase round: "chest pain" is "pain
// in the chest", but neither "chest in pain" nor "pain chest".
func (s *scanner) orderFits(b *bag, m match) bool {
	textLinked, termLinked := b.traits&link != 0, m.entry.is(linked)
	switch {
	case s.tokens[m.last].is(nounOnly) && !s.isNoun(m.last) && b.traits&(copula|link) != 0:
		return false // "the pain is back"
	case s.tokens[m.last].is(adjectival) && s.modifiesNext(m.last):
		return false // "defects of the facial" goes on
	case b.order == m.entry.shape:
		return termLinked || !textLinked || m.entry.is(inverted) || b.words > 2 && !m.interrupted
	case textLinked && termLinked:
		return false // "left to right", "right to left"
	}
	return textLinked || termLinked || b.traits&copula != 0 || m.entry.is(inverted) ||
		!m.interrupted && (b.words > 2 || b.rarest > english.Familiar)
}

// cutsTerm reports whether a match ends inside a literal term that it does not
// start in, as "pain in my back" would in "pain in my back teeth".
func (s *scanner) cutsTerm(m match) bool {
	return !m.coordinated && s.continuesTerm(m.last+1) && !s.continuesTerm(m.last)
}
