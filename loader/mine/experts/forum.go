// Package experts finds a forum's peer experts: lay members whose answers help
// others. It follows Vydiswaran and Reddy, "Identifying peer experts in online
// health forums" (2019), in describing each user by activity, text, network and
// time, and in learning from who has written a best answer.
//
// It departs from the paper in scaling every feature by its logarithm, in not
// counting a best answer to one's own question, and in its default model, which
// also sees how much of each thread's answering a user did.
package experts

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"healthlex/graph"
)

// Forum is what mining reads, with the source's own ids.
type Forum struct {
	Source      string
	Users       []graph.User
	Friendships []graph.Friendship
	// Questions and Answers are each read twice, the first time perhaps only
	// in part. No text is kept.
	Questions iter.Seq2[graph.Question, error]
	Answers   iter.Seq2[graph.Answer, error]
	// Progress, if not nil, is told now and then how many posts are read.
	Progress func(posts int)
}

// FromFacts is the forum that facts hold.
func FromFacts(facts *graph.Facts) Forum {
	return Forum{
		Source: facts.Source.Name, Users: facts.Users, Friendships: facts.Friendships,
		Questions: infallible(slices.Values(facts.Questions)), Answers: infallible(slices.Values(facts.Answers)),
	}
}

func infallible[T graph.Question | graph.Answer](posts iter.Seq[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for post := range posts {
			if !yield(post, nil) {
				return
			}
		}
	}
}

// each visits at most limit posts.
func each[T graph.Question | graph.Answer](ctx context.Context, posts iter.Seq2[T, error], limit int, visit func(T)) error {
	for post, err := range posts {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		visit(post)
		if limit--; limit == 0 {
			break
		}
	}
	return nil
}
