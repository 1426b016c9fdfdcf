package translate

// This file learns which words can stand for each other from the vocabulary
// itself. Two terms of one concept that differ in one word ("renal cyst",
// "kidney cyst") vote for that pair. The idea is that of Hole and Srinivasan,
// "Discovering missed synonymy in a large concept-oriented Metathesaurus"
// (2000); here the votes are weighed, so that no one need review the pairs.

import (
	"cmp"
	"math"
	"slices"

	"healthlex/internal/packed"
)

// A link leads to a word that can stand for another, with a strength in (0, 1].
type link struct {
	word     uint32
	strength float32
}

const (
	// mostAlternatives bounds the words in one place of a concept's terms that vote.
	mostAlternatives = 8
	mostSynonyms     = 6
)

// A pair's strength is synonymStrength × (votes / (chances + synonymDoubt)) ^ synonymPower.
const (
	synonymStrength = 0.9
	synonymDoubt    = 1
	synonymPower    = 0.17
	weakestSynonym  = 0.35
)

// A wordPair has one word number in each half.
type wordPair uint64

func learnSynonyms(s *segment) packed.Lists[link] {
	var votes []wordPair
	var gaps []gap
	for c := range s.concepts {
		gaps = s.appendGaps(gaps[:0], uint32(c))
		votes = appendVotes(votes, gaps)
	}
	slices.Sort(votes)
	links := make([][]link, s.words.Len())
	for run := range runs(votes, func(a, b wordPair) bool { return a == b }) {
		a, b := uint32(run[0]>>32), uint32(run[0])
		// The votes are set against the chances that the two words had to earn one.
		chances := math.Sqrt(float64(len(s.conceptsOf.At(a))) * float64(len(s.conceptsOf.At(b))))
		if strength := synonymStrength * math.Pow(float64(len(run))/(chances+synonymDoubt), synonymPower); strength >= weakestSynonym {
			links[a] = append(links[a], link{b, float32(strength)})
			links[b] = append(links[b], link{a, float32(strength)})
		}
	}
	for _, list := range links {
		slices.SortStableFunc(list, func(a, b link) int { return cmp.Compare(b.strength, a.strength) })
	}
	return packed.Group(len(links), func(add func(uint32, link)) {
		for no, list := range links {
			for _, l := range list[:min(len(list), mostSynonyms)] {
				add(uint32(no), l)
			}
		}
	})
}

// A gap is a term with one word taken out.
type gap struct {
	rest uint32 // a hash of the language and the other words, in any order
	word uint32
}

func (s *segment) appendGaps(gaps []gap, c uint32) []gap {
	from, to := s.termsOf(c)
	if to-from < 2 {
		return gaps
	}
	for no := from; no < to; no++ {
		// Terms of one word are left out: the concept itself already links them.
		words := s.wordsOf.At(no)
		if len(words) < 2 || s.traits[no].standing == loose {
			continue
		}
		sum := uint32(s.traits[no].lang)
		for _, w := range words {
			sum += scatter(w)
		}
		for _, w := range words {
			gaps = append(gaps, gap{sum - scatter(w), w})
		}
	}
	return gaps
}

func scatter(no uint32) uint32 {
	h := (uint64(no) + 1) * 0x9E3779B97F4A7C15
	return uint32((h ^ h>>31) * 0xBF58476D1CE4E5B9 >> 32)
}

// appendVotes adds one vote for each pair of words that fill the same gap in one concept.
func appendVotes(votes []wordPair, gaps []gap) []wordPair {
	slices.SortFunc(gaps, func(a, b gap) int {
		return cmp.Compare(uint64(a.rest)<<32|uint64(a.word), uint64(b.rest)<<32|uint64(b.word))
	})
	start := len(votes)
	for run := range runs(slices.Compact(gaps), func(a, b gap) bool { return a.rest == b.rest }) {
		run = run[:min(len(run), mostAlternatives)]
		for i, a := range run {
			for _, b := range run[i+1:] {
				votes = append(votes, wordPair(a.word)<<32|wordPair(b.word))
			}
		}
	}
	slices.Sort(votes[start:])
	return votes[:start+len(slices.Compact(votes[start:]))]
}

// runs yields each longest stretch of items that are the same as its first.
func runs[T any](items []T, same func(a, b T) bool) func(yield func([]T) bool) {
	return func(yield func([]T) bool) {
		for from, to := 0, 0; from < len(items); from = to {
			for to < len(items) && same(items[from], items[to]) {
				to++
			}
			if !yield(items[from:to]) {
				return
			}
		}
	}
}
