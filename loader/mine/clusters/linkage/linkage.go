// Package linkage builds a tree from distances by agglomerative clustering.
//
// It follows the nearest-neighbour chain of Müllner, "Modern hierarchical,
// agglomerative clustering algorithms" (2011), in time n². Ties go to the
// previous link of the chain and then to the lowest index, as in SciPy, so a
// matrix has one tree.
package linkage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// Method says how far apart two clusters are.
type Method string

// The methods.
const (
	Pooled   Method = "pooled"   // Average, once each point is mixed with its neighbours (pool.go)
	Average  Method = "average"  // the mean over all pairs (UPGMA)
	Single   Method = "single"   // the nearest pair
	Complete Method = "complete" // the farthest pair
	Weighted Method = "weighted" // the mean of the two halves, whatever their sizes (WPGMA)
)

// Check refuses an unknown method.
func (m Method) Check() error {
	if !slices.Contains([]Method{Pooled, Average, Single, Complete, Weighted}, m) {
		return fmt.Errorf("found linkage %q, want %s, %s, %s, %s or %s", m, Pooled, Average, Single, Complete, Weighted)
	}
	return nil
}

// Merge joins two nodes, Left the lower. With n points, nodes below n are the
// points and node n+i is made by merge i.
type Merge struct {
	Left, Right int
	Distance    float64
	// Size is the number of points below the merge.
	Size int
}

// Cluster returns the merges, nearest first. The distances must be finite.
// It overwrites them, unless the method is Pooled.
func Cluster(ctx context.Context, m *Matrix, method Method) ([]Merge, error) {
	if method == Pooled {
		return clusterPooled(ctx, m)
	}
	f := newForest(m, method)
	var merges []Merge
	var chain []int
	for len(f.active) > 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(chain) == 0 {
			chain = append(chain, f.active[0])
		}
		chain = f.extend(chain)
		x, y := chain[len(chain)-2], chain[len(chain)-1]
		chain = chain[:len(chain)-2]
		merges = append(merges, Merge{Left: x, Right: y, Distance: m.At(x, y)})
		f.join(min(x, y), max(x, y))
	}
	slices.SortStableFunc(merges, func(a, b Merge) int { return cmp.Compare(a.Distance, b.Distance) })
	number(merges)
	return merges, nil
}

// forest is the clusters so far. Each has the matrix row of its last point.
type forest struct {
	*Matrix
	method Method
	active []int // ascending
	size   []float64
}

func newForest(m *Matrix, method Method) *forest {
	f := &forest{Matrix: m, method: method, active: make([]int, m.Len()), size: make([]float64, m.Len())}
	for i := range f.active {
		f.active[i], f.size[i] = i, 1
	}
	return f
}

// extend adds nearest neighbours until the last two are each other's.
func (f *forest) extend(chain []int) []int {
	for {
		last := chain[len(chain)-1]
		next, distance := f.nearest(last)
		if len(chain) > 1 && f.At(last, chain[len(chain)-2]) <= distance {
			return chain
		}
		chain = append(chain, next)
	}
}

func (f *forest) nearest(x int) (nearest int, least float64) {
	at, _ := slices.BinarySearch(f.active, x)
	cells, base := f.cells, f.base
	least = math.Inf(1)
	for _, i := range f.active[:at] {
		if d := cells[base[i]+x]; d < least {
			nearest, least = i, d
		}
	}
	row := base[x]
	for _, i := range f.active[at+1:] {
		if d := cells[row+i]; d < least {
			nearest, least = i, d
		}
	}
	return nearest, least
}

// join merges cluster x into y by the formula of Lance and Williams.
func (f *forest) join(x, y int) {
	at, _ := slices.BinarySearch(f.active, x)
	f.active = slices.Delete(f.active, at, at+1)
	nx, ny := f.size[x], f.size[y]
	f.size[y] += nx
	if f.method == Weighted {
		nx, ny = 1, 1
	}
	single, complete := f.method == Single, f.method == Complete
	for _, i := range f.active {
		if i == y {
			continue
		}
		from, to := f.cells[f.index(i, x)], &f.cells[f.index(i, y)]
		switch {
		case single:
			*to = min(from, *to)
		case complete:
			*to = max(from, *to)
		default:
			// The conversions forbid a fused multiply-add, which would round
			// differently on some processors.
			*to = (float64(nx*from) + float64(ny**to)) / (nx + ny)
		}
	}
}

// number replaces the points that stand for clusters by node numbers.
func number(merges []Merge) {
	n := len(merges) + 1
	sets, size := newSets(2*n-1), slices.Repeat([]int{1}, 2*n-1)
	for i := range merges {
		m := &merges[i]
		a, b := sets.find(m.Left), sets.find(m.Right)
		m.Left, m.Right, m.Size = min(a, b), max(a, b), size[a]+size[b]
		sets[a], sets[b], size[n+i] = n+i, n+i, m.Size
	}
}

// MeanDistances returns, for each merge, the mean distance from a point on its
// left to one on its right. For average linkage that is the merge's Distance.
func MeanDistances(m *Matrix, merges []Merge) []float64 {
	below := make([][]int, m.Len(), m.Len()+len(merges))
	for i := range below {
		below[i] = []int{i}
	}
	means := make([]float64, len(merges))
	for i, merge := range merges {
		left, right := below[merge.Left], below[merge.Right]
		for _, a := range left {
			for _, b := range right {
				means[i] += m.At(a, b)
			}
		}
		means[i] /= float64(len(left) * len(right))
		below[merge.Left], below[merge.Right] = nil, nil
		below = append(below, slices.Concat(left, right))
	}
	return means
}

// sets is a union-find forest, holding each node's parent.
type sets []int

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

func (s sets) find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}
