package annotate

// A loose match has the roots of a term's words in any fitting order, with
// articles, prepositions and a modifier or two among them: "pain in my left
// chest" for "chest pain". Misspelt words take part as their corrections.

import "healthlex/internal/english"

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

// matchBagsFrom tries each run of words from first, with and without its inner modifiers.
func (s *scanner) matchBagsFrom(first int) {
	var all, bare bag
	for last := first; last < first+maxBagTokens && bare.words < maxBagWords; last++ {
		if last > first && !s.continues(last) {
			return
		}
		w := &s.tokens[last].word
		if w.breaksBag() || !w.is(glue|modifier) && !s.inSomeTerm(w) {
			return
		}
		all.add(w)
		interrupts := w.is(modifier) && last > first
		if !interrupts {
			bare.add(w)
		}
		if w.is(glue) && w.is(stop|copula) {
			continue
		}
		s.matchBag(&all, match{first: first, last: last})
		if bare.words < all.words && !interrupts {
			s.matchBag(&bare, match{first: first, last: last, interrupted: true})
		}
	}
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
	w := &s.tokens[m.first]
	switch {
	case m.first != m.last || m.fit == rearranged:
		return false
	case m.fit == misspelt:
		return w.form == m.entry.signature
	case w.is(generic) || w.level <= english.Everyday && !w.is(health):
		return false
	}
	return m.entry.is(quality) && !w.is(substituted) || w.is(adjectival) && !w.is(substituted) && !m.entry.is(substitutedTerm)
}

// orderFits knows that a preposition turns a phrase round: "chest pain" is "pain
// in the chest", but neither "chest in pain" nor "pain chest".
func (s *scanner) orderFits(b *bag, m match) bool {
	textLinked, termLinked := b.traits&link != 0, m.entry.is(linked)
	switch {
	case s.tokens[m.last].is(nounOnly) && !s.isNoun(m.last) && b.traits&(copula|link) != 0:
		return false // "the pain is back"
	case b.order == m.entry.shape:
		return termLinked || !textLinked || m.entry.is(inverted)
	case textLinked && termLinked:
		return false // "left to right", "right to left"
	}
	return textLinked || termLinked || b.traits&copula != 0 || m.entry.is(inverted) || b.words > 2 || b.rarest > english.Familiar
}

// cutsTerm reports whether a match ends inside a literal term that it does not
// start in, as "pain in my back" would in "pain in my back teeth".
func (s *scanner) cutsTerm(m match) bool {
	return !m.coordinated && s.continuesTerm(m.last+1) && !s.continuesTerm(m.last)
}
