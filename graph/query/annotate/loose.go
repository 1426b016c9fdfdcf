package annotate

// A loose match has the roots of a term's words in any fitting order, with
// articles, prepositions and a modifier or two among them: "pain in my left
// chest" for "chest pain". Misspelt words take part as their corrections.

import (
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

func (s *scanner) inSomeTerm(w *word) bool {
	return w.is(inLexicon|hasSecondRoot) || s.overlayMayHold(w.root)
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
	if t := &s.tokens[first]; (t.is(wholeBag) || len(s.overlay) > 0) && t.marks&termAlone == 0 && s.mayStandFor(first) {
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
// its adjective used as in "I am asthmatic", rather than in "asthmatic wheeze".
func (s *scanner) mayStandFor(i int) bool {
	w := &s.tokens[i]
	if w.is(corrected) {
		return true
	}
	return !w.is(generic|substituted|bodyPart|nounOnly|ownSense) && (w.level > english.Everyday || w.is(health)) &&
		(!s.modifiesNext(i) || s.isPredicate(i) || s.describesSufferer(i))
}

func (s *scanner) isPredicate(i int) bool {
	return i > 0 && s.tokens[i-1].is(copula|modifier) && s.tokens[i-1].is(copula|stop)
}

// describesSufferer finds "epileptic children" and "hypotensive episodes", which say that someone has the disorder.
func (s *scanner) describesSufferer(i int) bool {
	return s.tokens[i].is(adjectival) && (s.tokens[i+1].is(sufferer) || s.continues(i+2) && s.tokens[i+2].is(sufferer) && s.modifiesNext(i+1))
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
		if b.words == 1 && s.wordFits(m) || b.words > 1 && s.orderFits(b, m) && !s.cutsTerm(m) && !s.cutsCompound(m) {
			s.matches = append(s.matches, m)
		}
	}
	if b.traits&hasSecondRoot != 0 && b.words > 1 && len(s.matches) == before && s.mayReword(b, m) {
		reworded := b.reworded()
		s.matchBag(&reworded, m)
	}
}

func (s *scanner) mayReword(b *bag, m match) bool {
	if b.traits&syndrome != 0 {
		first := &s.tokens[m.first]
		return first.level >= english.Name && first.Gap != text.Hyphen && b.traits&vague == 0
	}
	return b.traits&vague == 0 || s.namesFault(b, m)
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
		return shape(w.folded) == m.entry.shape || strings.HasSuffix(written, "ness")
	case m.entry.is(substitutedTerm):
		return false
	}
	predicate := s.continues(m.first) && s.tokens[m.first-1].is(stop|glue|modifier) && !s.tokens[m.first-1].is(link)
	return w.is(adjectival) && (predicate || !w.isEnglish() || s.modifiesNext(m.first) && s.describesSufferer(m.first)) || w.is(verbal) && (!w.is(commonStem) || strings.HasSuffix(written, "ed")) ||
		w.is(health) && strings.HasSuffix(written, "y")
}

// orderFits knows that a preposition turns a phrase round: "chest pain" is "pain
// in the chest", but neither "chest in pain" nor "pain chest".
func (s *scanner) orderFits(b *bag, m match) bool {
	textLinked, termLinked := b.traits&link != 0, m.entry.is(linked)
	switch {
	case s.tokens[m.last].is(nounOnly) && !s.isNoun(m.last) && b.traits&(copula|link) != 0:
		return false // "the pain is back"
	case s.tokens[m.last].is(ownSense) && b.traits&copula == 0 && shape(b.order) == m.entry.shape:
		return false // "eye drops", which a literal match has refused
	case s.tokens[m.first].is(numeric) && (shape(b.order) != m.entry.shape || textLinked != termLinked), s.opensPhrase(m.first, m.last):
		return false // "two types of diabetes", "diabetes 2 years ago"
	case s.tokens[m.last].is(verbal) && s.continues(m.last+1) && s.span(m.last+1, m.last+1) == "by":
		return false // "hypotension induced by" is no "induced hypotension"
	case s.tokens[m.last].is(adjectival) && s.modifiesNext(m.last):
		return false // "defects of the facial" goes on
	case shape(b.order) == m.entry.shape:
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

// cutsCompound reports whether a match that is not in the term's own words starts
// inside a hyphenated word, as "skin thickness" would in "full-thickness skin".
func (s *scanner) cutsCompound(m match) bool {
	return (m.fit == derived || s.tokens[m.first].is(verbal)) && s.tokens[m.first].Gap == text.Hyphen
}
