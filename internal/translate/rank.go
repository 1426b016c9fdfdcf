package translate

import (
	"cmp"
	"slices"

	"healthlex/graph"
)

// lowestScore is the least similarity of a match.
const lowestScore = 0.15

// A ranking keeps the best match of each of the best concepts, in order.
type ranking struct {
	first   int
	matches []graph.Match
}

// floor is the score below which a match cannot get in.
func (r *ranking) floor() float64 {
	if len(r.matches) < r.first {
		return lowestScore
	}
	return r.matches[len(r.matches)-1].Score
}

func (r *ranking) offer(m graph.Match) {
	if m.Score < r.floor() {
		return
	}
	if at := slices.IndexFunc(r.matches, func(old graph.Match) bool { return old.Concept == m.Concept }); at >= 0 {
		if r.matches[at].Score >= m.Score {
			return
		}
		r.matches = slices.Delete(r.matches, at, at+1)
	}
	at, _ := slices.BinarySearchFunc(r.matches, m, func(a, b graph.Match) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Concept, b.Concept))
	})
	r.matches = slices.Insert(r.matches, at, m)
	r.matches = r.matches[:min(len(r.matches), r.first)]
}

// A filling is a word of a segment that can fill a slot.
type filling struct {
	word     uint32
	slot     int
	strength float64
}

// A scorer scores the concepts of one segment for one reading.
type scorer struct {
	*segment
	reading
	slots    []slot
	fillings []filling // by word
	mask     uint64    // has bit word%64 set for each of fillings
	total    float64   // the weight of all slots
	lang     int       // negative for any
}

// rank offers the segment's concepts, those that could score most first, until
// none that is left could get in.
func (s *segment) rank(r reading, slots []slot, lang string, replaced map[graph.ConceptNo]bool, best *ranking) {
	sc := scorer{segment: s, reading: r, slots: slots, lang: slices.Index(s.langs, lang)}
	if lang != "" && sc.lang < 0 {
		return
	}
	for i, slot := range slots {
		sc.total += slot.weight
		for other, strength := range slot.strengths {
			if no, ok := s.words.Find(other); ok {
				sc.fillings = append(sc.fillings, filling{no, i, strength})
				sc.mask |= 1 << (no % 64)
			}
		}
	}
	slices.SortFunc(sc.fillings, func(a, b filling) int { return cmp.Or(cmp.Compare(a.word, b.word), cmp.Compare(a.slot, b.slot)) })
	for _, c := range sc.candidates(best.floor()) {
		if c.ceiling < best.floor() {
			break
		}
		if !replaced[s.concepts[c.concept].no] {
			best.offer(sc.score(c.concept))
		}
	}
}
