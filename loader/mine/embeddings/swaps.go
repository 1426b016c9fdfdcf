package embeddings

// Known pairs show which atoms stand for each other: "renal failure" and
// "kidney failure" teach renal and kidney, 腹胀 and 肚子胀 teach 腹 and 肚. Pairs
// too rare to have vectors teach as much as any, and most are that rare.

import (
	"slices"
	"strings"
)

const (
	// maxSwapped is the most atoms that either side of a swap may have.
	maxSwapped = 3
	// swapDoubt is the evidence, in pairs, at which a swap has half its strength.
	swapDoubt = 0.5
	// A rewriting is looked for through swaps of at least minSwap, and must match by minMatch.
	minSwap, minMatch = 0.3, 0.1
)

// swaps holds the evidence that one atom stands for another, by the normal form
// of the term whose synonyms gave it.
type swaps map[int32]map[int32]map[string]float32

// add learns from a term and a synonym, both as normal forms.
func (s swaps) add(sp *spelling, term, synonym string) {
	a, b := strings.Fields(term), strings.Fields(synonym)
	a, b = without(a, b), without(b, a)
	if max(len(a), len(b)) > maxSwapped {
		return
	}
	for _, x := range sp.known(a) {
		for _, y := range sp.known(b) {
			evidence := 1 / float32(len(a)*len(b))
			s.note(x, y, term, evidence)
			s.note(y, x, term, evidence)
		}
	}
}

func (s swaps) note(x, y int32, term string, evidence float32) {
	if s[x] == nil {
		s[x] = map[int32]map[string]float32{}
	}
	if s[x][y] == nil {
		s[x][y] = map[string]float32{}
	}
	s[x][y][term] = max(s[x][y][term], evidence)
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}

// rewriting is, for each atom of a term, what may stand for it and how surely: itself with 1.
type rewriting struct {
	spelling *spelling
	atoms    []int32
	standIn  []map[int32]float32
}

// rewriting leaves out what a term's own synonyms taught, so that seeds look to
// the ranking as unknown synonyms will.
func (s swaps) rewriting(sp *spelling, unit int32, own map[string]bool) rewriting {
	r := rewriting{spelling: sp, atoms: sp.atoms[unit]}
	for _, x := range r.atoms {
		strengths := map[int32]float32{x: 1}
		for y, terms := range s[x] {
			var evidence float64
			for term, amount := range terms {
				if !own[term] {
					evidence += float64(amount)
				}
			}
			if evidence > 0 {
				strengths[y] = float32(evidence / (evidence + swapDoubt))
			}
		}
		r.standIn = append(r.standIn, strengths)
	}
	return r
}

// match is the share of the term's atoms that a unit has or stands in for, and
// the share of the unit's that do so. Rare atoms count for more.
func (r rewriting) match(unit int32) (ofTerm, ofUnit float32) {
	sp := r.spelling
	var termTotal, unitTotal float32
	for i, x := range r.atoms {
		var strongest float32
		for _, y := range sp.atoms[unit] {
			strongest = max(strongest, r.standIn[i][y])
		}
		ofTerm, termTotal = ofTerm+strongest*sp.rarity[x], termTotal+sp.rarity[x]
	}
	for _, y := range sp.atoms[unit] {
		var strongest float32
		for _, strengths := range r.standIn {
			strongest = max(strongest, strengths[y])
		}
		ofUnit, unitTotal = ofUnit+strongest*sp.rarity[y], unitTotal+sp.rarity[y]
	}
	return ofTerm / termTotal, ofUnit / unitTotal
}

// closest returns the n candidates that match best both ways.
func (r rewriting) closest(n int, skip func(unit int32) bool) []scored {
	var units []int32
	for _, strengths := range r.standIn {
		for atom, strength := range strengths {
			if strength >= minSwap {
				units = append(units, r.spelling.holders[atom]...)
			}
		}
	}
	slices.Sort(units)
	var found []scored
	for _, unit := range slices.Compact(units) {
		if ofTerm, ofUnit := r.match(unit); ofTerm*ofUnit >= minMatch && !skip(unit) {
			found = append(found, scored{unit, ofTerm * ofUnit})
		}
	}
	return best(found, n)
}
