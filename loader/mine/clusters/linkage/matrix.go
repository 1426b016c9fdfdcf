package linkage

// Matrix holds the distances between n points, each pair once, in the order
// of SciPy's condensed form. It takes 4n² bytes.
type Matrix struct {
	cells []float64
	// The distance of points i < j is cells[base[i]+j].
	base []int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(n int) *Matrix {
	m := &Matrix{cells: make([]float64, n*(n-1)/2), base: make([]int, n)}
	for i := range m.base {
		m.base[i] = i*n - i*(i+1)/2 - i - 1
	}
	return m
}

// Len is the number of points.
func (m *Matrix) Len() int { return len(m.base) }

// Row returns the distances themselves from point i to i+1, i+2 and so on.
func (m *Matrix) Row(i int) []float64 { return m.cells[m.base[i]+i+1 : m.base[i]+m.Len()] }

// At returns the distance between two different points.
func (m *Matrix) At(i, j int) float64 { return m.cells[m.index(i, j)] }

func (m *Matrix) index(i, j int) int { return m.base[min(i, j)] + max(i, j) }
