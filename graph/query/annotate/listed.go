package annotate

// Finding the inventory's forms in a text, and the concepts of their senses.

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// listing is a form at its place in a text.
type listing struct {
	run
	form *form
	// doubt is added to the share of the unlisted senses, where the case is not the form's.
	doubt float64
	// loaded are the senses that have a concept.
	loaded senseSet
}

// The doubts of an abbreviation in another case.
const (
	shortDoubt = 1   // "ms"
	caseDoubt  = .02 // "copd"
	oddDoubt   = .25 // "Psa", "CaD"
	nameDoubt  = 100 // "Detroit, MI"
)

// matchListed makes the senses of each listed form the rivals of what the vocabulary has for its words.
func (s *scanner) matchListed() {
	s.listings = s.listings[:0]
	for i := 0; i < len(s.tokens); i++ {
		if !s.tokens[i].is(opensForm) {
			continue
		}
		if l := s.listingAt(i); l.form != nil {
			s.listings, i = append(s.listings, l), l.last
		}
	}
	if len(s.listings) == 0 {
		return
	}
	for i := range s.matches {
		s.enlist(&s.matches[i])
	}
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return m.dropped })
	for i := range s.listings {
		for j := range s.listings[i].form.senses {
			s.matchSense(i, j)
		}
	}
}

// listingAt returns the longest form that starts at token i, and of those the one whose case fits best.
func (s *scanner) listingAt(i int) (best listing) {
	exact := false
	for _, spelling := range listedForms().spellings[s.tokens[i].normal] {
		last := i + spelling.tokens - 1
		if last >= len(s.tokens) || s.tokens[last].normal != spelling.last || best.form != nil && (last < best.last || last == best.last && exact) {
			continue
		}
		written := s.span(i, last)
		if !strings.EqualFold(written, spelling.text) {
			if written = strings.TrimSuffix(written, "s"); !spelling.form.abbreviation {
				written = strings.TrimSuffix(written, "S")
			}
			written = strings.TrimRight(written, "'’")
			if !strings.EqualFold(written, spelling.text) || len(written) <= 2 && !s.tokens[i].is(capitals) {
				continue
			}
		}
		if doubt, ok := s.doubtOf(run{i, last}, written, spelling); ok && (best.form == nil || last > best.last || doubt <= best.doubt) {
			best, exact = listing{run: run{i, last}, form: spelling.form, doubt: doubt}, written == spelling.text
		}
	}
	return best
}

// doubtOf judges the case and place of a form, and is false where it cannot be meant.
func (s *scanner) doubtOf(at run, written string, spelling formSpelling) (float64, bool) {
	t := &s.tokens[at.first]
	switch {
	case !spelling.form.abbreviation || at.first < at.last:
		return 0, true
	case s.isMeasure(at.first) && !spelling.caseless:
		return 0, false
	case s.isStateCode(at) && (s.followsName(at.first) || s.followsPlaceWord(at.first)):
		return nameDoubt, true
	case spelling.caseless:
		return 0, true
	case written == spelling.text:
		return 0, !t.isEnglish() || !s.isShouted(at.first) && !s.isStressed(at.first)
	case t.is(stop) || t.level <= english.Everyday || t.length == 1 || t.level == english.Name && !t.is(lowerCase|capitals):
		return 0, false
	case t.length < shortestCaseless:
		return shortDoubt, t.is(lowerCase | capitals)
	case t.isEnglish():
		return 0, false
	case t.length == shortestCaseless && (s.isName(at.first) || !t.is(lowerCase|capitals) && written[1:] != strings.ToLower(written[1:])):
		return oddDoubt, true
	}
	return caseDoubt, true
}

func (s *scanner) isStateCode(at run) bool { return listedForms().afterName[s.span(at.first, at.last)] }

func (s *scanner) followsIn(i int) bool { return s.continues(i) && s.lowered(i-1) == "in" }

// followsPlaceWord reports whether token i is where someone lives or goes: "moved back to MI".
func (s *scanner) followsPlaceWord(i int) bool {
	isIn := func(words map[string]bool, j int) bool { return s.continues(j+1) && words[s.lowered(j)] }
	inv := listedForms()
	return isIn(inv.placeLinks, i-1) && (isIn(inv.placeWords, i-2) || s.continues(i-1) && isIn(inv.placeWords, i-3))
}

// followsName reports whether a comma parts token i from a word with a capital that is no term of ours.
func (s *scanner) followsName(i int) bool {
	if i == 0 || s.tokens[i].Gap&^text.Space != text.Comma {
		return false
	}
	before := &s.tokens[i-1]
	return !before.is(lowerCase|capitals|numeric) && before.marks&clinical == 0 && (before.level >= english.Name || !s.startsSentence(i-1))
}

// enlist makes a match of the vocabulary's a rival if it has a listed form's words, and drops it if it has only some of an abbreviation's.
func (s *scanner) enlist(m *match) {
	i, found := slices.BinarySearchFunc(s.listings, m.first, func(l listing, first int) int { return l.first - first })
	if !found {
		i--
	}
	if i < 0 || m.last > s.listings[i].last || !s.listings[i].form.abbreviation && (run{m.first, m.last}) != s.listings[i].run {
		return
	}
	if m.dropped = (run{m.first, m.last}) != s.listings[i].run || m.fit > literal; !m.dropped {
		m.listing = int32(i + 1)
	}
}

// matchSense adds the concepts that have the first of a sense's wordings to be an exact term, or else any term.
// For an everyday word, one that has it as it is written goes before one that has it with another ending.
func (s *scanner) matchSense(listingNo, senseNo int) {
	l, before := &s.listings[listingNo], len(s.matches)
	for _, exact := range []bool{true, false} {
		for i, key := range l.form.senses[senseNo].keys {
			entries := s.lookup(key)
			fits := func(e entry) bool { return (e.scope == graph.Exact) == exact && s.admits(e.concept) }
			asWritten := func(e entry) bool { return fits(e) && e.signature == l.form.senses[senseNo].signatures[i] }
			strict := !l.form.abbreviation && slices.ContainsFunc(entries, asWritten)
			for _, e := range entries {
				if fits(e) && (!strict || asWritten(e)) {
					e.flags &= preferred
					s.matches = append(s.matches, match{
						first: l.first, last: l.last, entry: e, fit: literal, listing: int32(listingNo + 1), sense: uint8(senseNo + 1),
					})
				}
			}
			if len(s.matches) > before {
				l.loaded |= 1 << senseNo
				return
			}
		}
	}
}
