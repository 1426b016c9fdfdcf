//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// useAVX2 is read by each kernel, which jumps to its portable twin without it.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA //nolint:unused // The assembly reads it.

//go:noescape
func dot(x, y []float32) float32

//go:noescape
func addScaled(y []float32, a float32, x []float32)

//go:noescape
func dots(out, x, data []float32, rows []int32)

//go:noescape
func gather(sum, data []float32, rows []int32, weights []float32)

//go:noescape
func scatter(x, data []float32, rows []int32)

//go:noescape
func exchange(sum, x, data []float32, rows []int32, weights []float32)

//go:noescape
func adagrad(x, y, xSquares, ySquares []float32, scale float32)

//go:noescape
func prefetch(data []float32, stride int, rows []int32)
