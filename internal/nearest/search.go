package nearest

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// The shortlist has at least leastShortlist rows, perResult for each result, and one in shortlistShare of the set.
const (
	leastShortlist = 400
	perResult      = 4
	shortlistShare = 400
)

// Query is a vector to search for.
type Query struct {
	Vector
	// telling marks the coordinates whose sign is compared. That of a small one is mostly noise.
	telling []uint64
}

// NewQuery returns the query for some values, which are not all zero.
func NewQuery(values []float32) *Query {
	q := &Query{Vector: Round(values)}
	q.telling = make([]uint64, q.words)
	var mean float64
	for _, value := range values {
		mean += math.Abs(float64(value)) / float64(len(values))
	}
	for i, value := range values {
		// On normal values this cut makes signs agree best with the angle.
		if math.Abs(float64(value)) >= 0.75*mean {
			q.telling[i/64] |= 1 << (i % 64)
		}
	}
	return q
}

// Hit is a row of a set, with its cosine to a query.
type Hit struct {
	Row    uint32
	Cosine float64
}

var distanceBuffers = sync.Pool{New: func() any { return new([]uint16) }}

// Nearest returns nearly all of the first rows by cosine, closest first. It
// looks only at rows for which keep is true, or at all if that is nil.
func (s *Set) Nearest(q *Query, first int, keep func(row uint32) bool) []Hit {
	buffer := distanceBuffers.Get().(*[]uint16)
	defer distanceBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], s.Len())[:s.Len()]
	distances, counts := *buffer, make([]int, s.dimensions+1)
	s.scan(q, distances, counts)

	// Each round takes the rows at the next distances, until keep has let enough through.
	var hits []Hit
	first = min(first, s.Len())
	wanted := max(leastShortlist, perResult*first, s.Len()/shortlistShare)
	for from, step := 0, wanted; len(hits) < wanted && from < len(counts); step *= 4 {
		to := from
		for rows := 0; rows < step && to < len(counts); to++ {
			rows += counts[to]
		}
		var rows []uint32
		for row, d := range distances {
			if d-uint16(from) < uint16(to-from) && (keep == nil || keep(uint32(row))) {
				rows = append(rows, uint32(row))
			}
		}
		if room := wanted - len(hits); len(rows) > room {
			slices.SortStableFunc(rows, func(a, b uint32) int { return cmp.Compare(distances[a], distances[b]) })
			rows = rows[:room]
		}
		for _, row := range rows {
			hits = append(hits, Hit{row, q.Cosine(s.At(row))})
		}
		from = to
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Cosine, a.Cosine), cmp.Compare(a.Row, b.Row)) })
	return hits[:min(len(hits), first)]
}

// scan counts, for each row, the telling signs that differ from the query's, and the rows at each such distance.
func (s *Set) scan(q *Query, distances []uint16, counts []int) {
	signs, telling := q.signs, q.telling[:len(q.signs)]
	for row := range distances {
		own, d := s.signs[row*len(signs):][:len(signs)], 0
		for i, word := range signs {
			d += bits.OnesCount64((word ^ own[i]) & telling[i])
		}
		distances[row] = uint16(d)
		counts[d]++
	}
}
