package translate

// A likeness says what a phrase and a term share. What they do not share matters
// more in some places than in others: "awful cough at night" is a cough, but "cough
// syrup" is none, and "tummy tuck" is no abdomen.

import (
	"math"

	"healthlex/graph/query/relevance"
	"healthlex/graph/semtype"
	"healthlex/internal/english"
)

// A doubt is the strongest reason to think that a match is only about what the phrase means.
type doubt struct {
	// factor, up to 1, scales the chance that the match is right.
	factor float64
	why    string
}

var noDoubt = doubt{1, "none"}

// inRanking is the factor for a similarity. It is milder, since the chance follows a high power of that.
func (d doubt) inRanking() float64 { return math.Pow(d.factor, 1.0/6) }

const (
	otherKindFactor = 0.3
	headFactor      = 0.6
	// fullTerm is the share of a term from which the rest is no cause for doubt.
	fullTerm = 0.7
	// guessFactor is for a respelling that nothing bears out, towards a concept of no renown.
	guessFactor = 0.3
)

var disorders = semtype.SetOf("DISO")

func (c concept) isFinding() bool { return c.groups == 0 || c.groups&disorders != 0 }

// kinds gives the group of each normal word that names a sort of thing.
var kinds = func() map[string]semtype.Set {
	all := map[string]semtype.Set{}
	for list, group := range map[string]string{"drug-words": "CHEM", "procedure-words": "PROC", "device-words": "DEVI"} {
		for _, normal := range english.NormalList(list) {
			all[normal] |= semtype.SetOf(group)
		}
	}
	return all
}()

func (sc *scorer) doubt(c concept, inTerm []float64, p parts) doubt {
	d := noDoubt
	lower := func(factor float64, why string) {
		if factor < d.factor {
			d = doubt{factor, why}
		}
	}
	guessed, generic, finding := true, true, c.isFinding()
	for i, s := range sc.slots {
		switch {
		case inTerm[i] > 0:
			guessed, generic = guessed && (s.guessed || !s.substantial()), generic && (s.kind != 0 || !s.substantial())
		case !s.head:
		case s.kind != 0 && s.kind&c.groups == 0:
			lower(otherKindFactor, "the phrase names another sort of thing")
		case s.kind != 0 || !s.plain:
			lower(headFactor, "the term lacks the word that says what the phrase names")
		}
	}
	if generic && p.phrase < nearlyAll {
		lower(otherKindFactor, "the term has only the sort of thing that the phrase names")
	}
	// People say much around a complaint, and little around the name of a drug or an organ.
	if !finding {
		lower(p.phrase, "the concept is no finding, and the phrase says more")
	}
	if !finding && c.relevance == relevance.Background {
		lower(p.phrase*p.phrase, "the concept is only where something is, and the phrase says more")
	}
	if p.term < fullTerm {
		lower(p.phrase*p.term/fullTerm, "the term has words that the phrase lacks")
	}
	if guessed {
		lower(guessFactor+float64(c.prior), "the word may be a name that is not loaded")
	}
	return d
}
