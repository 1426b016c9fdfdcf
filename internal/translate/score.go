package translate

import (
	"cmp"
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/internal/text"
)

const (
	// exactScore is the least score of a term that is the phrase, and the most of any other.
	exactScore = 0.95
	// siblingCredit is for a word of the phrase that only another term of the concept has.
	siblingCredit = 0.7
	// priorShare is the part of a similarity that rests on the concept's prior.
	priorShare    = 0.25
	inexactFactor = 0.9 // for a broad, narrow or related synonym
)

// similarity joins the shares of the phrase and of the term that the other
// explains. The term's counts to the power 3/4: people leave words out.
func similarity(phrase, term float64, c concept) float64 {
	return exactScore * phrase * math.Sqrt(term*math.Sqrt(term)) * (1 - priorShare*(1-float64(c.prior)))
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
		phrase, plain := sc.explained(inTerm[:], inConcept[:])
		if plain {
			// Plain words must name most of a term: "I feel great" is not about great toes.
			phrase *= term
		}
		if score := sc.scoreTerm(no, sc.concepts[c], phrase, term); score > bestScore {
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

// explained returns the share of the reading that a term explains, and whether
// only plain words do it. Fillers and qualifiers alone explain nothing.
func (sc *scorer) explained(inTerm, inConcept []float64) (share float64, plain bool) {
	var weight float64
	substantial, plain := false, true
	for i, s := range sc.slots {
		weight += s.weight * max(inTerm[i], siblingCredit*inConcept[i])
		if inTerm[i] > 0 && s.substantial() {
			substantial, plain = true, plain && s.plain
		}
	}
	if !substantial {
		return 0, plain
	}
	return weight / sc.total, plain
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
