package embedding

import (
	"math"

	"healthlex/internal/simd"
)

// MaxSize is the greatest number of dimensions.
const MaxSize = 4096

// Vectors holds a vector for each of Words: Row(i) is that of Words[i], and
// Cols() their size.
type Vectors struct {
	Words []string
	*simd.Matrix
	numbers map[string]int
}

// NewVectors returns zero vectors for distinct words.
func NewVectors(words []string, size int) *Vectors {
	numbers := make(map[string]int, len(words))
	for no, word := range words {
		numbers[word] = no
	}
	return &Vectors{Words: words, Matrix: simd.NewMatrix(len(words), size), numbers: numbers}
}

// Find returns the place of word in Words.
func (v *Vectors) Find(word string) (int, bool) {
	no, ok := v.numbers[word]
	return no, ok
}

// Vector returns the vector of word itself, not a copy, or nil if it has none.
func (v *Vectors) Vector(word string) []float32 {
	if no, ok := v.numbers[word]; ok {
		return v.Row(no)
	}
	return nil
}

// Normalize scales every vector to length 1, so that dot products are cosines.
func (v *Vectors) Normalize() {
	for no := range v.Words {
		Normalize(v.Row(no))
	}
}

// Normalize scales x to length 1, unless it is zero, and returns its old length.
func Normalize(x []float32) float32 {
	length := float32(math.Sqrt(float64(simd.Dot(x, x))))
	if length > 0 {
		inverse := 1 / length
		for i := range x {
			x[i] *= inverse
		}
	}
	return length
}
