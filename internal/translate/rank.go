package translate

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/internal/text"
)

const (
	// exactScore is the least score of a term that is the phrase, and the most of any other.
	exactScore = 0.95
	// mostScored bounds the concepts whose terms are read for one reading.
	mostScored = 300
)

var (
	lowestScore = 0.15
	// phrasePower and termPower say what a word to spare costs on either side.
	phrasePower = 1.0
	termPower   = 0.7
	// siblingCredit is for a word of the phrase that only another term of the concept has.
	siblingCredit = 0.7
	// priorShare is the part of a score that rests on the concept's prior.
	priorShare    = 0.25
	inexactFactor = 0.9
)

// similarity joins the shares of the phrase and of the term that the other explains.
func similarity(phrase, term float64, c concept) float64 {
	return exactScore * math.Pow(phrase, phrasePower) * math.Pow(term, termPower) * (1 - priorShare*(1-float64(c.prior)))
}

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
	for i, c := range sc.candidates(best.floor()) {
		if c.ceiling < best.floor() || i >= mostScored && c.ceiling < 1 {
			break
		}
		if !replaced[s.concepts[c.concept].no] {
			best.offer(sc.score(c.concept))
		}
	}
}

type candidate struct {
	concept uint32
	ceiling float64 // no term of the concept scores more
}

// A tally is what a concept's words, taken all together, share with a reading.
type tally struct {
	phrase, term float32
	// slot, counted from one, is the last that the concept filled.
	slot int32
}

// tallies holds slices that are all zero.
var tallies = sync.Pool{New: func() any { return new([]tally) }}

func (sc *scorer) candidates(floor float64) []candidate {
	pooled := tallies.Get().(*[]tally)
	defer tallies.Put(pooled)
	if len(*pooled) < len(sc.concepts) {
		*pooled = make([]tally, len(sc.concepts))
	}
	var found []candidate
	for _, c := range sc.count(*pooled) {
		t := (*pooled)[c]
		(*pooled)[c] = tally{}
		phrase, term := min(1, float64(t.phrase)/sc.total), min(1, float64(t.term/sc.concepts[c].lightest))
		if sc.typed != nil && term > 0.999 && phrase > sc.contentShare() {
			found = append(found, candidate{c, 1})
		} else if ceiling := sc.trust * similarity(phrase, term, sc.concepts[c]); ceiling >= floor {
			found = append(found, candidate{c, ceiling})
		}
	}
	slices.SortFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.ceiling, a.ceiling), cmp.Compare(a.concept, b.concept))
	})
	return found
}

func (sc *scorer) contentShare() float64 {
	share := 0.999
	for _, s := range sc.slots {
		if s.filler {
			share -= s.weight / sc.total
		}
	}
	return share
}

// count fills the tallies and returns the concepts that have one.
func (sc *scorer) count(tallies []tally) (touched []uint32) {
	bySlot := slices.Clone(sc.fillings)
	slices.SortStableFunc(bySlot, func(a, b filling) int {
		return cmp.Or(cmp.Compare(a.slot, b.slot), cmp.Compare(b.strength, a.strength))
	})
	for _, f := range bySlot {
		phrase, term := float32(f.strength*sc.slots[f.slot].weight), float32(f.strength)*sc.rarity[f.word]
		for _, c := range sc.conceptsOf.At(f.word) {
			t := &tallies[c]
			if t.slot == 0 {
				touched = append(touched, c)
			}
			if t.slot != int32(f.slot)+1 {
				t.slot = int32(f.slot) + 1
				t.phrase += phrase
			}
			t.term += term
		}
	}
	return touched
}

// score returns a concept's best match, which scores zero if it has none.
func (sc *scorer) score(c uint32) graph.Match {
	from, to := sc.termsOf(c)
	var inConcept, inTerm [MaxWords]float64
	for no := from; no < to; no++ {
		sc.align(no, inConcept[:])
	}
	best, bestScore := from, 0.0
	for no := from; no < to; no++ {
		if sc.lang >= 0 && int(sc.traits[no].lang) != sc.lang {
			continue
		}
		clear(inTerm[:len(sc.slots)])
		term := sc.align(no, inTerm[:])
		if score := sc.scoreTerm(no, sc.concepts[c], sc.explained(inTerm[:], inConcept[:]), term); score > bestScore {
			best, bestScore = no, score
		}
	}
	shown := sc.shown(best, from, to)
	return graph.Match{Concept: sc.concepts[c].no, Term: sc.texts[shown], Scope: sc.traits[shown].scope, Score: bestScore}
}

// align raises filled to how well a term fills each slot, and returns the
// share of the term that the slots explain.
func (sc *scorer) align(no uint32, filled []float64) float64 {
	var explained, total float64
	for _, w := range sc.wordsOf.At(no) {
		strongest := 0.0
		if sc.mask&(1<<(w%64)) != 0 {
			at, _ := slices.BinarySearchFunc(sc.fillings, w, func(f filling, w uint32) int { return cmp.Compare(f.word, w) })
			for ; at < len(sc.fillings) && sc.fillings[at].word == w; at++ {
				f := sc.fillings[at]
				filled[f.slot], strongest = max(filled[f.slot], f.strength), max(strongest, f.strength)
			}
		}
		explained += strongest * float64(sc.rarity[w])
		total += float64(sc.rarity[w])
	}
	return explained / total
}

// explained returns the share of the reading that a term explains. Fillers
// alone explain nothing.
func (sc *scorer) explained(inTerm, inConcept []float64) float64 {
	var weight float64
	substantial := false
	for i, s := range sc.slots {
		weight += s.weight * max(inTerm[i], siblingCredit*inConcept[i])
		substantial = substantial || !s.filler && inTerm[i] > 0
	}
	if !substantial {
		return 0
	}
	return weight / sc.total
}

func (sc *scorer) scoreTerm(no uint32, c concept, phrase, term float64) float64 {
	inexact := sc.traits[no].scope != graph.Exact
	if term == 1 && sc.typed != nil && slices.Equal(text.Words(sc.texts[no]), sc.typed) {
		// Exact synonyms take the top fifth of the band, and the others the middle one.
		score := 1 - (1-exactScore)/5*(1-float64(c.prior))
		if inexact {
			score -= (1 - exactScore) * 2 / 5
		}
		return score
	}
	if phrase == 0 {
		return 0
	}
	if inexact {
		return inexactFactor * sc.trust * similarity(phrase, term, c)
	}
	return sc.trust * similarity(phrase, term, c)
}

// shown returns the term to show for one that matched: itself or, if it is
// hidden, the concept's first that is not, in its language if there is one.
func (s *segment) shown(matched, from, to uint32) uint32 {
	if !s.traits[matched].hidden {
		return matched
	}
	own := s.traits[from:to]
	at := slices.IndexFunc(own, func(t traits) bool { return !t.hidden && t.lang == s.traits[matched].lang })
	if at < 0 {
		at = slices.IndexFunc(own, func(t traits) bool { return !t.hidden })
	}
	return from + uint32(max(at, 0))
}
