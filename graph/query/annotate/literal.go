package annotate

// A literal match has a term's normal words in the term's order. The key runs
// over their letters and ignores where words break, so "nose bleed",
// "nose-bleed" and "nosebleeds" are one.

import (
	"math/bits"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// phrase accumulates the literal key of a run of tokens.
type phrase struct {
	letters     uint64
	folded      uint16
	gaps        text.Gap // between its tokens
	length      int      // of its letters
	breaks      shape
	afterNumber bool
}

func (p *phrase) add(t *token, gap text.Gap) {
	if p.length > 0 {
		p.gaps |= gap
		p.breaks |= 1 << (p.length % breakBits)
	}
	if p.afterNumber && t.is(numeric) {
		p.letters = p.letters*hashBase + '-' // "2-3" is not "23"
	}
	p.letters = p.letters*t.shift + t.normal
	p.folded = p.folded*31 + t.folded
	p.afterNumber = t.is(numeric)
	p.length += int(t.length)
}

func (p *phrase) key() uint64 { return literalKey(p.letters) }

// literalKey differs from the root of the same letters, with which it shares a filter.
func literalKey(letters uint64) uint64 { return mix(letters + 1) }

// shape is how a phrase's letters are parted. Its low bits mark where words break,
// going round in a long phrase. The rest are the kinds of punctuation, which a text may have only if the term does.
type shape uint32

const (
	breakBits       = 27
	allBreaks shape = 1<<breakBits - 1
)

const (
	hasSlash shape = 1 << (breakBits + iota)
	hasComma
	hasBracket
	hasSentenceEnd
	hasOtherMark
)

func (p *phrase) shape() shape {
	all := p.breaks
	if p.gaps&^softGaps == 0 {
		return all
	}
	for _, kind := range []struct {
		gaps text.Gap
		bit  shape
	}{
		{text.Slash, hasSlash}, {text.Comma, hasComma}, {text.Open | text.Close, hasBracket},
		{text.SentenceEnd, hasSentenceEnd}, {text.Colon | text.Semicolon | text.Symbol, hasOtherMark},
	} {
		if p.gaps&kind.gaps != 0 {
			all |= kind.bit
		}
	}
	return all
}

func (s *scanner) matchLiteral() {
	for first := range s.tokens {
		s.matchPhrasesFrom(first)
	}
}

// matchPhrasesFrom goes on past one break that no term has, if that may lie inside a word.
func (s *scanner) matchPhrasesFrom(first int) {
	var p phrase
	for last, split := first, false; last < len(s.tokens); last++ {
		t := &s.tokens[last]
		gap := t.Gap
		if gap&text.SentenceEnd != 0 && last > first && s.wrapped(last) {
			gap = text.Space
		}
		p.add(t, gap)
		switch key := p.key(); {
		case (last > first || t.is(opensTerm)) && s.terms.filter.mayHold(key) || s.overlayMayHold(key):
			if last > first || t.is(wholeTerm) || len(s.overlay) > 0 {
				s.addLiteral(first, last, &p, s.entriesOf(key))
			}
		case split || !s.maySplitWord(last+1):
			return
		default:
			split = true
		}
	}
}

// longestFirstPart is that of a compound written as two words: "electro cardiogram".
const longestFirstPart = 7

// maySplitWord reports whether the gap before token i may lie inside a term's
// word, as in "heart burn" and "A-1" but not in "a trophy".
func (s *scanner) maySplitWord(i int) bool {
	if i == len(s.tokens) {
		return false
	}
	a, b := &s.tokens[i-1], &s.tokens[i]
	return b.Gap == text.Hyphen || b.Gap == text.Space && (a.traits|b.traits)&stop == 0 && (b.is(numeric) || min(a.length, b.length) > 2 && a.length <= longestFirstPart)
}

func (s *scanner) addLiteral(first, last int, p *phrase, entries []entry) {
	if len(entries) > 0 && s.opensPhrase(first, last) {
		return
	}
	for _, e := range entries {
		m := match{first: first, last: last, entry: e, fit: literal, asWritten: e.signature == p.folded}
		if p.shape()&^e.shape&^allBreaks != 0 || !s.breaksFit(first, last, p.breaks, e.shape&allBreaks) {
			continue
		}
		if first < last && s.tokens[first].Gap == text.Hyphen && s.tokens[first].is(verbal) {
			continue // "drug-induced hypotension" is no "induced hypotension"
		}
		if e.is(acronym) {
			m.asWritten = e.signature == s.caseSignature(first, last)
			if !s.acronymFits(m) {
				continue
			}
		} else if first == last && !s.standsAlone(m) || !m.asWritten && s.tokens[last].is(ownSense) {
			continue
		}
		s.matches = append(s.matches, m)
		s.markLiteral(first, last)
	}
}

// opensPhrase reports whether the last of several tokens belongs to what follows them: "hepatitis a year ago".
func (s *scanner) opensPhrase(first, last int) bool {
	t := &s.tokens[last]
	return last > first && t.is(stop|numeric) && english.OpensPhrase(s.text, s.tokens[last-1].Token, t.Token)
}

func (s *scanner) markLiteral(first, last int) {
	if first == last {
		s.tokens[first].marks |= termAlone
		return
	}
	s.tokens[last].marks |= endsPhrase
	for i := first + 1; i <= last; i++ {
		t := &s.tokens[i]
		t.marks |= joinedToLast
		t.termRest = max(t.termRest, uint16(last-i))
	}
}

// breaksFit lets a text split one of a term's words, or join some unless that makes an
// everyday word: "notable" is not "not able". It may not do both, or CluesOf would not find it.
func (s *scanner) breaksFit(first, last int, written, term shape) bool {
	switch splits, joins := written&^term, term&^written; {
	case splits == 0:
		return joins == 0 || last > first || s.tokens[first].level > english.Everyday
	case joins != 0 || bits.OnesCount32(uint32(splits)) > 1:
		return false
	}
	for i, length := first+1, 0; i <= last; i++ {
		if length += int(s.tokens[i-1].length); written&^term == 1<<(length%breakBits) && s.maySplitWord(i) {
			return !s.isOwnLetter(i)
		}
	}
	return false
}

// isOwnLetter reports whether token i is a letter that makes a name of the word before it: "Retin-A" is no retina, though "hep-b" is "hepb".
func (s *scanner) isOwnLetter(i int) bool {
	const longestSymbol = 4
	return s.tokens[i].length == 1 && !s.tokens[i].is(numeric|han) && s.tokens[i-1].length > longestSymbol
}

// standsAlone judges a match of one word, where everyday senses are a danger.
func (s *scanner) standsAlone(m match) bool {
	t := &s.tokens[m.first]
	switch {
	case m.entry.is(chosenByHand) && m.asWritten:
		return true
	case t.is(stop) || s.isMeasure(m.first) || t.is(nounOnly) && !s.isNoun(m.first) || s.isVerb(m.first):
		return false
	case m.asWritten:
		return true
	case t.is(numeric):
		return false
	case t.is(symptomVerb):
		return t.is(verbal) || !m.entry.is(verbalTerm) || !s.modifiesNext(m.last) // "a faint line"
	case t.is(verbal) || m.entry.is(verbalTerm):
		return !t.is(commonStem) || t.is(health) && !t.is(bodyPart) && t.level > english.Everyday
	}
	return t.level > english.Common || t.is(health) || strings.HasSuffix(s.span(m.first, m.first), "s")
}

func (s *scanner) isMeasure(i int) bool {
	return s.tokens[i].is(unit) && i > 0 && (s.tokens[i-1].is(numeric) || s.tokens[i].Gap == text.Slash && s.tokens[i-1].is(unit))
}

// isNoun tells "my back" and "a bad cold" from "came back" and "is cold".
func (s *scanner) isNoun(i int) bool {
	if !s.continues(i) {
		return true
	}
	before := &s.tokens[i-1]
	return before.is(filler|link|conjunction) || before.is(modifier) && !before.is(stop)
}

// isVerb finds an everyday verb that only looks like a term: "I stress that",
// "it is spinning", "to burn off".
func (s *scanner) isVerb(i int) bool {
	t := &s.tokens[i]
	if !t.is(commonStem) || t.is(symptomVerb) || !s.continues(i) {
		return false
	}
	if s.span(i-1, i-1) == "to" && s.continues(i+1) && s.tokens[i+1].is(particle) {
		return true
	}
	before := &s.tokens[i-1]
	return before.is(opensVerb) && !t.is(verbal) || before.is(copula) && t.is(verbal) && !t.is(health)
}

// modifiesNext reports whether token i runs on into a word that may be its noun.
func (s *scanner) modifiesNext(i int) bool {
	return s.continues(i+1) && !s.tokens[i+1].is(stop|glue|modifier|adverb)
}
