// Package simd is the float32 arithmetic of word vectors. It uses AVX2 with
// fused multiply-add where the processor has them and plain Go elsewhere, or
// under the build tag purego. The two differ only in rounding.
package simd

// lanes is the number of float32 values in one vector register.
const lanes = 8

// Matrix is a dense matrix whose rows are padded with zeros to a whole number
// of registers. Methods take padded vectors, as Vector and Padded give them.
// Nothing is locked: goroutines that update one row may lose each other's steps.
type Matrix struct {
	data               []float32
	rows, cols, stride int
}

// NewMatrix returns a matrix of zeros. It needs at least one column.
func NewMatrix(rows, cols int) *Matrix {
	if cols < 1 {
		panic("simd: a matrix needs a column")
	}
	stride := (cols + lanes - 1) / lanes * lanes
	return &Matrix{data: make([]float32, rows*stride), rows: rows, cols: cols, stride: stride}
}

// Rows is the number of rows.
func (m *Matrix) Rows() int { return m.rows }

// Cols is the number of columns, without padding.
func (m *Matrix) Cols() int { return m.cols }

// Row is row i itself, without padding.
func (m *Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.cols:m.cols] }

// Padded is row i itself, with padding.
func (m *Matrix) Padded(i int) []float32 { return m.data[i*m.stride:][:m.stride:m.stride] }

// Vector returns a new padded vector of zeros.
func (m *Matrix) Vector() []float32 { return make([]float32, m.stride) }

// Dots sets out[i] to the dot product of x and row rows[i].
func (m *Matrix) Dots(out, x []float32, rows []int32) {
	m.check(rows)
	dots(out[:len(rows)], x[:m.stride], m.data, rows)
}

// Gather adds weights[i] times row rows[i] to sum, for each i.
func (m *Matrix) Gather(sum []float32, rows []int32, weights []float32) {
	m.check(rows)
	gather(sum[:m.stride], m.data, rows, weights[:len(rows)])
}

// Scatter adds x to each of rows.
func (m *Matrix) Scatter(x []float32, rows []int32) {
	m.check(rows)
	scatter(x[:m.stride], m.data, rows)
}

// Exchange is one step of gradient descent on dot products. For each i in
// turn it adds weights[i] times row rows[i] to sum, and weights[i] times x to
// that row. x is read as it was before the call, so sum may be x.
func (m *Matrix) Exchange(sum, x []float32, rows []int32, weights []float32) {
	m.check(rows)
	exchange(sum[:m.stride], x[:m.stride], m.data, rows, weights[:len(rows)])
}

// Prefetch asks the processor to start fetching rows that will be needed soon.
func (m *Matrix) Prefetch(rows []int32) { prefetch(m.data, m.stride, rows) }

// check stands in for the bounds checks that assembly lacks.
func (m *Matrix) check(rows []int32) {
	for _, row := range rows {
		if uint(row) >= uint(m.rows) {
			panic("simd: row out of range")
		}
	}
}

// Dot is the dot product of x and y, which have one length.
func Dot(x, y []float32) float32 { return dot(x, y[:len(x)]) }

// AddScaled adds a times x to y, which has the length of x.
func AddScaled(y []float32, a float32, x []float32) { addScaled(y[:len(x)], a, x) }

// Adagrad moves the padded vectors x and y down the gradient of g times their
// dot product, each coordinate's step divided by the root of its entry in
// xSquares or ySquares, and then adds the squared steps to those entries.
func Adagrad(x, y, xSquares, ySquares []float32, g float32) {
	n := len(x)
	if n%lanes != 0 {
		panic("simd: vector is not padded")
	}
	adagrad(x, y[:n], xSquares[:n], ySquares[:n], g)
}
