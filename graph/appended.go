package graph

import (
	"cmp"
	"slices"
)

// Posts counts the questions, answers and users.
func (c Counts) Posts() int { return c.Questions + c.Answers + c.Users }

// With returns a source with some more posts, users and friendships, each in place of any with
// its id. Of several with one id, the last stands. Those of other sources are passed over.
func (f *Facts) With(additions ...*Facts) *Facts {
	var added Facts
	for _, more := range additions {
		if more.Source.Name == f.Source.Name {
			added.Questions, added.Answers = append(added.Questions, more.Questions...), append(added.Answers, more.Answers...)
			added.Users, added.Friendships = append(added.Users, more.Users...), append(added.Friendships, more.Friendships...)
		}
	}
	next := *f
	next.Questions = upsert(f.Questions, added.Questions, compareQuestions)
	next.Answers = upsert(f.Answers, added.Answers, compareAnswers)
	next.Users = upsert(f.Users, added.Users, compareUsers)
	next.Friendships = upsert(f.Friendships, added.Friendships, func(a, b Friendship) int { return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B)) })
	return &next
}

// Without returns a source, or a piece of one, less the posts and users with the ids of some others.
func (f *Facts) Without(others *Facts) *Facts {
	next := *f
	next.Questions, next.Answers = except(f.Questions, others.Questions, compareQuestions), except(f.Answers, others.Answers, compareAnswers)
	next.Users = except(f.Users, others.Users, compareUsers)
	return &next
}

func compareQuestions(a, b Question) int { return cmp.Compare(a.ID, b.ID) }
func compareAnswers(a, b Answer) int     { return cmp.Compare(a.ID, b.ID) }
func compareUsers(a, b User) int         { return cmp.Compare(a.ID, b.ID) }

func except[T any](items, sorted []T, order func(a, b T) int) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		_, found := slices.BinarySearchFunc(sorted, item, order)
		return found
	})
}

// upsert reorders added.
func upsert[T any](sorted, added []T, order func(a, b T) int) []T {
	if len(added) == 0 {
		return sorted
	}
	slices.SortStableFunc(added, order)
	all := make([]T, 0, len(sorted)+len(added))
	for i, item := range added {
		if i+1 < len(added) && order(item, added[i+1]) == 0 {
			continue
		}
		at, found := slices.BinarySearchFunc(sorted, item, order)
		if all, sorted = append(append(all, sorted[:at]...), item), sorted[at:]; found {
			sorted = sorted[1:]
		}
	}
	return append(all, sorted...)
}
