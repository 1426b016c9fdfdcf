package loader

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/store"
)

// Erasure is what forgetting a user removed.
type Erasure struct {
	User      string `json:"user"`
	Questions int    `json:"questions"`
	Answers   int    `json:"answers"`
	// Adopted are the decisions by which curators took a term that only this user wrote into the vocabulary, where it stays.
	Adopted []NamedDecision `json:"adopted,omitempty"`
	Outcome
}

// Forget erases a user by global id: what they wrote, their friendships, their
// role, and whatever only their posts gave to any result. Other people's answers to their
// questions stay. It returns when running servers have dropped them too. A hash of the id keeps later loads from bringing them back.
func (l *Loader) Forget(ctx context.Context, id string) (Erasure, error) {
	erasure := Erasure{User: id}
	source, own, _ := strings.Cut(id, ":")
	var planned *plan
	var err error
	erasure.Outcome, err = l.change(ctx, false, func(p *plan) error {
		planned = p
		hash := forgottenHash(id)
		if slices.Contains(p.From.Forgotten, hash) {
			return nil
		}
		before, err := p.stored.WithBodies(ctx, source)
		if err != nil {
			return err
		}
		if before == nil || !slices.ContainsFunc(before.Users, func(u graph.User) bool { return u.ID == own }) {
			return fmt.Errorf("no user has the id %q: an id is SOURCE:ID, as `healthlex sources` and the forum give them", id)
		}
		after, erased := withoutForgotten(before, []string{hash})
		erasure.Questions, erasure.Answers = erased.Questions, erased.Answers
		p.Sources, p.Forgotten = []store.SourceChange{{Name: source, Before: before, After: after}}, []string{hash}
		p.Erases = true
		return nil
	})
	if err != nil {
		return erasure, err
	}
	for _, d := range planned.adopted {
		erasure.Adopted = append(erasure.Adopted, NamedDecision{d.Seq, d.Summary})
	}
	erasure.SilentServers, err = l.Store.AwaitServers(ctx)
	return erasure, err
}

// ForgetAgain erases users by their hashes from a backup that was made before they were forgotten.
func (l *Loader) ForgetAgain(ctx context.Context, hashes []string) error {
	_, err := l.change(ctx, false, func(p *plan) error {
		p.Forgotten = without(hashes, func(hash string) bool { return slices.Contains(p.From.Forgotten, hash) })
		if p.Erases = len(p.Forgotten) > 0; !p.Erases {
			return nil
		}
		for _, source := range p.From.SourceNames() {
			before, err := p.stored.WithBodies(ctx, source)
			if err != nil {
				return err
			}
			if after, erased := withoutForgotten(before, p.Forgotten); erased.Users > 0 {
				p.Sources = append(p.Sources, store.SourceChange{Name: source, Before: before, After: after})
			}
		}
		return nil
	})
	return err
}

func forgottenHash(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:])
}

// withoutForgotten returns the facts less the users with those hashes, and counts what went.
func withoutForgotten(facts *graph.Facts, hashes []string) (*graph.Facts, graph.Counts) {
	users := map[string]bool{}
	for _, u := range facts.Users {
		if len(hashes) > 0 && slices.Contains(hashes, forgottenHash(graph.GlobalID(facts.Source.Name, u.ID))) {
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

func without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

func withErasures(skips graph.Skips, erased graph.Counts) graph.Skips {
	all := graph.Skips{}
	maps.Copy(all, skips)
	if erased.Users > 0 {
		all["users who were forgotten"] = erased.Users
	}
	if posts := erased.Questions + erased.Answers; posts > 0 {
		all["posts of users who were forgotten"] = posts
	}
	return all
}
