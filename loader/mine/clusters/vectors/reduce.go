package vectors

// The leading singular vectors of a sparse matrix A are found by subspace
// iteration on AAᵀ from a seeded random start (Halko, Martinsson and Tropp,
// "Finding Structure with Randomness", 2011).

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/embedding"
)

const (
	iterations = 4
	// emphasis is the power of its singular value by which a dimension counts.
	emphasis = 0.7
	// negligible is the share of the largest eigenvalue below which one is rounding noise.
	negligible = 1e-10
)

// reduce returns each row in Size dimensions, with length 1 unless it is empty.
func reduce(ctx context.Context, columns []sparse, rows int) (*simd.Matrix, error) {
	basis, random := simd.NewMatrix(rows, Size), rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		for j := range Size {
			basis.Row(i)[j] = float32(random.NormFloat64())
		}
	}
	var singular []float64
	for range iterations {
		err := ctx.Err()
		if err == nil {
			basis = multiply(columns, basis)
			singular, err = orthonormalize(basis)
		}
		if err != nil {
			return nil, err
		}
	}
	for j, value := range singular {
		weight := float32(math.Pow(value, emphasis))
		for i := range rows {
			basis.Row(i)[j] *= weight
		}
	}
	for i := range rows {
		embedding.Normalize(basis.Row(i))
	}
	return basis, nil
}

// multiply returns AAᵀ times m, a column of A at a time, so that nothing as
// long as a row of A is ever held.
func multiply(columns []sparse, m *simd.Matrix) *simd.Matrix {
	product, sum := simd.NewMatrix(m.Rows(), Size), make([]float32, len(m.Vector()))
	for _, c := range columns {
		clear(sum)
		m.Gather(sum, c.at, c.values)
		product.Exchange(sum, sum, c.at, c.values)
	}
	return product
}

// orthonormalize turns m, which is AAᵀ times an orthonormal basis, into the
// next such basis, and returns its estimate of A's singular values.
func orthonormalize(m *simd.Matrix) ([]float64, error) {
	y := mat.NewDense(m.Rows(), Size, nil)
	for i := range m.Rows() {
		for j, x := range m.Row(i) {
			y.Set(i, j, float64(x))
		}
	}
	var gram, turn, turned mat.Dense
	gram.Mul(y.T(), y)
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(Size, gram.RawMatrix().Data), true) {
		return nil, errors.New("the terms' vectors did not converge")
	}
	eigen.VectorsTo(&turn)
	turned.Mul(y, &turn)
	values, singular := eigen.Values(nil), make([]float64, Size) // ascending
	for j, value := range values {
		scale := 0.0
		if value > negligible*values[Size-1] {
			scale, singular[j] = 1/math.Sqrt(value), math.Pow(value, 0.25)
		}
		for i := range m.Rows() {
			m.Row(i)[j] = float32(scale * turned.At(i, j))
		}
	}
	return singular, nil
}
