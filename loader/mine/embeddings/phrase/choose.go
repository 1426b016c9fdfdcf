package phrase

// A frequent run of words is a phrase if a vocabulary names it, or if it is
// whole, holds together (Bouma, Normalized Mutual Information in Collocation
// Extraction, 2009) and is free of its neighbours (after Feng et al., Accessor
// Variety Criteria for Chinese Word Extraction, 2004). The tests are lenient:
// a poor phrase costs one vector, and ranking sees its statistics again.

import (
	"math"
	"unicode/utf8"

	"healthlex/internal/text"
)

const (
	minCohesion   = 0.1
	maxDependence = 0.8
	// maxHan is the most characters of a Chinese phrase that no vocabulary names.
	maxHan = 6
)

func (t *Text) chooseUnits(terms []string) {
	named := make(map[string]bool, len(terms))
	for _, term := range terms {
		named[Key(term)] = true
	}
	units := make([]Unit, len(t.runs.runs))
	for no := range units {
		units[no] = t.describe(int32(no))
	}
	dependence := t.dependence(units)
	for no, unit := range units {
		if same, ok := t.numbers[unit.Key]; ok { // Chinese that is cut in two ways
			t.runs.runs[no].unit = same
			t.Units[same].Count += unit.Count
		} else if len(unit.Words) == 1 || named[unit.Key] || unit.isPhrase() && dependence[no] <= maxDependence {
			t.runs.runs[no].unit = int32(len(t.Units))
			t.numbers[unit.Key] = int32(len(t.Units))
			t.Units = append(t.Units, unit)
		}
	}
}

func (u *Unit) isPhrase() bool {
	tooLong := text.IsHan(u.Key) && utf8.RuneCountInString(u.Key) > maxHan
	return u.Whole && !tooLong && u.Cohesion >= minCohesion
}

// dependence is, for each run, the greatest share of its occurrences that have
// one and the same word before them, or after them. A fragment's is near 1.
// Function words do not count: "runny nose" is no part of "a runny nose".
func (t *Text) dependence(units []Unit) []float64 {
	shares := make([]float64, len(units))
	for no, r := range t.runs.runs {
		if r.prefix == none {
			continue
		}
		for _, extension := range [][2]int32{{r.prefix, r.last}, {r.suffix, units[no].Words[0]}} {
			shorter, added := extension[0], extension[1]
			if opens, closes := t.splitter.edges(t.corpus.Words[added]); opens || closes {
				shares[shorter] = max(shares[shorter], float64(r.count)/float64(t.runs.runs[shorter].count))
			}
		}
	}
	return shares
}

func (t *Text) describe(no int32) Unit {
	r, words := t.runs.runs[no], t.runs.words(no)
	spelt := make([]string, len(words))
	for i, word := range words {
		spelt[i] = t.corpus.Words[word]
	}
	opens, _ := t.splitter.edges(spelt[0])
	_, closes := t.splitter.edges(spelt[len(spelt)-1])
	share := func(count int) float64 { return float64(count) / float64(r.count) }
	return Unit{
		Key: join(spelt), Count: r.count, Words: words, Whole: opens && closes,
		Cohesion: t.cohesion(words, r.count),
		Opening:  share(r.opening), Closing: share(r.closing),
	}
}

func (t *Text) cohesion(words []int32, count int) float64 {
	logChance := func(count int) float64 { return math.Log(float64(count) / float64(t.Tokens)) }
	least := 1.0
	for cut := 1; cut < len(words); cut++ {
		left, right := t.runs.runs[t.runs.find(words[:cut])], t.runs.runs[t.runs.find(words[cut:])]
		least = min(least, (logChance(left.count)+logChance(right.count))/logChance(count)-1)
	}
	return least
}
