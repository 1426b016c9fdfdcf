package annotate

// A match's confidence is the chance that the text means its concept, against all
// else that its words may mean. It starts from how well the words fit and how
// closely the term names the concept. An acronym or an everyday word has many senses
// that no vocabulary lists, so its chance is lower unless the text supports it.

import (
	"slices"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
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
	if s.kindOf(m.entry.concept)&(lone|popular|ungrouped) == lone && m.fit != defined {
		p *= s.obscureChance(m)
	}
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

// scopeChance knows that a brand is its drug and "Crohn's" the disease, although they are no exact terms.
func (s *scanner) scopeChance(m *match) float64 {
	switch k := s.kindOf(m.entry.concept); {
	case m.entry.scope == graph.Exact:
		return 1
	case k.is(substance), m.first == m.last && hasAnySuffix(s.span(m.first, m.first), "'s", "’s"):
		return .92
	case m.entry.scope == graph.Narrow:
		return .85
	}
	return .78
}

// obscureChance doubts a concept that only one source has and no consumer's, unless the text has its very name.
// There are so many that a slip, a brand or half a word easily lands on one.
func (s *scanner) obscureChance(m *match) float64 {
	switch {
	case m.first < m.last || m.entry.is(acronym):
		return factorIf(m.fit >= derived, .9)
	case m.fit >= derived, !m.entry.is(preferred) && s.tokens[m.first].Gap == text.Hyphen:
		return .75
	}
	return factorIf(!m.entry.is(preferred), .85)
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
