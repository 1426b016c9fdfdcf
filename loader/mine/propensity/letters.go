package propensity

import (
	"iter"
	"math"
	"math/bits"
)

// This file scores a word by its spelling, which is all there is to go on for a
// word that neither corpus holds: "-ectomy" is professional and "-ache" is not.
// Each side has a model of a letter given the three before it, with Dirichlet
// smoothing towards shorter contexts.

const (
	// letterPrior is the weight, in sightings, of the shorter context.
	letterPrior = 5
	// alphabet sets the chance of a letter before anything is known.
	alphabet = 37
	// boundary pads a word at both ends.
	boundary = ' '
)

// history is the letters before a position, nearest first, cut short by zeros.
type history [3]rune

type gram struct {
	before history
	letter rune
}

// letterModel weighs each word by the bit length of its count, so that common
// words lead without drowning the rest. Whole numbers add up alike in any order.
type letterModel struct {
	grams    map[gram]tally
	contexts map[history]tally
}

func newLetterModel(wordNo map[string]int32, counts []tally) *letterModel {
	m := &letterModel{grams: map[gram]tally{}, contexts: map[history]tally{}}
	for word, no := range wordNo {
		weight := counts[no].bitLengths()
		if weight == (tally{}) {
			continue
		}
		for g := range grams(word) {
			m.grams[g] = m.grams[g].plus(weight)
		}
	}
	for g, weight := range m.grams {
		m.contexts[g.before] = m.contexts[g.before].plus(weight)
	}
	return m
}

// logRatio is the log of how much likelier the consumer side is to spell word.
func (m *letterModel) logRatio(word string) float64 {
	var sum float64
	var chance [2]float64
	for g := range grams(word) {
		if g.before == (history{}) {
			chance = [2]float64{1.0 / alphabet, 1.0 / alphabet}
		}
		seen, total := m.grams[g], m.contexts[g.before]
		for s := range chance {
			chance[s] = (float64(seen[s]) + letterPrior*chance[s]) / float64(total[s]+letterPrior)
		}
		if g.before[len(g.before)-1] != 0 {
			sum += math.Log(chance[consumerSide] / chance[professionalSide])
		}
	}
	return sum
}

// grams yields each letter of word, and its end, after ever longer histories.
func grams(word string) iter.Seq[gram] {
	return func(yield func(gram) bool) {
		full := history{boundary, boundary, boundary}
		for _, letter := range word + string(boundary) {
			for length := range len(full) + 1 {
				g := gram{letter: letter}
				copy(g.before[:length], full[:])
				if !yield(g) {
					return
				}
			}
			full = history{letter, full[0], full[1]}
		}
	}
}

func (t tally) plus(u tally) tally { return tally{t[0] + u[0], t[1] + u[1]} }

func (t tally) bitLengths() tally { return tally{bits.Len(uint(t[0])), bits.Len(uint(t[1]))} }
