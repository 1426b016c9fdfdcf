package annotate

// A match's confidence is the chance that the text means its concept, against all
// else that its words may mean. It starts from how well the words fit and how
// closely the term names the concept. An acronym or an everyday word has many senses
// that no vocabulary lists, so its chance is lower unless the text supports it.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/english"
)

const (
	// certain is the highest confidence.
	certain = .99
	// likely is the least confidence of a mention, and possible that of a nested rival of one.
	likely   = .5
	possible = .05
)

var fitChances = [...]float64{defined: .98, literal: .98, rearranged: .92, derived: .82, misspelt: .85}

// weigh gives each match its confidence, and drops those that more likely mean something else.
func (s *scanner) weigh(nested bool) {
	s.around.read = false
	for i := range s.matches {
		if m := &s.matches[i]; m.listing == 0 {
			m.confidence = s.chance(m)
		}
	}
	for rivals := range spans(s.matches) {
		byHand := slices.ContainsFunc(rivals, func(m match) bool { return m.entry.is(chosenByHand) })
		switch first := &rivals[0]; {
		case first.listing != 0 && byHand:
			for i := range rivals {
				rivals[i].confidence = factorIf(!rivals[i].entry.is(chosenByHand), possible) * certain
			}
		case first.listing != 0:
			s.weighListed(&s.listings[first.listing-1], rivals)
		default:
			s.weighSupport(rivals)
		}
		least := likely
		if nested && slices.ContainsFunc(rivals, func(m match) bool { return m.confidence >= likely }) {
			least = possible
		}
		for i := range rivals {
			rivals[i].dropped = rivals[i].confidence < least
		}
	}
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return m.dropped })
}

// chance is a match's confidence by its own words alone.
func (s *scanner) chance(m *match) float64 {
	if m.fit == literal && m.entry.is(chosenByHand) {
		return certain
	}
	p := fitChances[m.fit] * s.scopeChance(m) * factorIf(m.interrupted, .92) * factorIf(m.coordinated, .9) * factorIf(m.partial, .8)
	switch {
	case m.fit == defined:
		return p
	case m.entry.is(acronym):
		return p * s.acronymChance(m)
	case m.first < m.last:
		return p * s.phraseChance(m)
	}
	return p * s.wordChance(m)
}

// scopeChance knows that a brand is its drug, although vocabularies call it narrower.
func (s *scanner) scopeChance(m *match) float64 {
	switch k := s.kindOf(m.entry.concept); {
	case m.entry.scope == graph.Exact:
		return 1
	case k.is(substance):
		return .92
	case m.entry.scope == graph.Narrow:
		return .85
	}
	return .78
}

// acronymChances are by length: nearly any two or three capitals stand for something.
var acronymChances = [...]float64{2: .15, 3: .35, 4: .65, 5: .85}

func (s *scanner) acronymChance(m *match) float64 {
	letters := 0
	for i := m.first; i <= m.last; i++ {
		letters += int(s.tokens[i].length)
	}
	t, k := &s.tokens[m.first], s.kindOf(m.entry.concept)
	return raised(acronymChances[min(max(letters, 2), len(acronymChances)-1)],
		factorIf(m.entry.is(preferred), 6)*factorIf(k.is(popular) || m.entry.sources > 1, 2)*factorIf(m.entry.is(layTerm), 3)*
			factorIf(m.first == m.last && t.level <= english.Everyday, .25)*factorIf(!m.asWritten, .7))
}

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
		return factorIf(m.entry.scope != graph.Exact && !hasAnySuffix(s.span(m.first, m.first), "s", "S"), .5) * .9 // "Addison's", but not "Addison"
	}
	if m.fit == literal && t.length <= longestAcronym && !t.is(health|verbal|han) && s.isAccident(m) {
		return .3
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

// isName reports whether token i has a capital that its place does not explain.
func (s *scanner) isName(i int) bool {
	return !s.tokens[i].is(lowerCase|capitals|numeric) && !s.startsSentence(i)
}

func (s *scanner) isDosed(i int) bool {
	return s.continues(i+1) && s.tokens[i+1].is(numeric) && (s.continues(i+2) && s.tokens[i+2].is(unit) || hasAnySuffix(s.span(i+1, i+1), "mg", "mcg"))
}

// raised multiplies the odds of a chance.
func raised(p, factor float64) float64 { return p * factor / (p*factor + 1 - p) }

// weighSupport lets the rest of the text raise the doubtful rivals for a span. Those of an acronym share one chance.
func (s *scanner) weighSupport(rivals []match) {
	for i := range rivals {
		if m := &rivals[i]; m.confidence < trusted {
			m.confidence = min(raised(m.confidence, s.supportFactor(m)), certain)
		}
	}
	if len(rivals) == 1 || len(rivals) > maxSenses || !rivals[0].entry.is(acronym) || rivals[0].fit == defined {
		return
	}
	var odds [maxSenses]float64
	for i := range rivals {
		odds[i] = rivals[i].confidence / (1 - rivals[i].confidence)
	}
	for i := range rivals {
		others := 1.0
		for j := range rivals {
			if j != i && !s.profiles.alike(rivals[i].entry.concept, rivals[j].entry.concept) {
				others += odds[j]
			}
		}
		rivals[i].confidence = odds[i] / (odds[i] + others)
	}
}

// trusted is the confidence from which a match needs no support, and gives it to others.
const trusted = .7

// supportFactor turns the support for a match's concept into a factor of its odds.
func (s *scanner) supportFactor(m *match) float64 {
	switch support := s.support(m); {
	case support >= mentionedWeight:
		return 40
	case support > parentWeight:
		return 6
	case support == parentWeight:
		return 3
	}
	return 1
}
