package annotate

// A loose match has the roots of a term's words in any fitting order, with
// articles, prepositions and a modifier or two among them: "pain in my left
// chest" for "chest pain". Misspelt words take part as their corrections.

import (
	"strings"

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
	// faultRoots and faultOrder are what roots and order would be with "abnormality" for each vague word.
	faultRoots uint64
	faultOrder uint16
	words      int
	telling    bool          // some word is neither generic nor a modifier
	traits     trait         // of any word, glue included
	rarest     english.Level // of any word but glue
}

func (b *bag) add(w *word) {
	b.traits |= w.traits
	if w.is(glue) {
		return
	}
	b.roots += w.root
	b.forms += w.form
	b.order = b.order*40503 + uint16(w.root)
	root := w.root
	if w.is(vague) {
		root = faultRoot
	}
	b.faultRoots += root
	b.faultOrder = b.faultOrder*40503 + uint16(root)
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

// asFault turns "skin changes" into "skin abnormality", as ontologies name such things.
func (b *bag) asFault() bag {
	f := *b
	f.roots, f.order, f.traits = b.faultRoots, b.faultOrder, b.traits&^vague|fault
	return f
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

func (s *scanner) inSomeTerm(w *word) bool {
	return w.is(inLexicon|vague) || s.overlay.filter.mayHold(w.root)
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
	if (s.tokens[first].is(wholeBag) || len(s.replaced) > 0) && s.mayStandFor(first) {
		s.matchBag(&all, match{first: first, last: first})
	}
	bare, allKnown, skipped := all, true, false
	for last := first + 1; last < first+maxBagTokens && bare.words < maxBagWords && s.continues(last); last++ {
		w := &s.tokens[last].word
		interrupts := w.is(modifier) || !skipped && (w.is(descriptive) || w.is(adjectival) && !w.is(substituted)) &&
			s.modifiesNext(last) && all.traits&copula == 0
		known := w.is(glue) || s.inSomeTerm(w)
		if w.breaksBag() || !known && !interrupts {
			return
		}
		if last == first+1 && w.is(filler) && w.is(stop) && !s.mayTakeObject(first) {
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

// mayTakeObject reports whether an article or "has" may follow token i inside a
// term: "broke my ankle" and "chest has been hurting", but not "close my eyes".
func (s *scanner) mayTakeObject(i int) bool {
	return s.tokens[i].is(verbal|substituted|health) || s.tokens[i].level > english.Common || cues.actionOf(s.tokens[i+1].cue)&widens != 0
}

// mayStandFor reports whether token i alone may be a misspelling of a term, or
// its adjective used as in "I am diabetic", rather than in "diabetic diet".
func (s *scanner) mayStandFor(i int) bool {
	w := &s.tokens[i]
	if w.is(corrected) {
		return true
	}
	return !w.is(generic|substituted|bodyPart|nounOnly|ownSense) && (w.level > english.Everyday || w.is(health)) &&
		(!s.modifiesNext(i) || i > 0 && s.tokens[i-1].is(copula|modifier) && s.tokens[i-1].is(copula|stop))
}

// matchBag adds a copy of m for each term that the bag fits.
func (s *scanner) matchBag(b *bag, m match) {
	if !b.telling && b.traits&corrected == 0 {
		return
	}
	before := len(s.matches)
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
	if b.traits&vague != 0 && b.words > 1 && len(s.matches) == before && s.namesFault(b, m) {
		fault := b.asFault()
		s.matchBag(&fault, m)
	}
}

// namesFault takes "skin changes", "lesions of the skin" and "problems sleeping",
// but not "change my skin" or "finding a laboratory".
func (s *scanner) namesFault(b *bag, m match) bool {
	switch first := &s.tokens[m.first]; {
	case b.traits&(copula|corrected) != 0 || first.is(verbal) && (first.is(vague) || first.level == english.Common && !first.is(substituted|health)):
		return false
	case first.is(vague):
		next := &s.tokens[m.first+1]
		return next.is(link) && b.traits&(bodyPart|substituted) != 0 || next.is(verbal) && !next.is(glue) && m.last == m.first+1
	}
	return s.tokens[m.last].is(vague) && !s.tokens[m.last].is(verbal) && b.traits&glue == 0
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
	predicate := s.continues(m.first) && s.tokens[m.first-1].is(stop|glue|modifier) && !s.tokens[m.first-1].is(link)
	return w.is(adjectival) && (predicate || !w.isEnglish()) || w.is(verbal) && (!w.is(commonStem) || strings.HasSuffix(written, "ed")) ||
		w.is(health) && strings.HasSuffix(written, "y")
}

// orderFits knows that a preposition turns a phrase round: "chest pain" is "pain
// in the chest", but neither "chest in pain" nor "pain chest".
func (s *scanner) orderFits(b *bag, m match) bool {
	textLinked, termLinked := b.traits&link != 0, m.entry.is(linked)
	switch {
	case s.tokens[m.last].is(nounOnly) && !s.isNoun(m.last) && b.traits&(copula|link) != 0:
		return false // "the pain is back"
	case s.tokens[m.last].is(ownSense) && b.traits&copula == 0 && b.order == m.entry.shape:
		return false // "eye drops", which a literal match has refused
	case s.tokens[m.last].is(adjectival) && s.modifiesNext(m.last):
		return false // "defects of the facial" goes on
	case b.order == m.entry.shape:
		return termLinked || !textLinked || m.entry.is(inverted) || b.words > 2 && !m.interrupted ||
			s.tokens[m.first].is(descriptive) && s.tokens[m.first+1].is(link) && b.traits&filler == 0 // "short in stature"
	case textLinked && termLinked:
		return false // "left to right", "right to left"
	}
	return textLinked || termLinked || b.traits&copula != 0 || m.entry.is(inverted) ||
		!m.interrupted && (b.words > 2 || b.rarest > english.Familiar || b.traits&fault != 0)
}

// cutsTerm reports whether a match ends inside a literal term that it does not
// start in, as "pain in my back" would in "pain in my back teeth".
func (s *scanner) cutsTerm(m match) bool {
	return !m.coordinated && s.continuesTerm(m.last+1) && !s.continuesTerm(m.last)
}
