// Package feed adds questions, answers and users to a source without the rest of it. It
// checks them against an index, keeps those that are new or differ, and makes the change that stores them.
package feed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/erasure"
	"healthlex/graph/index"
	"healthlex/graph/store"
)

// Addition is what is to be added to one source.
type Addition struct {
	// Facts are tidy, and list every writer among their users. What they leave unsaid of a user stays as it was.
	Facts *graph.Facts
	// Laypeople are those of the users who are said to be no physicians.
	Laypeople []string
}

// Report counts what an addition does.
type Report struct {
	Added, Changed graph.Counts
	// Forgotten are the users who were forgotten, and their posts, which are all left out.
	Forgotten graph.Counts
}

// The kinds of refusal.
var (
	ErrInvalid    = errors.New("cannot add that")
	ErrNoQuestion = errors.New("no question has the id")
)

// Bodies returns the text of answers by global id.
type Bodies func(ctx context.Context, ids []string) (map[string]string, error)

// Batch gathers additions for one transaction. A copy is left alone by what is added later.
type Batch struct {
	ix     *index.Index
	state  store.State
	bodies Bodies
	// sources have only what changes, before and after.
	sources []store.SourceChange
	// Finishes lets it add to a source whose last load did not finish, which the caller then stores whole.
	Finishes bool
}

// NewBatch starts on an index and its state.
func NewBatch(ix *index.Index, state store.State, bodies Bodies) *Batch {
	return &Batch{ix: ix, state: state, bodies: bodies}
}

// Sources returns, for each source that changes, what is added to it and what that replaces.
func (b *Batch) Sources() []store.SourceChange { return b.sources }

// Add takes all of an addition, or refuses it whole.
func (b *Batch) Add(ctx context.Context, addition Addition) (Report, error) {
	change, err := b.changeOf(addition.Facts.Source)
	if err != nil {
		return Report{}, err
	}
	facts, forgotten := erasure.WithoutForgotten(addition.Facts, b.state.Forgotten)
	stored, err := b.stored(ctx, facts)
	if err != nil {
		return Report{}, err
	}
	now := stored.With(change.After)
	if err := b.checkAnswered(facts, now); err != nil {
		return Report{}, err
	}
	given := *facts
	given.Questions, given.Users = withThreads(facts.Questions, now.Questions), completed(facts.Users, now.Users, addition.Laypeople)
	is, was := Differing(now, &given)
	if is.Count().Posts() > 0 {
		replaced := stored.Without(stored.Without(is))
		b.sources = slices.DeleteFunc(slices.Clone(b.sources), func(c store.SourceChange) bool { return c.Name == change.Name })
		b.sources = append(b.sources, store.SourceChange{Name: change.Name, Before: change.Before.With(replaced), After: change.After.With(is)})
	}
	return Report{Added: is.Without(was).Count(), Changed: was.Count(), Forgotten: forgotten}, nil
}

// changeOf returns what the batch has so far for a source. One that is loaded keeps its description.
func (b *Batch) changeOf(source graph.Source) (store.SourceChange, error) {
	if i := slices.IndexFunc(b.sources, func(c store.SourceChange) bool { return c.Name == source.Name }); i >= 0 {
		return b.sources[i], nil
	}
	for _, s := range b.ix.Sources() {
		switch {
		case s.Name != source.Name:
		case !s.Complete && !b.Finishes:
			return store.SourceChange{}, fmt.Errorf("%w: the last load of the source %q did not finish, so run it again first", ErrInvalid, s.Name)
		case s.Posts() == 0 && s.Classes+s.Terms+s.Mappings > 0:
			return store.SourceChange{}, fmt.Errorf("%w: the source %q is a vocabulary, and posts need one of their own", ErrInvalid, s.Name)
		default:
			source = s.Source
		}
	}
	return store.SourceChange{Name: source.Name, Before: &graph.Facts{Source: source}, After: &graph.Facts{Source: source}}, nil
}

// stored returns the loaded versions of some posts and users.
func (b *Batch) stored(ctx context.Context, facts *graph.Facts) (*graph.Facts, error) {
	stored := b.ix.Versions(facts)
	if len(stored.Answers) == 0 {
		return stored, nil
	}
	ids := make([]string, len(stored.Answers))
	for i, a := range stored.Answers {
		ids[i] = graph.GlobalID(facts.Source.Name, a.ID)
	}
	bodies, err := b.bodies(ctx, ids)
	for i, id := range ids {
		stored.Answers[i].Body = bodies[id]
	}
	return stored, err
}

