package annotate

import (
	"healthlex/internal/english"
	"healthlex/internal/text"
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
	// secondRoots and secondOrder are roots and order by each word's secondRoot.
	secondRoots uint64
	secondOrder uint16
	words       int
	telling     bool          // some word is neither generic nor a modifier
	traits      trait         // of any word, glue included
	rarest      english.Level // of any word but glue
}

func (b *bag) add(w *word) {
	b.traits |= w.traits
	if w.is(glue) {
		return
	}
	b.roots += w.root
	b.forms += w.form
	b.order = b.order*40503 + uint16(w.root)
	second := w.secondRoot()
	b.secondRoots += second
	b.secondOrder = b.secondOrder*40503 + uint16(second)
	b.telling = b.telling || !w.is(generic|modifier|vague)
	b.rarest = max(b.rarest, w.level)
	b.words++
}

func (b *bag) addAll(tokens []token) {
	for i := range tokens {
		b.add(&tokens[i].word)
	}
}

func (b *bag) key() uint64 { return mix(b.roots) }

// reworded turns "skin changes" into "skin abnormality", and "Menkes syndrome" into "Menkes disease".
func (b *bag) reworded() bag {
	r := *b
	r.roots, r.order, r.traits = b.secondRoots, b.secondOrder, b.traits&^hasSecondRoot
	if b.traits&vague != 0 {
		r.traits |= fault
	}
	return r
}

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

// optionalWords counts the opening words of the term just read, of which a text
// may leave out any one: the first of "markedly reduced vision" or "recurrent
// hand flapping", or either choice in "aplasia/hypoplasia of the thumb".
func (r *reader) optionalWords() int {
	switch t := r.tokens; {
	case len(t) < 3 || t[1].is(glue) || t[len(t)-1].is(glue):
	case t[1].Gap == text.Slash && min(t[0].length, t[1].length) > 3:
		return 2
	case t[0].is(adverb) && !t[1].is(verbal), t[0].is(customary):
		return 1
	}
	return 0
}

// bagWithout returns the bag of the term just read, less one token.
func (r *reader) bagWithout(i int) bag {
	var b bag
	b.addAll(r.tokens[:i])
	b.addAll(r.tokens[i+1:])
	return b
}
