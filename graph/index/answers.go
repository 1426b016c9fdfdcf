package index

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"healthlex/graph"
	"healthlex/internal/order"
)

// Answers returns a question's answers, the best one first and then the
// oldest. They have global ids and no Body, which stays in the store.
func (ix *Index) Answers(q *Question) (answers []graph.Answer) {
	f, own, _ := ix.forumOf(q.ID)
	for _, a := range f.answersToQuestion(own) {
		answers = append(answers, f.global(*a))
	}
	slices.SortStableFunc(answers, func(a, b graph.Answer) int { return cmp.Or(order.TrueFirst(a.Best, b.Best), a.Date.Compare(b.Date)) })
	return answers
}

// Answer finds an answer by its global id, and returns it as Answers does.
func (ix *Index) Answer(id string) (graph.Answer, bool) {
	if f, own, found := ix.forumOf(id); found && f.answer(own) != nil {
		return f.global(*f.answer(own)), true
	}
	return graph.Answer{}, false
}

// AnswerCount counts the answers that a user has written.
func (ix *Index) AnswerCount(u User) int {
	f, own, _ := ix.forumOf(u.ID)
	return len(f.answersByUser(own))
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
	answers := f.answersByUser(own)
	slices.SortStableFunc(answers, func(a, b *graph.Answer) int { return b.Date.Compare(a.Date) })
	if after != nil {
		answers = answers[sort.Search(len(answers), func(i int) bool {
			return cmp.Or(after.Date.Compare(answers[i].Date), cmp.Compare(f.global(*answers[i]).ID, after.ID)) > 0
		}):]
	}
	for _, a := range answers[:min(first, len(answers))] {
		page = append(page, f.global(*a))
	}
	return page, len(answers) > first
}
