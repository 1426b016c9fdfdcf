package translate

import (
	"cmp"
	"math"
	"slices"

	"healthlex/graph/query/relevance"
	"healthlex/graph/query/terms"
	"healthlex/internal/english"
)

const (
	// exactScore is the least score of a term that is the phrase, and the most of any other.
	exactScore = 0.95
	// siblingCredit is for a word of the phrase that only another term of the concept has.
	siblingCredit = 0.7
	// priorShare is the part of a similarity that rests on the concept's prior.
	priorShare    = 0.25
	inexactFactor = 0.9 // for a broad, narrow or related synonym
	// lookalikeFactor is for initials that were typed as the word they spell.
	lookalikeFactor = 0.6
	foreignFactor   = 0.5 // for a concept that a health query seldom means
	// nearlyAll is the share of both phrase and term that a chance word must be, to count.
	nearlyAll = 0.85
)

// parts are the factors of a similarity.
type parts struct {
	reading *reading
	// phrase and term are the shares of each that the other explains.
	phrase, term float64
	// standing is below 1 for a term or a concept that is seldom meant as it is written.
	standing float64
	prior    float32
	doubt    doubt
	// whole says that the phrase is the term, which overrules the rest.
	whole bool
}

// termFactor counts a term's share to the power 3/4: people leave words out.
func termFactor(share float64) float64 { return math.Sqrt(share * math.Sqrt(share)) }

func priorFactor(prior float32) float64 { return 1 - priorShare*(1-float64(prior)) }

func similarity(phrase, term float64, prior float32) float64 {
	return exactScore * phrase * termFactor(term) * priorFactor(prior)
}

// score returns a concept's best match, which scores zero if it has none.
func (sc *scorer) score(c uint32) match {
	from, to := sc.termsOf(c)
	var inConcept, inTerm [MaxWords]float64
	for no := from; no < to; no++ {
		sc.align(no, inConcept[:])
	}
	best := match{vocab: sc.vocab, concept: sc.concepts[c].no}
	for no := from; no < to; no++ {
		if sc.lang != terms.AnyLang && int(sc.traits[no].lang) != sc.lang {
			continue
		}
		clear(inTerm[:len(sc.slots)])
		term := sc.align(no, inTerm[:])
		phrase, plain := sc.explained(inTerm[:], inConcept[:])
		if (term < nearlyAll || plain && phrase < nearlyAll) && sc.isChance(inTerm[:]) {
			phrase = 0
		} else if plain {
			// Plain words must name most of a term: "I feel great" is not about great toes.
			phrase *= term
		}
		score, made := sc.scoreTerm(no, sc.concepts[c], phrase, term)
		if score > best.score && !made.whole {
			made.doubt = sc.doubt(sc.concepts[c], inTerm[:], made)
			score *= made.doubt.inRanking()
		}
		if score > best.score {
			best.synonym, best.score, best.parts = sc.traits[no].synonym, score, made
		}
	}
	if best.score > 0 && !best.whole && sc.claim.stance != (stance{}) {
		if d := sc.claim.doubt(sc.segment, c, sc.reading.words, sc.vocab.Assertions(best.concept), int(best.synonym)); d.factor < best.doubt.factor {
			best.score, best.doubt = best.score*d.inRanking()/best.doubt.inRanking(), d
		}
	}
	return best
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

// isChance reports whether a term shares with the reading no more than any
// English might: one word that says nothing of health.
func (sc *scorer) isChance(inTerm []float64) bool {
	var shared float64
	for i, s := range sc.slots {
		if inTerm[i] > 0 && s.substantial() {
			if s.telling {
				return false
			}
			shared += inTerm[i]
		}
	}
	return shared <= 1
}

func (sc *scorer) scoreTerm(no uint32, c concept, phrase, term float64) (float64, parts) {
	t, p := sc.traits[no], parts{reading: &sc.reading, phrase: phrase, term: term, standing: 1, prior: c.prior}
	switch {
	case c.relevance == relevance.Foreign && !sc.opts.Foreign:
		p.standing = foreignFactor
	case t.standing == lookalike && !sc.hasCapitals():
		p.standing = lookalikeFactor
	case term == 1 && sc.typed != nil && slices.Equal(english.FoldedWords(sc.vocab.Synonym(c.no, int(t.synonym)).Text), sc.typed):
		// Each standing has a fifth of the band of exact scores.
		return 1 - (1-exactScore)/5*(float64(t.standing)+1-float64(c.prior)), parts{whole: true}
	case t.standing == loose:
		p.standing = inexactFactor
	}
	return p.standing * sc.trust * similarity(phrase, term, c.prior), p
}
