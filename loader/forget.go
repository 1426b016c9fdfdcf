package loader

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/erasure"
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
	report := Erasure{User: id}
	source, own, _ := strings.Cut(id, ":")
	var planned *plan
	var err error
	report.Outcome, err = l.change(ctx, false, func(p *plan) error {
		planned = p
		hash := erasure.ForgottenHash(id)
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
		after, erased := erasure.WithoutForgotten(before, []string{hash})
		report.Questions, report.Answers = erased.Questions, erased.Answers
		p.Sources, p.Forgotten = []store.SourceChange{{Name: source, Before: before, After: after}}, []string{hash}
		p.Erases = true
		return nil
	})
	if err != nil {
		return report, err
	}
	for _, d := range planned.adopted {
		report.Adopted = append(report.Adopted, NamedDecision{d.Seq, d.Summary})
	}
	report.SilentServers, err = l.Store.AwaitServers(ctx)
	return report, err
}

// ForgetAgain erases users by their hashes from a backup that was made before they were forgotten.
func (l *Loader) ForgetAgain(ctx context.Context, hashes []string) error {
	_, err := l.change(ctx, false, func(p *plan) error {
		p.Forgotten = slices.DeleteFunc(slices.Clone(hashes), func(hash string) bool { return slices.Contains(p.From.Forgotten, hash) })
		if p.Erases = len(p.Forgotten) > 0; !p.Erases {
			return nil
		}
		for _, source := range p.From.SourceNames() {
			before, err := p.stored.WithBodies(ctx, source)
			if err != nil {
				return err
			}
			if after, erased := erasure.WithoutForgotten(before, p.Forgotten); erased.Users > 0 {
				p.Sources = append(p.Sources, store.SourceChange{Name: source, Before: before, After: after})
			}
		}
		return nil
	})
	return err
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
