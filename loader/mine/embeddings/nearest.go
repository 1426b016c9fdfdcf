package embeddings

import (
	"cmp"
	"context"
	"slices"

	"healthlex/internal/parallel"
	"healthlex/internal/simd"
)

// scored is a unit with a cosine, or with another score.
type scored struct {
	unit  int32
	score float32
}

func bestFirst(a, b scored) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(a.unit, b.unit)
}

// A tile of targets stays in the cache while a block of queries goes over it.
const (
	queryBlock = 32
	targetTile = 256
)

// nearest gives each query the k targets with the highest cosine in m, best
// first, leaving out those for which skip(target, query) holds.
func nearest(ctx context.Context, m *simd.Matrix, queries, targets []int32, k int, skip func(target, query int32) bool) ([][]scored, error) {
	found := make([][]scored, len(queries))
	err := parallel.Each(ctx, (len(queries)+queryBlock-1)/queryBlock, func(block int) {
		from, to := block*queryBlock, min((block+1)*queryBlock, len(queries))
		cosines, floors := make([]float32, targetTile), slices.Repeat([]float32{-2}, to-from)
		for tile := range slices.Chunk(targets, targetTile) {
			for i, query := range queries[from:to] {
				m.Dots(cosines, m.Padded(int(query)), tile)
				list := found[from+i]
				for j, target := range tile {
					if cosines[j] > floors[i] && !skip(target, query) {
						list = append(list, scored{target, cosines[j]})
					}
				}
				if len(list) >= 2*k {
					list = best(list, k)
					floors[i] = list[k-1].score
				}
				found[from+i] = list
			}
		}
		for i := from; i < to; i++ {
			found[i] = slices.Clone(best(found[i], k))
		}
	})
	return found, err
}

// best sorts list and cuts it to k.
func best(list []scored, k int) []scored {
	slices.SortFunc(list, bestFirst)
	return list[:min(k, len(list))]
}