func (b *Batch) checkAnswered(facts, batched *graph.Facts) error {
	has := func(f *graph.Facts, id string) bool {
		_, found := slices.BinarySearchFunc(f.Questions, id, func(q graph.Question, id string) int { return cmp.Compare(q.ID, id) })
		return found
	}
	for _, a := range facts.Answers {
		if _, loaded := b.ix.Question(graph.GlobalID(facts.Source.Name, a.Question)); a.Question != "" && !loaded && !has(facts, a.Question) && !has(batched, a.Question) {
			return fmt.Errorf("%w %.100q, which the answer %.100q names", ErrNoQuestion, a.Question, a.ID)
		}
	}
	return nil
}

// withThreads leaves questions that name no thread in the one that they had.
func withThreads(questions, known []graph.Question) []graph.Question {
	questions = slices.Clone(questions)
	for i := range questions {
		q := &questions[i]
		if at, found := slices.BinarySearchFunc(known, q.ID, func(k graph.Question, id string) int { return cmp.Compare(k.ID, id) }); found {
			q.Thread = cmp.Or(q.Thread, known[at].Thread)
		}
	}
	return questions
}

// completed gives users what is known of them and not said anew.
func completed(users, known []graph.User, laypeople []string) []graph.User {
	users = slices.Clone(users)
	for i := range users {
		u := &users[i]
		if at, found := slices.BinarySearchFunc(known, u.ID, func(k graph.User, id string) int { return cmp.Compare(k.ID, id) }); found {
			u.Physician = u.Physician || known[at].Physician && !slices.Contains(laypeople, u.ID)
			u.Communities = slices.Compact(slices.Sorted(slices.Values(slices.Concat(u.Communities, known[at].Communities))))
			if u.Joined.IsZero() {
				u.Joined = known[at].Joined
			}
		}
	}
	return users
}

// Differing returns the posts and users of after that before lacks or has otherwise, and those that they replace.
func Differing(before, after *graph.Facts) (is, was *graph.Facts) {
	is, was = &graph.Facts{Source: after.Source}, &graph.Facts{Source: after.Source}
	is.Questions, was.Questions = differing(before.Questions, after.Questions, func(q *graph.Question) string { return q.ID }, (*graph.Question).Equal)
	is.Answers, was.Answers = differing(before.Answers, after.Answers, func(a *graph.Answer) string { return a.ID }, (*graph.Answer).Equal)
	is.Users, was.Users = differing(before.Users, after.Users, func(u *graph.User) string { return u.ID }, (*graph.User).Equal)
	return is, was
}

func differing[T any](before, after []T, id func(*T) string, equal func(a, b *T) bool) (is, was []T) {
	for i := range after {
		for len(before) > 0 && id(&before[0]) < id(&after[i]) {
			before = before[1:]
		}
		if len(before) == 0 || id(&before[0]) != id(&after[i]) {
			is = append(is, after[i])
		} else if !equal(&before[0], &after[i]) {
			is, was = append(is, after[i]), append(was, before[0])
		}
	}
	return is, was
}

// Change stores the posts of some sources, given as Batch.Sources gives them, as an entry of the journal.
func Change(ix *index.Index, state store.State, sources []store.SourceChange, vectors store.EntryVectors) store.Change {
	c := store.Change{From: state, Before: ix, Entry: &store.Entry{Vectors: store.EntryVectors{Model: vectors.Model, Digest: vectors.Digest}}}
	for _, source := range sources {
		c.Entry.Posts, c.Replaced = append(c.Entry.Posts, source.After), append(c.Replaced, source.Before)
	}
	if vectors.Model != "" {
		c.Entry.Vectors.Packs = packsFor(c.Entry.Posts, vectors)
	}
	after, delta := ix.WithPosts(c.Entry.Posts)
	c.After, c.Delta = after, new(delta())
	return c
}

// Rewords reports whether some posts, in place of their stored versions, lose words that a miner has taken and
// that no other question has. Only a load can tell whether those must be erased.
func Rewords(ix *index.Index, sources []store.SourceChange) bool {
	replaced := map[string]bool{}
	for _, c := range sources {
		for _, q := range c.Before.Questions {
			replaced[graph.GlobalID(c.Name, q.ID)] = true
		}
	}
	others := func(yield func(*graph.Question) bool) {
		for no := range index.QuestionNo(ix.QuestionTotal()) {
			if q := ix.QuestionAt(no); !replaced[q.ID] && !yield(q.Question) {
				return
			}
		}
	}
	return slices.ContainsFunc(sources, func(c store.SourceChange) bool {
		return erasure.Rewords(ix.Mined(), ix.Log(), c.Before, c.After, others)
	})
}
