package index

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"healthlex/graph"
)

// indexWriters lists places in Answers by user: the newest first, and those of one time by id.
func (f *forum) indexWriters() map[string][]int {
	answersBy := map[string][]int{}
	for i, a := range f.Answers {
		answersBy[a.User] = append(answersBy[a.User], i)
	}
	for _, places := range answersBy {
		slices.SortStableFunc(places, func(i, j int) int { return f.Answers[j].Date.Compare(f.Answers[i].Date) })
	}
	return answersBy
}

// AnswerCount counts the answers that a user has written.
func (ix *Index) AnswerCount(u User) int {
	f, own, _ := ix.forumOf(u.ID)
	return len(f.answersBy()[own])
}

// AnswerPosition is a place among a user's answers, by the one that stood there.
type AnswerPosition struct {
	ID   string
	Date time.Time
}

// AnswersBy returns a user's first answers after a position, which may be nil,
// and whether more follow. They come newest first, and as Answers returns them.
func (ix *Index) AnswersBy(u User, first int, after *AnswerPosition) (page []graph.Answer, more bool) {
	f, own, _ := ix.forumOf(u.ID)
	places := f.answersBy()[own]
	if after != nil {
		places = places[sort.Search(len(places), func(i int) bool {
			a := f.global(f.Answers[places[i]])
			return cmp.Or(after.Date.Compare(a.Date), cmp.Compare(a.ID, after.ID)) > 0
		}):]
	}
	for _, i := range places[:min(first, len(places))] {
		page = append(page, f.global(f.Answers[i]))
	}
	return page, len(places) > first
}
