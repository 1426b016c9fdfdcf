package erasure

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"healthlex/graph"
)

// ForgottenHash is all that is kept of a forgotten user's global id.
func ForgottenHash(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:])
}

// WithoutForgotten returns the facts less the users with those hashes, and counts what went.
func WithoutForgotten(facts *graph.Facts, hashes []string) (*graph.Facts, graph.Counts) {
	users := map[string]bool{}
	for _, u := range facts.Users {
		if len(hashes) > 0 && slices.Contains(hashes, ForgottenHash(graph.GlobalID(facts.Source.Name, u.ID))) {
			users[u.ID] = true
		}
	}
	if len(users) == 0 {
		return facts, graph.Counts{}
	}
	kept, questions := *facts, map[string]bool{}
	for _, q := range facts.Questions {
		if users[q.User] {
			questions[q.ID] = true
		}
	}
	kept.Users = without(facts.Users, func(u graph.User) bool { return users[u.ID] })
	kept.Friendships = without(facts.Friendships, func(f graph.Friendship) bool { return users[f.A] || users[f.B] })
	kept.Questions = without(facts.Questions, func(q graph.Question) bool { return questions[q.ID] })
	kept.Answers = without(facts.Answers, func(a graph.Answer) bool { return users[a.User] })
	for i, a := range kept.Answers {
		if questions[a.Question] {
			kept.Answers[i].Question = ""
		}
	}
	return &kept, graph.Counts{Users: len(users), Questions: len(questions), Answers: len(facts.Answers) - len(kept.Answers)}
}
