package annotate

// Abbreviations that a text defines are found as in Schwartz and Hearst, "A
// simple algorithm for identifying abbreviation definitions in biomedical text"
// (2003). A long form that is a term gives its concept, and one that only ends
// in a finding gives that. Any other takes the abbreviation's usual senses away.

import (
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// caseSignature hashes the letters of an acronym as they are written, without a plural s.
func (r *reader) caseSignature(first, last int) uint16 {
	var h uint64
	for i := first; i <= last; i++ {
		letters := r.span(i, i)
		if r.tokens[i].is(capitals) {
			letters = strings.TrimRight(letters, "s'’")
		}
		for j := range len(letters) {
			if letters[j] != '-' {
				h = h*hashBase + uint64(letters[j])
			}
		}
	}
	return uint16(mix(h))
}

// shortestCaseless is the length from which a string that is no word can only be the acronym: "copd".
const shortestCaseless = 3

func (s *scanner) acronymFits(m match) bool {
	t := &s.tokens[m.first]
	switch {
	case m.first != m.last:
		return m.asWritten
	case s.isMeasure(m.first):
		return false
	case m.asWritten:
		return !t.isEnglish() || !s.isShouted(m.first) && !s.isStressed(m.first)
	}
	return t.length >= shortestCaseless && t.level > english.Rare && !t.is(stop|unit) && s.isWholeAcronym(m)
}

// isWholeAcronym is false where only inflection made a word equal to an acronym, as "ading" to "ADE".
func (s *scanner) isWholeAcronym(m match) bool {
	t, typed := &s.tokens[m.first], strings.ToUpper(s.span(m.first, m.first))
	return m.entry.signature == shortHash(typed) || m.entry.signature == shortHash(strings.TrimRight(typed, "S'’")) ||
		t.length > shortestCaseless && !t.is(verbal)
}

// isStressed reports whether token i is a function word in its usual place: "it CAN hurt", "ALL the time".
func (s *scanner) isStressed(i int) bool {
	if !s.tokens[i].is(stop) {
		return false
	}
	afterSubject := s.continues(i) && s.tokens[i-1].is(stop) && !s.tokens[i-1].is(glue|conjunction) && s.modifiesNext(i)
	return afterSubject || s.continues(i+1) && s.tokens[i+1].is(stop) && !s.tokens[i+1].is(copula|conjunction|link) &&
		cues.actionOf(s.tokens[i+1].cue)&(closesBackwards|widens) == 0
}

// isShouted reports whether token i stands among other English words in capitals.
func (s *scanner) isShouted(i int) bool {
	shouts := func(j int) bool { return s.tokens[j].is(capitals) && s.tokens[j].level <= english.Everyday }
	return s.continues(i) && shouts(i-1) || s.continues(i+1) && shouts(i+1)
}

const longestShortForm = 10

// resolveAbbreviations gives each defined abbreviation, throughout the text, the
// concepts of its long form in place of the vocabulary's.
func (s *scanner) resolveAbbreviations() {
	definitions := s.definitions()
	if len(definitions) == 0 {
		return
	}
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool {
		return m.first == m.last && s.isShortForm(m.first) && definitions[s.tokens[m.first].normal] != nil
	})
	for i := range s.tokens {
		if !s.isShortForm(i) || s.isMeasure(i) {
			continue
		}
		for _, long := range definitions[s.tokens[i].normal] {
			e := long.entry
			e.flags &^= layTerm | endsInBracket
			fit := defined
			if long.fit >= derived {
				fit = long.fit
			}
			s.matches = append(s.matches, match{first: i, last: i, entry: e, fit: fit, partial: long.partial})
		}
	}
}

func (s *scanner) isShortForm(i int) bool {
	t := &s.tokens[i]
	return t.length >= 2 && t.length <= longestShortForm && (t.is(capitals) || t.level > english.Rare && !t.is(stop|han|numeric))
}

// definitions returns the longest matches that each short form stands for, by its
// normal hash. They are empty, not nil, where it stands for something unknown.
func (s *scanner) definitions() map[uint64][]match {
	var definitions map[uint64][]match
	define := func(short int, long ...match) {
		if definitions == nil {
			definitions = map[uint64][]match{}
		}
		key := s.tokens[short].normal
		switch known := definitions[key]; {
		case len(known) == 0:
			definitions[key] = append([]match{}, long...)
		case len(long) == 0:
		case long[0].last == known[0].last && long[0].first < known[0].first:
			definitions[key] = long
		case long[0].last == known[0].last && long[0].first == known[0].first:
			definitions[key] = append(known, long...)
		}
	}
	var unsure []match // they end before a short form, or are one
	var spelt []match  // short forms with their long form after them
	for _, m := range s.matches {
		if short, ok := s.shortFormOf(m); ok {
			define(short, m)
		} else if s.isBracketedShortForm(m.last+1) || m.first == m.last && s.isBracketedShortForm(m.first) {
			unsure = append(unsure, m)
		} else if _, ok := s.longFormAfter(m); ok {
			spelt = append(spelt, m)
		}
	}
	for _, m := range spelt {
		if long, _ := s.longFormAfter(m); s.agrees(m, long) {
			define(m.first, m)
		} else {
			define(m.first)
		}
	}
	unsure = slices.DeleteFunc(unsure, func(m match) bool { return definitions[s.tokens[s.shortFormAt(m)].normal] != nil })
	for _, m := range unsure { // its usual sense may be the long form in other words
		if first, ok := s.longFormBefore(m.first); ok && s.shortFormAt(m) == m.first && s.agrees(m, run{first, m.first - 1}) {
			define(m.first, m)
		}
	}
	unsure = slices.DeleteFunc(unsure, func(m match) bool { return definitions[s.tokens[s.shortFormAt(m)].normal] != nil })
	for _, m := range unsure {
		short := s.shortFormAt(m)
		first, ok := s.longFormBefore(short)
		if m.partial = true; ok && first <= m.first && m.last < short && !m.interrupted && s.kindOf(m.entry.concept).is(finding) {
			define(short, m)
		} else if ok {
			define(short)
		}
	}
	return definitions
}

