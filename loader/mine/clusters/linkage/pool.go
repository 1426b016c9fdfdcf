package linkage

// Pooling replaces each point with a mixture of itself and its nearest neighbours, and each distance with
// the mean between two mixtures. That is one step of diffusion on the graph of neighbours (Donoser and
// Bischof, "Diffusion Processes for Retrieval Revisited", 2013). What is an accident of one pair cancels out.

import (
	"context"
	"slices"

	"healthlex/internal/parallel"
	"healthlex/internal/simd"
)

const (
	// A point has mostPooled neighbours, but no more than one in every pointsPerPooled points.
	mostPooled, pointsPerPooled = 12, 10
	// pooledShare is that of the neighbours in a mixture.
	pooledShare = 0.4
)

// clusterPooled needs as much memory again as m, for a copy from which it then restores that.
func clusterPooled(ctx context.Context, m *Matrix) ([]Merge, error) {
	n := m.Len()
	rows := make([][]float32, n)
	err := parallel.Each(ctx, n, func(a int) {
		rows[a] = make([]float32, n)
		for b := range n {
			if b != a {
				rows[a][b] = float32(m.At(a, b))
			}
		}
	})
	if err == nil {
		err = pool(ctx, m, rows)
	}
	if err != nil {
		return nil, err
	}
	merges, err := Cluster(ctx, m, Average)
	for a, row := range rows {
		for i, distance := range row[a+1:] {
			m.Row(a)[i] = float64(distance)
		}
	}
	return merges, err
}

// pool fills m from the whole rows of its distances.
func pool(ctx context.Context, m *Matrix, rows [][]float32) error {
	n := m.Len()
	count, neighbours := min(mostPooled, n/pointsPerPooled), make([][]int, n)
	if count == 0 {
		return nil
	}
	err := parallel.Each(ctx, n, func(a int) {
		neighbours[a] = nearest(rows[a], a, count)
		// At no distance from itself, it would draw in whichever points have it for a neighbour.
		rows[a][a] = rows[a][neighbours[a][0]]
	})
	if err != nil {
		return err
	}
	each := pooledShare / float32(count)
	return parallel.Each(ctx, n, func(a int) {
		mixed := make([]float32, n)
		simd.AddScaled(mixed, 1-pooledShare, rows[a])
		for _, near := range neighbours[a] {
			simd.AddScaled(mixed, each, rows[near])
		}
		for i := range m.Row(a) {
			b := a + 1 + i
			distance := (1 - pooledShare) * mixed[b]
			for _, near := range neighbours[b] {
				distance += each * mixed[near]
			}
			m.Row(a)[i] = float64(distance)
		}
	})
}

// nearest returns the other points at the least distances, nearest first.
func nearest(distances []float32, self, count int) (points []int) {
	for b, distance := range distances {
		at := len(points)
		for at > 0 && distances[points[at-1]] > distance {
			at--
		}
		if b != self && at < count {
			points = slices.Insert(points[:min(len(points), count-1)], at, b)
		}
	}
	return points
}
