package similar

import (
	"cmp"
	"slices"
)

const (
	intentBonus  = 0.15
	generalBonus = 0.05
	// The kth further question on a topic loses mostLost × k / (k + halfLostAt) of its evidence.
	mostLost   = 0.2
	halfLostAt = 4
	// Of the questions with one text, whose answers may differ, the best copiesShown
	// keep their evidence, and the others copyFactor of it.
	copiesShown = 2
	copyFactor  = 0.75
)

// byScore puts the better hit first; of equals, the earlier doc.
func byScore(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.No, b.No)) }

// A shortlist holds the first hits of those added, among others.
type shortlist struct {
	first int
	hits  []Hit
	// floor is a score that a later doc must beat.
	floor float64
}

func (s *shortlist) add(h Hit) {
	if s.hits = append(s.hits, h); len(s.hits)/2 > s.first {
		s.cut()
	}
}

func (s *shortlist) cut() {
	slices.SortFunc(s.hits, byScore)
	if len(s.hits) >= s.first {
		s.hits, s.floor = s.hits[:s.first], s.hits[s.first-1].Score
	}
}

func (x *Index) lowerCopies(evidence []float32) {
	var docs []uint32
	for group := range uint32(x.copies.Len()) {
		docs = append(docs[:0], x.copies.At(group)...)
		slices.SortStableFunc(docs, func(a, b uint32) int { return cmp.Compare(evidence[b], evidence[a]) })
		for _, no := range docs[copiesShown:] {
			evidence[no] *= copyFactor
		}
	}
}

// best returns the first docs by their evidence, which stands as their Score.
func (x *Index) best(evidence []float32, asked intents, first int) []Hit {
	all, own := shortlist{first: first}, shortlist{first: first}
	for _, t := range x.topics {
		own.hits, own.floor = own.hits[:0], all.floor
		for no := t.from; no < t.to; no++ {
			if score := float64(evidence[no]) * x.intents[no].fit(asked); score > own.floor {
				own.add(Hit{No: no, Score: score})
			}
		}
		if len(own.hits) > 1 {
			own.cut()
		}
		for k, hit := range own.hits {
			hit.Score *= 1 - mostLost*float64(k)/float64(k+halfLostAt)
			all.add(hit)
		}
	}
	all.cut()
	return all.hits
}

// fit is what a doc with these intents has its evidence multiplied by.
func (own intents) fit(asked intents) float64 {
	switch {
	case own&asked != 0:
		return 1 + intentBonus
	case own == 0:
		return 1 + generalBonus
	}
	return 1
}