func (s *scanner) inBrackets(first, last int) bool {
	return first > 0 && s.tokens[first].Gap&^text.Space == text.Open && strings.IndexAny(s.text[s.tokens[last].End:min(len(s.text), s.tokens[last].End+1)], ");,") == 0
}

// shortFormOf finds the PD of "panic disorder (PD)" or of "PD (panic disorder)".
func (s *scanner) shortFormOf(m match) (int, bool) {
	short := m.last + 1
	switch {
	case m.interrupted || m.entry.is(acronym):
		return 0, false
	case short < len(s.tokens) && s.inBrackets(short, short):
	case s.inBrackets(m.first, m.last) && s.tokens[m.first-1].is(capitals):
		short = m.first - 1
	default:
		return 0, false
	}
	if !s.isShortForm(short) {
		return 0, false
	}
	letters, long := foldToken(s.span(short, short)), text.Fold(s.span(m.first, m.last))
	// A drug's last letter may come from a salt or a form that is not named: "cyclosporine (CSA)".
	return short, abbreviates(letters, long) ||
		len(letters) > 2 && s.kindOf(m.entry.concept).is(substance) && s.tokens[short].is(capitals) && abbreviates(letters[:len(letters)-1], long)
}

// abbreviates reports whether long starts as short does and has its other letters in order.
func abbreviates(short, long string) bool {
	if len(long) <= len(short)+1 || short[0] != long[0] {
		return false
	}
	for _, letter := range short {
		_, rest, found := strings.Cut(long, string(letter))
		if !found {
			return false
		}
		long = rest
	}
	return true
}

func (s *scanner) isBracketedShortForm(i int) bool {
	return i < len(s.tokens) && s.tokens[i].is(capitals) && s.inBrackets(i, i) && s.isShortForm(i)
}

// shortFormAt returns the bracketed short form that a match is, or ends before.
func (s *scanner) shortFormAt(m match) int {
	if m.first == m.last && s.isBracketedShortForm(m.first) {
		return m.first
	}
	return m.last + 1
}

// longFormBefore returns where the fewest words start that a bracketed short form abbreviates: "mass spectrometry (MS)".
func (s *scanner) longFormBefore(short int) (int, bool) {
	letters := foldToken(s.span(short, short))
	for first := short - 1; first >= max(0, short-len(letters)-1); first-- {
		if s.tokens[short].Start-s.tokens[first].Start > longestLongForm {
			break
		}
		if !s.tokens[first].is(stop) && abbreviates(letters, text.Fold(s.span(first, short-1))) {
			return first, true
		}
		if !s.continues(first) {
			break
		}
	}
	return 0, false
}

// longFormAfter returns the words in brackets after a match whose initials it is: "MI (motivational interviewing)".
func (s *scanner) longFormAfter(m match) (run, bool) {
	t := &s.tokens[m.first]
	long := run{m.first + 1, m.first + int(t.length)}
	if m.first != m.last || !t.is(capitals) || long.last >= len(s.tokens) || !s.isShortForm(m.first) || !s.inBrackets(long.first, long.last) {
		return run{}, false
	}
	for i, letter := range []rune(s.span(m.first, m.first)) {
		if long.first+i > long.last || !strings.HasPrefix(strings.ToUpper(s.span(long.first+i, long.first+i)), string(letter)) {
			return run{}, false
		}
	}
	return long, true
}

// longestLongForm is in bytes.
const longestLongForm = 200

// agrees reports whether most of a long form's telling words belong to the sense of a match.
func (s *scanner) agrees(m match, long run) bool {
	about, telling, shared := s.profiles.of(m.entry.concept), 0, 0
	for _, t := range s.tokens[long.first : long.last+1] {
		if !t.isTelling() {
			continue
		}
		if telling++; about.has(t.root) || m.sense != 0 && slices.Contains(s.listings[m.listing-1].form.senses[m.sense-1].roots, t.root) {
			shared++
		}
	}
	return 2*shared > telling
}

func (s *scanner) isAbbreviation(m *match) bool {
	if m.listing != 0 {
		return s.listings[m.listing-1].form.abbreviation
	}
	return m.fit == defined || m.entry.is(acronym)
}
