package translate

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/terms"
)

// lowestScore is the least similarity of a match.
const lowestScore = 0.15

// A match is a concept with the synonym of it that scored best.
type match struct {
	vocab   terms.Vocabulary
	concept graph.ConceptNo
	synonym uint16
	score   float64
	parts
}

// A ranking keeps the best match of each of the best concepts, in order.
type ranking struct {
	first   int
	matches []match
}

// floor is the score below which a match cannot get in.
func (r *ranking) floor() float64 {
	if len(r.matches) < r.first {
		return lowestScore
	}
	return r.matches[len(r.matches)-1].score
}

func (r *ranking) offer(m match) {
	if m.score < r.floor() {
		return
	}
	if at := slices.IndexFunc(r.matches, func(old match) bool { return old.concept == m.concept }); at >= 0 {
		if r.matches[at].score >= m.score {
			return
		}
		r.matches = slices.Delete(r.matches, at, at+1)
	}
	at, _ := slices.BinarySearchFunc(r.matches, m, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.concept, b.concept))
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
	claim    claim
	vocab    terms.Vocabulary
	slots    []slot
	fillings []filling // by word
	mask     uint64    // has bit word%64 set for each of fillings
	total    float64   // the weight of all slots
	lang     int
	opts     Options
}

// rank offers the segment's concepts, those that could score most first, until
// none that is left could get in.
func (s *segment) rank(vocab terms.Vocabulary, r reading, c claim, slots []slot, opts Options, share terms.Share, best *ranking) {
	langNo, ok := s.langs.Find(opts.Lang)
	if !ok {
		return
	}
	sc := scorer{segment: s, reading: r, claim: c, vocab: vocab, slots: slots, lang: langNo, opts: opts}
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
		if !share.Lacks(s.concepts[c.concept].no) {
			best.offer(sc.score(c.concept))
		}
	}
}
