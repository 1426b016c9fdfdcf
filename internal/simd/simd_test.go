package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// operands is everything that a kernel may read or write.
type operands struct {
	m                  *Matrix
	x, y, out, weights []float32
	rows               []int32
}

func randomOperands(cols, rows int) operands {
	random := rand.New(rand.NewPCG(uint64(cols), uint64(rows)))
	fill := func(v []float32) []float32 {
		for i := range v {
			v[i] = random.Float32() + 0.1
		}
		return v
	}
	m := NewMatrix(5, cols)
	fill(m.data)
	o := operands{m: m, x: fill(m.Vector()), y: fill(m.Vector()), out: make([]float32, rows+1), weights: fill(make([]float32, rows))}
	for range rows {
		o.rows = append(o.rows, random.Int32N(5))
	}
	return o
}

func TestKernelsEqualTheirPortableTwins(t *testing.T) {
	kernels := map[string][2]func(o operands){
		"Dot": {
			func(o operands) { o.out[0] = Dot(o.m.Row(0), o.m.Row(1)) },
			func(o operands) { o.out[0] = dotGo(o.m.Row(0), o.m.Row(1)) },
		},
		"AddScaled": {
			func(o operands) { AddScaled(o.m.Row(0), -0.3, o.m.Row(1)) },
			func(o operands) { addScaledGo(o.m.Row(0), -0.3, o.m.Row(1)) },
		},
		"Dots": {
			func(o operands) { o.m.Dots(o.out, o.x, o.rows) },
			func(o operands) { dotsGo(o.out, o.x, o.m.data, o.rows) },
		},
		"Gather": {
			func(o operands) { o.m.Gather(o.x, o.rows, o.weights) },
			func(o operands) { gatherGo(o.x, o.m.data, o.rows, o.weights) },
		},
		"Scatter": {
			func(o operands) { o.m.Scatter(o.x, o.rows) },
			func(o operands) { scatterGo(o.x, o.m.data, o.rows) },
		},
		"Exchange": {
			func(o operands) { o.m.Exchange(o.y, o.x, o.rows, o.weights) },
			func(o operands) { exchangeGo(o.y, o.x, o.m.data, o.rows, o.weights) },
		},
		"Exchange into x": {
			func(o operands) { o.m.Exchange(o.x, o.x, o.rows, o.weights) },
			func(o operands) { exchangeGo(o.x, o.x, o.m.data, o.rows, o.weights) },
		},
		"Adagrad": {
			func(o operands) { Adagrad(o.x, o.y, o.m.Padded(0), o.m.Padded(1), 0.2) },
			func(o operands) { adagradGo(o.x, o.y, o.m.Padded(0), o.m.Padded(1), 0.2) },
		},
	}
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-5*(1+math.Abs(float64(b))) }
	all := func(o operands) []float32 { return slices.Concat(o.m.data, o.x, o.y, o.out) }
	for name, twins := range kernels {
		for cols := 1; cols <= 130; cols++ {
			for _, rows := range []int{0, 1, 7} {
				got, want := randomOperands(cols, rows), randomOperands(cols, rows)
				twins[0](got)
				twins[1](want)
				if !slices.EqualFunc(all(got), all(want), near) {
					t.Fatalf("%s differs with %d columns and %d rows", name, cols, rows)
				}
			}
		}
	}
}

func TestExchangeStepsBothSidesFromTheirOldValues(t *testing.T) {
	m := NewMatrix(2, 2)
	copy(m.Row(1), []float32{1, 2})
	x := m.Vector()
	copy(x, []float32{10, 20})
	m.Exchange(x, x, []int32{1}, []float32{0.5})
	if got := slices.Concat(x[:2], m.Row(0), m.Row(1)); !slices.Equal(got, []float32{10.5, 21, 0, 0, 6, 12}) {
		t.Errorf("x and the rows are %v", got)
	}
}

func TestARowOutOfRangePanics(t *testing.T) {
	for _, row := range []int32{-1, 2} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("row %d of 2 was accepted", row)
				}
			}()
			m := NewMatrix(2, 8)
			m.Scatter(m.Vector(), []int32{row})
		}()
	}
}
