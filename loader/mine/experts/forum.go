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
	"context"
	"iter"

	"healthlex/graph"
	"healthlex/internal/progress"
)

// Forum is what mining reads, with the source's own ids.
type Forum struct {
	Source string
	// Parts yields the forum in pieces of any size, no question later than an
	// answer. It is read twice, the first time perhaps not to the end. No text
	// is kept.
	Parts iter.Seq2[*graph.Facts, error]
	// Progress is told how many parts the second reading has finished, of PartCount.
	Progress  progress.Func
	PartCount int
}

// FromFacts is the forum that facts hold.
func FromFacts(facts *graph.Facts) Forum {
	return Forum{Source: facts.Source.Name, Parts: func(yield func(*graph.Facts, error) bool) { yield(facts, nil) }}
}

// each visits posts until ctx ends.
func each[T graph.Question | graph.Answer](ctx context.Context, posts []T, visit func(T)) {
	for i := 0; i < len(posts) && ctx.Err() == nil; i++ {
		visit(posts[i])
	}
}
