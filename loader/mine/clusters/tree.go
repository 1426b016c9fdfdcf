package clusters

import (
	"context"
	"sync/atomic"

	"healthlex/graph"
	"healthlex/graph/clustering/coefficient"
	"healthlex/internal/parallel"
	"healthlex/internal/progress"
	"healthlex/loader/mine/clusters/linkage"
)

// grow returns the tree of c's terms.
func grow(ctx context.Context, c *graph.Clustering, method linkage.Method, watch progress.Func) ([]graph.ClusterMerge, error) {
	table, m := coefficient.NewTable(c), linkage.NewMatrix(len(c.Terms))
	if err := fill(ctx, m, table, watch); err != nil {
		return nil, err
	}
	merges, err := linkage.Cluster(ctx, m, method)
	if err != nil {
		return nil, err
	}
	between := make([]float64, len(merges))
	for i, merge := range merges {
		between[i] = merge.Distance
	}
	// Only plain average linkage merges at the mean distance. All but pooled linkage have
	// overwritten what that is computed from, and a copy would double the memory.
	if method != linkage.Average && method != linkage.Pooled {
		if err := fill(ctx, m, table, watch); err != nil {
			return nil, err
		}
	}
	if method != linkage.Average {
		between = linkage.MeanDistances(m, merges)
	}
	return withCohesion(merges, between), nil
}

// fill sets each distance to 1 less the similarity, on all cores.
func fill(ctx context.Context, m *linkage.Matrix, table *coefficient.Table, watch progress.Func) error {
	var done atomic.Int64
	return parallel.Each(ctx, m.Len(), func(a int) {
		row := m.Row(a)
		table.Row(row, a)
		for i := range row {
			row[i] = max(0, 1-row[i])
		}
		watch.Tell(done.Add(int64(len(row))), int64(pairs(m.Len())))
	})
}

// withCohesion takes the mean distance between the two sides of each merge.
func withCohesion(merges []linkage.Merge, between []float64) []graph.ClusterMerge {
	type node struct {
		size int
		// similarity is the sum over all pairs of its terms.
		similarity float64
	}
	nodes := make([]node, len(merges)+1)
	for i := range nodes {
		nodes[i].size = 1
	}
	tree := make([]graph.ClusterMerge, len(merges))
	for i, m := range merges {
		left, right := nodes[m.Left], nodes[m.Right]
		sum := left.similarity + right.similarity + (1-between[i])*float64(left.size*right.size)
		nodes = append(nodes, node{m.Size, sum})
		tree[i] = graph.ClusterMerge{
			Left: int32(m.Left), Right: int32(m.Right),
			Height: float32(m.Distance), Cohesion: float32(sum / float64(pairs(m.Size))),
		}
	}
	return tree
}

func pairs(n int) int { return n * (n - 1) / 2 }
