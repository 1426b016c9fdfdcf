package index

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
	"healthlex/internal/persistent"
)

// forum is a source's posts and users, with the source's own ids. Its answers have no Body.
type forum struct {
	Source graph.Source
	counts graph.Counts
	// stored is what the foundation has. First is the number of its Questions[0], and the others follow that.
	stored *graph.Facts
	first  QuestionNo
	// These lie over it.
	numbers persistent.Map[string, QuestionNo]
	answers persistent.Map[string, *graph.Answer]
	users   persistent.Map[string, *graph.User]

	answersTo, answersBy, askedBy relation
	calendar                      *lazy[expertise.Calendar]
}

func newForum(facts *graph.Facts, first QuestionNo) *forum {
	stored := &graph.Facts{Source: facts.Source, Questions: facts.Questions, Answers: facts.Answers, Users: facts.Users}
	return &forum{
		Source: stored.Source, counts: stored.Count(), stored: stored, first: first,
		answersTo: relate(stored.Answers, func(a *graph.Answer) (string, string) { return a.Question, a.ID }),
		answersBy: relate(stored.Answers, func(a *graph.Answer) (string, string) { return a.User, a.ID }),
		askedBy:   relate(stored.Questions, func(q *graph.Question) (string, string) { return q.User, q.ID }),
		calendar:  newLazy(func() *expertise.Calendar { return new(expertise.FromFacts(stored).Calendar()) }),
	}
}

// relation lists, by a question's or a user's id, those of the posts that belong or once belonged to it.
type relation struct {
	stored func() map[string][]string
	recent persistent.Map[string, []string]
}

func relate[P any](posts []P, ends func(*P) (owner, id string)) relation {
	return relation{stored: sync.OnceValue(func() map[string][]string {
		lists := map[string][]string{}
		for i := range posts {
			if owner, id := ends(&posts[i]); owner != "" {
				lists[owner] = append(lists[owner], id)
			}
		}
		return lists
	})}
}

func (r *relation) add(owner, id string) {
	if owner != "" {
		r.recent.Set(owner, unite(r.recent.Get(owner), []string{id}))
	}
}

// of returns the ids in order.
func (r *relation) of(owner string) []string { return unite(r.stored()[owner], r.recent.Get(owner)) }

func (f *forum) questionNo(id string) (QuestionNo, bool) {
	if i, found := slices.BinarySearchFunc(f.stored.Questions, id, func(q graph.Question, id string) int { return cmp.Compare(q.ID, id) }); found {
		return f.first + QuestionNo(i), true
	}
	return f.numbers.Lookup(id)
}

// answer and user return nil for an id that none has.
func (f *forum) answer(id string) *graph.Answer {
	return cmp.Or(f.answers.Get(id), find(f.stored.Answers, id, answerID))
}

func (f *forum) user(id string) *graph.User {
	return cmp.Or(f.users.Get(id), find(f.stored.Users, id, userID))
}

func answerID(a *graph.Answer) string { return a.ID }
func userID(u *graph.User) string     { return u.ID }

func find[T any](sorted []T, id string, idOf func(*T) string) *T {
	if i, found := sort.Find(len(sorted), func(i int) int { return cmp.Compare(id, idOf(&sorted[i])) }); found {
		return &sorted[i]
	}
	return nil
}

// latest yields the stored items that nothing replaces, and then the recent ones by id.
func latest[T any](stored []T, recent persistent.Map[string, *T], idOf func(*T) string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := range stored {
			if !recent.Has(idOf(&stored[i])) && !yield(stored[i]) {
				return
			}
		}
		for _, id := range slices.Sorted(recent.Keys()) {
			if !yield(*recent.Get(id)) {
				return
			}
		}
	}
}

func (f *forum) putUser(u *graph.User) {
	if f.user(u.ID) == nil {
		f.counts.Users++
	}
	f.users.Set(u.ID, u)
}

func (f *forum) putAnswer(a *graph.Answer) {
	if f.answer(a.ID) == nil {
		f.counts.Answers++
	}
	f.answers.Set(a.ID, a)
	f.answersTo.add(a.Question, a.ID)
	f.answersBy.add(a.User, a.ID)
}

// answersToQuestion and answersByUser return them by id.
func (f *forum) answersToQuestion(id string) []*graph.Answer {
	return f.answersAmong(f.answersTo.of(id), func(a *graph.Answer) bool { return a.Question == id })
}

func (f *forum) answersByUser(id string) []*graph.Answer {
	return f.answersAmong(f.answersBy.of(id), func(a *graph.Answer) bool { return a.User == id })
}

func (f *forum) answersAmong(ids []string, keep func(*graph.Answer) bool) (answers []*graph.Answer) {
	for _, id := range ids {
		if a := f.answer(id); keep(a) {
			answers = append(answers, a)
		}
	}
	return answers
}

// global returns an answer with global ids.
func (f *forum) global(a graph.Answer) graph.Answer {
	for _, id := range []*string{&a.ID, &a.Question, &a.User} {
		if *id != "" {
			*id = graph.GlobalID(f.Source.Name, *id)
		}
	}
	return a
}
