package annotate

// People and places share their names with terms: Dr. Foley, Bell Street.

import (
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

var (
	titles      = english.Set("titles")
	beforeNoun  = english.Set("before-untitled")
	afterPlaces = english.Set("after-place")
)

// isProperName reports whether a match is one word with a capital that the words beside it show to be a name.
func (s *scanner) isProperName(m match) bool {
	i := m.first
	if i != m.last || !s.isCapitalised(i) {
		return false
	}
	if s.followsTitle(i) || s.continues(i+1) && s.isCapitalised(i+1) && afterPlaces[s.lowered(i+1)] {
		return true
	}
	if i == 0 || !s.isCapitalised(i-1) {
		return false
	}
	initial := s.tokens[i-1].End-s.tokens[i-1].Start == 1 && s.isDotted(i)
	given := s.tokens[i].Gap == text.Space && s.tokens[i-1].level >= english.Name
	return (initial || given) && s.followsTitle(i-1)
}

func (s *scanner) isCapitalised(i int) bool {
	return !s.tokens[i].is(lowerCase | capitals | numeric | han)
}

func (s *scanner) lowered(i int) string { return strings.ToLower(s.span(i, i)) }

// isDotted reports whether only a space, or an abbreviation's full stop, stands before token i.
func (s *scanner) isDotted(i int) bool {
	gap := s.text[s.tokens[i-1].End:s.tokens[i].Start]
	return gap == " " || gap == "." || gap == ". "
}

// followsTitle knows that MR and ms are no titles, and that a sentence may end with "my Dr." or "Dear Dr.".
func (s *scanner) followsTitle(i int) bool {
	if i == 0 || !s.isDotted(i) || !titles[s.span(i-1, i-1)] {
		return false
	}
	return i == 1 || !beforeNoun[s.lowered(i-2)] || s.tokens[i].level == english.Name && !s.tokens[i].is(health)
}
