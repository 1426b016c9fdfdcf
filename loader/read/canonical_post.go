package read

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/format/questions"
)

func (c cleaner) questions(all []graph.Question) []graph.Question {
	all = keep(all, func(q *graph.Question) bool {
		q.ID, q.User, q.Topic, q.Thread = c.term(q.ID), c.term(q.User), c.term(q.Topic), c.term(q.Thread)
		q.Subject, q.Body, q.Date = input.Tidy(q.Subject), prose(q.Body), q.Date.UTC()
		q.TopicSynonyms, q.Communities = c.set(q.TopicSynonyms), c.set(q.Communities)
		return q.ID != ""
	})
	questions.Distinguish(all, c.skips)
	return mergeByID(all, func(q *graph.Question) string { return q.ID }, func(equal []graph.Question) graph.Question {
		c.count("repeated questions", len(equal)-1)
		return slices.MinFunc(equal, func(a, b graph.Question) int { return strings.Compare(a.Body, b.Body) })
	})
}

// answers takes asked sorted by id.
func (c cleaner) answers(all []graph.Answer, asked []graph.Question, stored *questions.Stored) []graph.Answer {
	all = keep(all, func(a *graph.Answer) bool {
		a.ID, a.User, a.Question = c.term(a.ID), c.term(a.User), input.Tidy(a.Question)
		a.Body, a.Date = prose(a.Body), a.Date.UTC()
		if _, ok := slices.BinarySearchFunc(asked, a.Question, func(q graph.Question, id string) int { return strings.Compare(q.ID, id) }); !ok && !stored.HasQuestion(a.Question) {
			a.Question = ""
		}
		return a.ID != ""
	})
	questions.DistinguishAnswers(all, c.skips)
	return mergeByID(all, func(a *graph.Answer) string { return a.ID }, func(equal []graph.Answer) graph.Answer {
		c.count("repeated answers", len(equal)-1)
		return slices.MinFunc(equal, func(a, b graph.Answer) int { return strings.Compare(a.Body, b.Body) })
	})
}

func (c cleaner) count(reason string, n int) {
	if n > 0 {
		c.skips[reason] += n
	}
}

func (c cleaner) friendships(all []graph.Friendship) []graph.Friendship {
	all = keep(all, func(f *graph.Friendship) bool {
		a, b := c.term(f.A), c.term(f.B)
		if f.A, f.B = min(a, b), max(a, b); a == b {
			c.skips["friendships of a user with themselves"]++
		}
		return f.A != "" && a != b
	})
	slices.SortFunc(all, func(a, b graph.Friendship) int { return cmp.Or(strings.Compare(a.A, b.A), strings.Compare(a.B, b.B)) })
	return slices.Compact(all)
}

// users merges the listed users, and adds those whom only a post or friendship names.
func (c cleaner) users(facts *graph.Facts) []graph.User {
	known := map[string]bool{"": true}
	users := keep(facts.Users, func(u *graph.User) bool {
		if u.ID == "" {
			c.skips["users without an id"]++
		}
		u.ID = c.term(u.ID)
		known[u.ID] = true
		return u.ID != ""
	})
	add := func(id string) {
		if !known[id] {
			known[id], users = true, append(users, graph.User{ID: id})
		}
	}
	for _, q := range facts.Questions {
		add(q.User)
	}
	for _, a := range facts.Answers {
		add(a.User)
	}
	for _, f := range facts.Friendships {
		add(f.A)
		add(f.B)
	}
	return mergeByID(users, func(u *graph.User) string { return u.ID }, c.user)
}

func (c cleaner) user(rows []graph.User) graph.User {
	user := graph.User{ID: rows[0].ID}
	for _, row := range rows {
		if !row.Joined.IsZero() && (user.Joined.IsZero() || row.Joined.Before(user.Joined)) {
			user.Joined = row.Joined.UTC()
		}
		user.Physician = user.Physician || row.Physician
		user.Communities = append(user.Communities, row.Communities...)
	}
	user.Communities = c.set(user.Communities)
	return user
}
