//go:build !amd64 || purego

package simd

func dot(x, y []float32) float32                    { return dotGo(x, y) }
func addScaled(y []float32, a float32, x []float32) { addScaledGo(y, a, x) }
func dots(out, x, data []float32, rows []int32)     { dotsGo(out, x, data, rows) }
func scatter(x, data []float32, rows []int32)       { scatterGo(x, data, rows) }
func prefetch([]float32, int, []int32)              {}
func adagrad(x, y, xs, ys []float32, g float32)     { adagradGo(x, y, xs, ys, g) }

func gather(sum, data []float32, rows []int32, weights []float32) {
	gatherGo(sum, data, rows, weights)
}

func exchange(sum, x, data []float32, rows []int32, weights []float32) {
	exchangeGo(sum, x, data, rows, weights)
}
