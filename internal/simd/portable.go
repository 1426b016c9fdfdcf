package simd

import "math"

// These are the kernels in plain Go, and the definition of what the assembly
// must compute. In each, a row of data is as long as the vector arguments.

func dotGo(x, y []float32) float32 {
	var a, b, c, d float32
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		a += x[0] * y[0]
		b += x[1] * y[1]
		c += x[2] * y[2]
		d += x[3] * y[3]
	}
	for i, v := range x {
		a += v * y[i]
	}
	return a + b + c + d
}

func addScaledGo(y []float32, a float32, x []float32) {
	y = y[:len(x)]
	for i, v := range x {
		y[i] += a * v
	}
}

func rowOf(data []float32, row int32, stride int) []float32 { return data[int(row)*stride:][:stride] }

func dotsGo(out, x, data []float32, rows []int32) {
	for i, row := range rows {
		out[i] = dotGo(x, rowOf(data, row, len(x)))
	}
}

func gatherGo(sum, data []float32, rows []int32, weights []float32) {
	for i, row := range rows {
		addScaledGo(sum, weights[i], rowOf(data, row, len(sum)))
	}
}

func scatterGo(x, data []float32, rows []int32) {
	for _, row := range rows {
		addScaledGo(rowOf(data, row, len(x)), 1, x)
	}
}

func exchangeGo(sum, x, data []float32, rows []int32, weights []float32) {
	for at := 0; at < len(x); at += lanes {
		before, total := [lanes]float32(x[at:]), (*[lanes]float32)(sum[at:])
		for i, row := range rows {
			part, weight := (*[lanes]float32)(data[int(row)*len(x)+at:]), weights[i]
			for j := range lanes {
				total[j] += weight * part[j]
				part[j] += weight * before[j]
			}
		}
	}
}

func adagradGo(x, y, xSquares, ySquares []float32, g float32) {
	for i := range x {
		dx, dy := g*y[i], g*x[i]
		x[i] -= dx / float32(math.Sqrt(float64(xSquares[i])))
		y[i] -= dy / float32(math.Sqrt(float64(ySquares[i])))
		xSquares[i] += dx * dx
		ySquares[i] += dy * dy
	}
}
