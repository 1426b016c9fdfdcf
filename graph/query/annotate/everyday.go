package annotate

// How likely ordinary English is to mean the concept that a vocabulary has for it.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/english"
)

// phraseChance doubts the everyday phrases that are only some product's name: "all clear".
func (s *scanner) phraseChance(m *match) float64 {
	everyday, idiom := true, false
	for i := m.first; i <= m.last; i++ {
		t := &s.tokens[i]
		everyday, idiom = everyday && t.is(commonStem|stop) && !t.is(health), idiom || t.is(stop) && !t.is(glue) || t.is(particle)
	}
	switch k := s.kindOf(m.entry.concept); {
	case !everyday:
		return 1
	case m.fit > literal:
		return .84
	case m.entry.is(preferred | layTerm):
		return .95
	case idiom && !k.is(finding) && !s.isName(m.first):
		return .4
	}
	return .88
}

// longestBrandWord is in letters. Brands borrow short words, "Thrive" and "Sonata", and a longer one is the substance: "adrenaline".
const longestBrandWord = 7

// wordChance judges a match of one word by how everyday the word is, and what kind of thing it would name.
func (s *scanner) wordChance(m *match) float64 {
	t, k := &s.tokens[m.first], s.kindOf(m.entry.concept)
	named := m.entry.is(preferred | layTerm)
	if m.fit == derived && !t.is(verbal) && !k.is(finding|anatomy|ungrouped) {
		return .55 // "tropical" is no tropism
	}
	if m.fit == derived && s.modifiesNext(m.first) && !s.isPredicate(m.first) {
		return factorIf(!k.is(finding), 0) * .88 // "hypertensive patients"
	}
	if t.level == english.Name && !named && !k.is(substance|ungrouped) {
		return factorIf(m.entry.scope != graph.Exact && !hasAnySuffix(s.span(m.first, m.first), "s", "S"), .5) * .96 // "Addison's", but not "Addison"
	}
	if m.fit == literal && t.length <= longestAcronym && !t.is(health|verbal|han) && s.isAccident(m) {
		return .3
	}
	if k.is(substance) && !m.asWritten && hasAnySuffix(s.span(m.first, m.first), "sis") {
		return .1 // a diastasis is no diastase
	}
	if !t.isEnglish() {
		return factorIf(t.length <= shortestCaseless && !named && !k.is(substance), .6)
	}
	changed := !m.asWritten && (t.is(verbal) || m.entry.is(verbalTerm) || m.fit > literal)
	var p float64
	switch {
	case k.is(substance) && changed:
		p = .1
	case k.is(substance) && !k.is(classified|popular), k.is(substance|ungrouped) && !named && !k.is(popular):
		p = raised(.3, factorIf(!t.is(commonStem) && t.length > longestBrandWord, 4)*factorIf(s.isName(m.first), 6)*factorIf(s.isDosed(m.last), 6))
	case t.is(health):
		p = .96
	case !t.is(commonStem):
		p = .96
	case k.is(anatomy) || named && k.is(finding|popular|ungrouped):
		p = .9
	case named:
		p = .82
	case k.is(finding|popular) && m.asWritten:
		p = .78
	default:
		p = .45
	}
	return p * factorIf(changed && t.is(commonStem) && !t.is(health), .65)
}

// isAccident reports whether a short word is a term only by the loss of a silent e or an
// accent, and is not its singular or plural: "amid" is no "amides", nor "John" "Johne's".
func (s *scanner) isAccident(m *match) bool {
	written := strings.ToLower(s.span(m.first, m.first))
	if m.asWritten {
		return !m.entry.is(preferred) && s.kindOf(m.entry.concept).is(substance) && utf8.RuneCountInString(written) < len(written)
	}
	return slices.ContainsFunc([]string{"e", "es", "e's"}, func(ending string) bool { return m.entry.signature == shortHash(written+ending) }) &&
		!hasAnySuffix(written, "s", "x", "sh", "ch", "o")
}

func (s *scanner) isEveryday(m *match) bool {
	if s.isAbbreviation(m) {
		return false
	}
	k := s.kindOf(m.entry.concept)
	return m.first == m.last && s.tokens[m.first].is(commonStem) ||
		k&(lone|finding|popular|ungrouped) == lone && !slices.ContainsFunc(s.tokens[m.first:m.last+1], func(t token) bool { return !t.isEnglish() })
}

// isName reports whether token i has a capital that its place does not explain.
func (s *scanner) isName(i int) bool {
	return !s.tokens[i].is(lowerCase|capitals|numeric) && !s.startsSentence(i)
}

func (s *scanner) isDosed(i int) bool {
	return s.continues(i+1) && s.tokens[i+1].is(numeric) && (s.continues(i+2) && s.tokens[i+2].is(unit) || hasAnySuffix(s.span(i+1, i+1), "mg", "mcg"))
}
