package vectors

import (
	"context"
	"slices"

	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/embedding"
)

// A term has maxNeighbours, but no more than one in every termsPerNeighbour terms.
const maxNeighbours, termsPerNeighbour = 20, 6

type neighbour struct {
	term   int
	cosine float32
}

// nearest holds the best neighbours so far, nearest first, up to its capacity.
type nearest []neighbour

func (n *nearest) offer(term int, cosine float32) {
	list := *n
	if len(list) == cap(list) {
		if len(list) == 0 || cosine <= list[len(list)-1].cosine {
			return
		}
		list = list[:len(list)-1]
	}
	at := len(list)
	for at > 0 && list[at-1].cosine < cosine {
		at--
	}
	*n = slices.Insert(list, at, neighbour{term, cosine})
}

// smooth adds to each vector the mean of its nearest neighbours. What they have
// in common is their kind, while the accidents of a term's few uses cancel out.
func smooth(ctx context.Context, vectors [][]float32) ([][]float32, error) {
	neighbours := make([]nearest, len(vectors))
	for a, x := range vectors {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if x == nil {
			continue
		}
		neighbours[a] = make(nearest, 0, min(maxNeighbours, len(vectors)/termsPerNeighbour))
		for b, y := range vectors[:a] {
			if y != nil {
				cosine := simd.Dot(x, y)
				neighbours[a].offer(b, cosine)
				neighbours[b].offer(a, cosine)
			}
		}
	}
	smoothed := make([][]float32, len(vectors))
	for a, x := range vectors {
		if x == nil {
			continue
		}
		smoothed[a] = slices.Clone(x)
		for _, n := range neighbours[a] {
			simd.AddScaled(smoothed[a], 1/float32(len(neighbours[a])), vectors[n.term])
		}
		embedding.Normalize(smoothed[a])
	}
	return smoothed, nil
}
