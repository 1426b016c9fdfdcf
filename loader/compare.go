package loader

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// compareSources counts how one version of a source, which may be nil, becomes another.
func compareSources(before, after *graph.Facts) SourceReport {
	s := after.Source
	r := SourceReport{Name: s.Name, Format: s.Format, Version: s.Version, Licence: s.Licence, Read: after.Count()}
	if before == nil {
		r.Added = r.Read
		return r
	}
	var terms tally
	classes := compareSorted(before.Classes, after.Classes, func(a, b *graph.Class) int { return cmp.Compare(a.Code, b.Code) },
		func(was, is *graph.Class) bool {
			terms.countTerms(was, is)
			return was != nil && is != nil && sameClass(was, is)
		})
	mappings := compareSorted(before.Mappings, after.Mappings, compareMappings, both(func(_, _ *graph.Mapping) bool { return true }))
	questions := compareSorted(before.Questions, after.Questions, func(a, b *graph.Question) int { return cmp.Compare(a.ID, b.ID) }, both((*graph.Question).Equal))
	answers := compareSorted(before.Answers, after.Answers, func(a, b *graph.Answer) int { return cmp.Compare(a.ID, b.ID) }, both((*graph.Answer).Equal))
	users := compareSorted(before.Users, after.Users, func(a, b *graph.User) int { return cmp.Compare(a.ID, b.ID) }, both((*graph.User).Equal))
	for i, counts := range []*graph.Counts{added: &r.Added, changed: &r.Changed, removed: &r.Removed} {
		*counts = graph.Counts{Classes: classes[i], Terms: terms[i], Mappings: mappings[i], Questions: questions[i], Answers: answers[i], Users: users[i]}
	}
	s.Origin = before.Source.Origin // the same content from another place is no change
	var none graph.Counts
	r.Unchanged = r.Added == none && r.Changed == none && r.Removed == none && s == before.Source &&
		slices.Equal(before.Exclusions, after.Exclusions) && slices.Equal(before.Friendships, after.Friendships)
	return r
}

// tally counts what was added, changed and removed.
type tally [3]int

const (
	added = iota
	changed
	removed
)

// compareSorted walks two lists that are in one order. It calls same for each
// item, with nil for the side that lacks it.
func compareSorted[T any](before, after []T, order func(a, b *T) int, same func(was, is *T) bool) (t tally) {
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(before) == 0 || len(after) > 0 && order(&before[0], &after[0]) > 0:
			same(nil, &after[0])
			t[added]++
			after = after[1:]
		case len(after) == 0 || order(&before[0], &after[0]) < 0:
			same(&before[0], nil)
			t[removed]++
			before = before[1:]
		default:
			if !same(&before[0], &after[0]) {
				t[changed]++
			}
			before, after = before[1:], after[1:]
		}
	}
	return t
}

func both[T any](same func(was, is *T) bool) func(was, is *T) bool {
	return func(was, is *T) bool { return was != nil && is != nil && same(was, is) }
}

// countTerms counts as changed a term that keeps its text and language.
func (t *tally) countTerms(was, is *graph.Class) {
	var old, current []graph.Synonym
	if was != nil {
		old = was.Synonyms
	}
	if is != nil {
		current = is.Synonyms
	}
	if slices.Equal(old, current) {
		return
	}
	spare := map[[2]string]int{} // of those that differ, how many more old ones than new
	gone := 0
	for _, s := range old {
		if !slices.Contains(current, s) {
			spare[[2]string{s.Text, s.Lang}]++
			gone++
		}
	}
	for _, s := range current {
		switch term := [2]string{s.Text, s.Lang}; {
		case slices.Contains(old, s):
		case spare[term] > 0:
			spare[term]--
			gone--
			t[changed]++
		default:
			t[added]++
		}
	}
	t[removed] += gone
}

func compareMappings(a, b *graph.Mapping) int {
	return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Object, b.Object), cmp.Compare(a.Relation, b.Relation))
}

func sameClass(a, b *graph.Class) bool {
	return a.Label == b.Label && a.Definition == b.Definition && slices.Equal(a.Synonyms, b.Synonyms) && slices.Equal(a.CUIs, b.CUIs) &&
		slices.Equal(a.Aliases, b.Aliases) && slices.Equal(a.Parents, b.Parents) && slices.Equal(a.SemanticTypes, b.SemanticTypes) &&
		slices.Equal(a.Lineages, b.Lineages) &&
		a.Group == b.Group && slices.Equal(a.Definitions, b.Definitions) && slices.Equal(a.Branches, b.Branches) && slices.Equal(a.Xrefs, b.Xrefs)
}
