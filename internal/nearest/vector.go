// Package nearest keeps vectors of length 1 in at most MaxBytes each, and finds those closest to another.
//
// A coordinate is rounded to a few bits, and a vector keeps each of those bits
// in a plane of its own. A dot product is then a sum of counts of differing
// bits, which every processor makes quickly. The top plane holds the signs,
// whose agreement estimates the angle (Charikar, "Similarity estimation
// techniques from rounding algorithms", 2002): a search scans only that plane,
// and works out the cosines of a shortlist.
package nearest

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

const (
	// mostPlanes leaves an error of about 0.001 in a cosine.
	mostPlanes = 7
	// mostBits makes longer vectors do with fewer planes.
	mostBits = 8 * 384
	// MaxBytes is the most that a Set spends on a vector of up to mostBits dimensions.
	MaxBytes = mostBits/8 + 4
)

// A layout is how vectors of some dimensions are kept.
type layout struct{ dimensions, words, planes int }

func layoutOf(dimensions int) layout {
	words := (dimensions + 63) / 64
	return layout{dimensions, words, max(1, min(mostPlanes, mostBits/(64*max(words, 1))))}
}

// Vector is a rounded vector. Plane k, counted from the signs, adds or takes 2^(planes-1-k) × scale from each coordinate.
type Vector struct {
	layout
	signs, rest []uint64
	scale       float32
}

// Round returns the Vector with the direction of some values, which are not all zero.
func Round(values []float32) Vector {
	l := layoutOf(len(values))
	var largest, variance, squares float64
	for _, value := range values {
		largest, variance = max(largest, math.Abs(float64(value))), variance+float64(value*value)/float64(len(values))
	}
	// Few levels are better spent on the usual values than on the largest.
	largest = min(largest, float64(l.planes+1)/2*math.Sqrt(variance))
	planes, top := make([]uint64, l.planes*l.words), float64(int(1)<<l.planes-1)
	for i, value := range values {
		level := math.Round((max(-1, min(1, float64(value)/largest)) + 1) / 2 * top)
		squares += (2*level - top) * (2*level - top)
		for k := range l.planes {
			planes[k*l.words+i/64] |= uint64(level) >> (l.planes - 1 - k) & 1 << (i % 64)
		}
	}
	return Vector{l, planes[:l.words], planes[l.words:], float32(1 / math.Sqrt(squares))}
}

func (v Vector) plane(k int) []uint64 {
	if k == 0 {
		return v.signs
	}
	return v.rest[(k-1)*v.words:][:v.words]
}

// Cosine compares two vectors that have the same dimensions.
func (v Vector) Cosine(w Vector) float64 {
	differing := 0
	for i := range v.planes {
		plane := v.plane(i)
		sum := distance(plane, w.signs)
		for rest := w.rest; len(rest) > 0; rest = rest[len(plane):] {
			sum = 2*sum + distance(plane, rest)
		}
		differing = 2*differing + sum
	}
	top := 1<<v.planes - 1
	return float64(v.dimensions*top*top-2*differing) * float64(v.scale) * float64(w.scale)
}

// distance counts the bits in which a differs from the start of b.
func distance(a, b []uint64) (count int) {
	b = b[:len(a)]
	for i, word := range a {
		count += bits.OnesCount64(word ^ b[i])
	}
	return count
}

// Size is the length of the stored form of a vector with some dimensions.
func Size(dimensions int) int {
	l := layoutOf(dimensions)
	return 4 + 8*l.planes*l.words
}

// Append adds the vector's stored form: its scale and then its planes, little-endian.
func (v Vector) Append(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v.scale))
	for k := range v.planes {
		for _, word := range v.plane(k) {
			data = binary.LittleEndian.AppendUint64(data, word)
		}
	}
	return data
}

// Set is a list of vectors. Once filled, it is safe for concurrent use.
type Set struct {
	layout
	// The signs of all vectors stand together, for the scan.
	signs, rest []uint64
	scales      []float32
}

// NewSet returns an empty set with room for some vectors.
func NewSet(dimensions, room int) *Set {
	l := layoutOf(dimensions)
	return &Set{l, make([]uint64, 0, room*l.words), make([]uint64, 0, room*l.words*(l.planes-1)), make([]float32, 0, room)}
}

// Add appends a vector in its stored form.
func (s *Set) Add(stored []byte) error {
	if len(stored) != Size(s.dimensions) {
		return fmt.Errorf("found a vector of %d bytes, want %d", len(stored), Size(s.dimensions))
	}
	s.scales = append(s.scales, math.Float32frombits(binary.LittleEndian.Uint32(stored)))
	for i := range s.planes * s.words {
		if word := binary.LittleEndian.Uint64(stored[4+8*i:]); i < s.words {
			s.signs = append(s.signs, word)
		} else {
			s.rest = append(s.rest, word)
		}
	}
	return nil
}

// Len is the number of vectors.
func (s *Set) Len() int { return len(s.scales) }

// At returns the vector in a row.
func (s *Set) At(row uint32) Vector {
	i, rest := int(row), s.words*(s.planes-1)
	return Vector{s.layout, s.signs[i*s.words:][:s.words], s.rest[i*rest:][:rest], s.scales[i]}
}
