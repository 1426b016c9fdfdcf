package nearest

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// The shortlist has at least leastShortlist rows, perResult for each result, and one in shortlistShare of all.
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

// Hit is a row, with its cosine to a query.
type Hit struct {
	Row    uint32
	Cosine float64
}

var distanceBuffers = sync.Pool{New: func() any { return new([]uint16) }}

// Sets are searched as one, with their rows counted through.
type Sets []*Set

// Len is the number of vectors.
func (s Sets) Len() (rows int) {
	for _, set := range s {
		rows += set.Len()
	}
	return rows
}

// Locate returns the place of the set that holds a row, and the row's number there.
func (s Sets) Locate(row uint32) (set int, own uint32) {
	for int(row) >= s[set].Len() {
		row, set = row-uint32(s[set].Len()), set+1
	}
	return set, row
}

// At returns the vector in a row.
func (s Sets) At(row uint32) Vector {
	set, own := s.Locate(row)
	return s[set].At(own)
}

// Nearest returns nearly all of the first rows by cosine, closest first. It
// looks only at rows for which keep is true, or at all if that is nil.
func (s Sets) Nearest(q *Query, first int, keep func(row uint32) bool) []Hit {
	buffer := distanceBuffers.Get().(*[]uint16)
	defer distanceBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], s.Len())[:s.Len()]
	distances, counts := *buffer, make([]int, q.dimensions+1)
	rest := distances
	for _, set := range s {
		set.scan(q, rest[:set.Len()], counts)
		rest = rest[set.Len():]
	}

	// Each round takes the rows at the next distances, until keep has let enough through.
	var hits []Hit
	first = min(first, s.Len())
	wanted := max(leastShortlist, perResult*first, s.Len()/shortlistShare)
	for from, step := 0, wanted+wanted/4; len(hits) < wanted && from < len(counts); step *= 4 {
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
