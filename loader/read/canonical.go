package read

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/loader/format/questions"
)

// canonicalize makes facts clean and independent of the order of their rows.
// Text is tidy, every list is sorted, ids are unique, and an empty list is nil.
func canonicalize(facts *graph.Facts, skips graph.Skips, stored *questions.Stored) {
	c := cleaner{skips}
	s := &facts.Source
	s.Title, s.Version, s.Licence = input.Tidy(s.Title), input.Tidy(s.Version), input.Tidy(s.Licence)
	s.Restricted = s.Restricted || strings.Contains(s.Licence, notation.Restricted)
	facts.Classes = c.classes(facts.Classes)
	facts.Mappings = c.mappings(facts.Mappings)
	facts.Exclusions = c.exclusions(facts.Exclusions)
	facts.Questions = c.questions(facts.Questions)
	facts.Answers = c.answers(facts.Answers, facts.Questions, stored)
	facts.Friendships = c.friendships(facts.Friendships)
	facts.Users = c.users(facts)
	notation.DecodePosts(facts)
}

// cleaner counts what cleaning leaves out.
type cleaner struct{ skips graph.Skips }

// term tidies a term or an id. One that is too long to store comes back empty.
func (c cleaner) term(text string) string {
	if text = input.Tidy(text); len(text) > graph.MaxTermBytes {
		c.skips["terms or ids of over 2,000 bytes"]++
		return ""
	}
	return text
}

// set tidies and sorts terms or ids, and keeps each once.
func (c cleaner) set(texts []string) []string {
	texts = keep(texts, func(text *string) bool {
		*text = c.term(*text)
		return *text != ""
	})
	slices.Sort(texts)
	return slices.Compact(texts)
}

// prose tidies a longer text, keeping its lines.
func prose(text string) string {
	return input.Prose(text)
}

// keep lets clean change each item in place, and drops those that it refuses.
func keep[T any](items []T, clean func(*T) bool) []T {
	kept := 0
	for i := range items {
		if clean(&items[i]) {
			items[kept] = items[i]
			kept++
		}
	}
	if kept == 0 {
		return nil
	}
	return items[:kept]
}

// mergeByID sorts items by id, and makes one of each group that shares an id.
// It sorts places, not items, since they are large.
func mergeByID[T any](items []T, id func(*T) string, merge func(group []T) T) []T {
	type place struct {
		id string
		at int
	}
	places := make([]place, len(items))
	for i := range items {
		places[i] = place{id(&items[i]), i}
	}
	order := func(a, b place) int { return cmp.Or(strings.Compare(a.id, b.id), a.at-b.at) }
	merged := items[:0]
	if !slices.IsSortedFunc(places, order) {
		slices.SortFunc(places, order)
		merged = make([]T, 0, len(items))
	}
	var group []T
	for i, p := range places {
		group = append(group, items[p.at])
		if i+1 == len(places) || places[i+1].id != p.id {
			merged, group = append(merged, merge(group)), group[:0]
		}
	}
	return merged
}

func (c cleaner) mappings(mappings []graph.Mapping) []graph.Mapping {
	mappings = keep(mappings, func(m *graph.Mapping) bool {
		m.Subject, m.Object = c.term(m.Subject), c.term(m.Object)
		if m.Relation == graph.ExactMatch {
			m.Relation = ""
		}
		return m.Subject != "" && m.Object != "" && m.Subject != m.Object
	})
	slices.SortFunc(mappings, func(a, b graph.Mapping) int {
		return cmp.Or(strings.Compare(a.Subject, b.Subject), strings.Compare(a.Object, b.Object), cmp.Compare(a.Relation, b.Relation))
	})
	return slices.Compact(mappings)
}

func (c cleaner) exclusions(exclusions []graph.Exclusion) []graph.Exclusion {
	exclusions = keep(exclusions, func(e *graph.Exclusion) bool {
		stop := e.Term == ""
		e.Term = c.term(e.Term)
		return stop || e.Term != ""
	})
	slices.SortFunc(exclusions, func(a, b graph.Exclusion) int {
		return cmp.Or(strings.Compare(a.CUI, b.CUI), strings.Compare(a.Term, b.Term))
	})
	return slices.Compact(exclusions)
}
