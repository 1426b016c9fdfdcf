package projection

import (
	"context"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/parallel"
)

// Digests has, by number, the sum of the hashes of each concept's facts, and of each question's tags.
type Digests struct{ concepts, questions []uint64 }

// DigestsOf projects a whole index.
func DigestsOf(ix *index.Index) *Digests {
	vocab := ix.Vocabulary()
	return &Digests{
		sums(vocab.Len(), func(no graph.ConceptNo, emit func(fact)) {
			if vocab.Has(no) {
				c := vocab.Concept(no)
				conceptNodes(ix, c, emit)
				namingEdges(ix, c, emit)
			}
			linkEdges(vocab, no, emit)
		}),
		sums(ix.QuestionTotal(), func(no index.QuestionNo, emit func(fact)) { tagEdges(ix, no, emit) }),
	}
}

func (g Graph) digests() *Digests {
	if g.Digests != nil {
		return g.Digests
	}
	return DigestsOf(g.Index)
}

func sums[N ~uint32](n int, facts func(N, func(fact))) []uint64 {
	const chunk = 512
	all := make([]uint64, n)
	_ = parallel.Each(context.Background(), (n+chunk-1)/chunk, func(i int) { // only a context can fail it
		var h hasher
		no := i * chunk
		add := func(f fact) {
			_, hash := h.hash(f)
			all[no] += hash
		}
		for ; no < min(n, (i+1)*chunk); no++ {
			facts(N(no), add)
		}
	})
	return all
}
