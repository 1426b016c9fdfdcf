package terms

// The C-value of a phrase p is
//
//	lc(p) × (uses − uses inside longer phrases / their distinct neighbours)
//
// where lc is log2 of its words, or 0.1 for one word. That puts "present study"
// high and every drug low. Termhood therefore also weighs burstiness (Church,
// "Empirical estimates of adaptation", 2000): a text that is about something
// names it again soon, much more often than its frequency would have it.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"healthlex/loader/mine/clusters/tagged"
)

// Ranking is an order of terms.
type Ranking string

// The rankings.
const (
	Termhood Ranking = "termhood"
	CValue   Ranking = "c-value"
)

const (
	// oneWord is the paper's lc for one word. An acronym stands for more.
	oneWord, oneAcronym = 0.1, 0.4
	// soon is the distance in words, about an abstract, at which a use repeats another.
	soon = 200
	// fullBurst is the burstiness at which one word weighs as much as two.
	fullBurst = 50
	// maxPerAlone bounds the uses that count for each that stands alone, which
	// keeps out fragments such as "cell carcinoma".
	maxPerAlone = 4
	// firstUse is taken off the uses, since any phrase can be said once.
	firstUse = 0.9
)

// Check refuses an unknown ranking.
func (r Ranking) Check() error {
	if r != Termhood && r != CValue {
		return fmt.Errorf("found ranking %q, want %s or %s", r, Termhood, CValue)
	}
	return nil
}

// sort puts the uses of the best term first. Ties keep their order.
func (r Ranking) sort(c *tagged.Corpus, found [][]Use) {
	type scored struct {
		uses  []Use
		score float64
	}
	score := termhood
	if r == CValue {
		score = cValue
	}
	all := make([]scored, len(found))
	for i, uses := range found {
		all[i] = scored{uses, score(c, uses)}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for i := range all {
		found[i] = all[i].uses
	}
}

func cValue(c *tagged.Corpus, uses []Use) float64 { return length(uses) * free(c, uses) }

func termhood(c *tagged.Corpus, uses []Use) float64 {
	burst, weight := burstiness(c, uses), length(uses)
	if isAcronym(c.At(uses[len(uses)/2].Start).Form) {
		weight = max(weight, oneAcronym)
	}
	weight = max(weight, min(1, burst/fullBurst))
	counted := max(0, min(free(c, uses), float64(maxPerAlone*alone(uses)))-firstUse)
	// The floor keeps in order the terms that never repeat soon.
	return weight * counted * max(0.25, math.Log2(burst))
}

// length is lc, averaged over the uses since "IL2" and "IL-2" are one term.
func length(uses []Use) float64 {
	words := 0.0
	for _, use := range uses {
		words += float64(use.End - use.Start)
	}
	return max(oneWord, math.Log2(words/float64(max(1, len(uses)))))
}

func free(c *tagged.Corpus, uses []Use) float64 {
	inside, neighbours := 0, map[[2]string]bool{}
	for _, use := range uses {
		var pair [2]string
		if use.Before {
			pair[0] = c.At(use.Start - 1).Base
		}
		if use.After {
			pair[1] = c.At(use.End).Base
		}
		if use.Before || use.After {
			inside, neighbours[pair] = inside+1, true
		}
	}
	return float64(len(uses)) - float64(inside)/float64(max(1, len(neighbours)))
}

// burstiness is how many uses come soon after another, over how many would if
// they were scattered at random; 1 is added to both.
func burstiness(c *tagged.Corpus, uses []Use) float64 {
	repeats, n := 0.0, float64(len(uses))
	for i := 1; i < len(uses); i++ {
		if uses[i].Start-uses[i-1].Start < soon {
			repeats++
		}
	}
	return (repeats + 1) / ((n-1)*(1-math.Exp(-n*soon/float64(c.Len()))) + 1)
}
