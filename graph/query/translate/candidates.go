package translate

import (
	"cmp"
	"slices"
	"sync"
)

// mostScored bounds the concepts whose terms are read for one reading.
const mostScored = 300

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
	needed := sc.contentShare()
	for _, c := range sc.count(*pooled) {
		t := (*pooled)[c]
		(*pooled)[c] = tally{}
		phrase, term := min(1, float64(t.phrase)/sc.total), min(1, float64(t.term/sc.concepts[c].lightest))
		ceiling := sc.trust * similarity(phrase, term, sc.concepts[c].prior)
		if sc.typed != nil && term > whole && phrase > needed {
			ceiling = 1
		}
		if ceiling < floor || sc.opts.Keep != nil && !sc.opts.Keep(sc.concepts[c].no) {
			continue
		}
		if found = append(found, candidate{c, ceiling}); len(found)%(2*mostScored) == 0 {
			found = shortlist(found)
			floor = found[len(found)-1].ceiling
		}
	}
	return shortlist(found)
}

// shortlist sorts candidates, and keeps mostScored and all that may be exact.
func shortlist(found []candidate) []candidate {
	slices.SortFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.ceiling, a.ceiling), cmp.Compare(a.concept, b.concept))
	})
	keep := min(len(found), mostScored)
	for keep < len(found) && found[keep].ceiling == 1 {
		keep++
	}
	return found[:keep]
}

// whole is a share of 1, less rounding errors.
const whole = 0.999

// contentShare is the share of the reading that is not fillers. A term that is
// the phrase explains at least that.
func (sc *scorer) contentShare() float64 {
	share := whole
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
