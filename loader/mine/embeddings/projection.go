package embeddings

// A projection S is learnt over the fixed embedding with the paper's
// rank-derived similarity loss. With c the cosine after projection, a term t
// whose j-th nearest seed is s, and h the word that now stands at rank j:
//
//	(c(t, h) - c(t, s))²   while s is behind h
//
// A rejected word r is wanted behind the word h at the first rank not shown:
//
//	(c(t, r) - c(t, h))²   while r is ahead of h
//
// In both, c(t, h) is the target and takes no gradient. The loss is the mean of
// these, plus pull/2 times the squared distance of S from its start where that is
// the identity. The paper has neither rejections nor the pull.

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/embedding"
)

const (
	projectionSteps = 60
	projectionRate  = 0.01
	pull            = 0.003
	// rankEvery is the number of steps between looks at who holds which rank.
	rankEvery = 10
)

// Start is what a projection is before it learns.
type Start string

// The starts.
const (
	// Random is the paper's.
	Random Start = "random"
	// Identity leaves the embedding as it is.
	Identity Start = "identity"
	// Grown is the paper's rule for growth: the identity is kept fixed, and
	// random rows are appended and learnt.
	Grown Start = "grown"
)

// Shape is a projection's size and start. The zero Shape is no projection.
type Shape struct {
	Size  int   `json:"size"`
	Start Start `json:"start"`
}

func (s Shape) String() string {
	if s == (Shape{}) {
		return "none"
	}
	return fmt.Sprintf("%d, %s", s.Size, s.Start)
}

// shapes are those tried over an embedding of a size.
func shapes(size int) []Shape {
	all := []Shape{{size, Identity}, {size + 10, Grown}, {size + 40, Grown}, {min(20, size), Random}, {min(40, size), Random}, {size, Random}}
	return slices.Compact(all)
}

// projection has a row for each dimension that it gives.
type projection struct {
	*simd.Matrix
	shape Shape
	rows  []int32
	// fixed is the number of leading rows that do not learn.
	fixed int
}

func newProjection(shape Shape, size int) *projection {
	p := &projection{Matrix: simd.NewMatrix(shape.Size, size), shape: shape}
	random, spread := rand.New(rand.NewPCG(1, uint64(shape.Size))), math.Sqrt(3/float64(size))
	if shape.Start == Grown {
		p.fixed, spread = size, spread/10
	}
	for i := range shape.Size {
		p.rows = append(p.rows, int32(i))
		if shape.Start != Random && i < size {
			p.Row(i)[i] = 1
			continue
		}
		for j := range size {
			p.Row(i)[j] = float32((2*random.Float64() - 1) * spread)
		}
	}
	return p
}

// project sets out to the direction of Sx and returns the length of Sx.
func (p *projection) project(out, x []float32) float32 {
	copy(out, x[:p.fixed])
	p.Dots(out[p.fixed:], x, p.rows[p.fixed:])
	return embedding.Normalize(out)
}

// apply projects every row of m.
func (p *projection) apply(m *simd.Matrix) *simd.Matrix {
	out := simd.NewMatrix(m.Rows(), p.Rows())
	for i := range m.Rows() {
		p.project(out.Row(i), m.Padded(i))
	}
	return out
}

// goal asks that ahead be at least as near to term as behind is. One of the two
// is a seed or a rejection; the other holds the rank that it should have.
type goal struct {
	term, ahead, behind int32
	rejection           bool
}

// learnProjection fits a projection to some terms of a pool.
func learnProjection(ctx context.Context, pool *pool, terms []*term, shape Shape) (*projection, error) {
	p := newProjection(shape, pool.vectors.Cols())
	optimisers := make([]adam, shape.Size)
	for i := range optimisers {
		optimisers[i] = newAdam(p.Cols())
	}
	var goals []goal
	for step := range projectionSteps {
		if step%rankEvery == 0 {
			var err error
			if goals, err = pool.goals(ctx, p.apply(pool.vectors), terms); err != nil {
				return nil, err
			}
		}
		gradient := p.gradient(pool.vectors, goals)
		for i := p.fixed; i < shape.Size; i++ {
			optimisers[i].descend(p.Row(i), gradient.Row(i), step+1, projectionRate)
		}
	}
	return p, nil
}

// gradient is that of the loss with respect to S.
func (p *projection) gradient(vectors *simd.Matrix, goals []goal) *simd.Matrix {
	gradient, images := simd.NewMatrix(p.Rows(), p.Cols()), simd.NewMatrix(3, p.Rows())
	back, unused := make([]float32, p.Rows()), p.Vector()
	for _, g := range goals {
		units := [3]int32{g.term, g.ahead, g.behind}
		var lengths [3]float32
		for i, unit := range units {
			lengths[i] = p.project(images.Row(i), vectors.Padded(int(unit)))
		}
		// push adds slope times the gradient of the cosine of images i and j, through i alone.
		push := func(i, j int32, slope float32) {
			clear(back)
			simd.AddScaled(back, slope/lengths[i], images.Row(int(j)))
			simd.AddScaled(back, -slope/lengths[i]*cosine(images, i, j), images.Row(int(i)))
			gradient.Exchange(unused, vectors.Padded(int(units[i])), p.rows[p.fixed:], back[p.fixed:])
		}
		gap := cosine(images, 0, 2) - cosine(images, 0, 1)
		if gap <= 0 {
			continue
		}
		slope := 2 * gap / float32(len(goals))
		if g.rejection {
			push(0, 2, slope)
			push(2, 0, slope)
		} else {
			push(0, 1, -slope)
			push(1, 0, -slope)
		}
	}
	for i := p.fixed; i < p.Rows() && p.shape.Start != Random; i++ {
		simd.AddScaled(gradient.Row(i), pull, p.Row(i))
		if i < p.Cols() {
			gradient.Row(i)[i] -= pull
		}
	}
	return gradient
}
