package answers

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"healthlex/internal/english"
)

// A subject is the answers filed under one topic in any source, or those to one question that has none.
type subject struct {
	// words are the topic's, in their normal forms. Hard has those that few people know.
	words, hard []string
	passages    []uint32
}

// subjectOf returns the number of a doc's subject, which it adds to the index if it is new.
func (x *Index) subjectOf(doc Doc) uint32 {
	var s subject
	key := doc.Source + ":" + doc.Question
	if doc.Asked != nil && doc.Asked.Topic != "" {
		for word := range english.Words(doc.Asked.Topic) {
			if folded := english.Fold(word.Spelling); !english.IsStop(folded) {
				normal := english.Normalize(folded)
				if s.words = append(s.words, normal); min(english.LevelOf(folded), english.LevelOf(normal)) >= english.Rare {
					s.hard = append(s.hard, normal)
				}
			}
		}
		key = strings.Join(s.words, " ")
	}
	if _, known := x.subjectNo[key]; !known {
		x.subjectNo[key] = uint32(len(x.subjects))
		x.subjects = append(x.subjects, s)
	}
	return x.subjectNo[key]
}

const (
	// A subject gains supportWeight for each e times as many answers as fit like its best. One that trails by supportStep counts 1/e.
	supportWeight = 0.022
	supportStep   = 0.07
	namedBonus    = 0.03
	// It loses up to obscureCost if the text does not name it, and fewer than wellKnown topics, or a hundredth of all, speak of it.
	obscureCost = 0.14
	wellKnown   = 16
	// Each hard word of its name after the first is hardWord of that. From obscureFrom it counts as obscure.
	hardWord    = 0.35
	obscureFrom = 0.35
)

// A grave disease has much written of it, and so fits many stories that a slight one explains. Unless
// the text speaks of it, it loses graveCost: enough to yield a tie, and too little to hide a clear match.
const graveCost = 0.06

var grave = english.NormalWords("cancer carcinoma tumor neoplasm leukemia lymphoma sarcoma glioma myeloma malignant failure amyotrophic fatal")

// A standing is how likely a subject is to be the text's.
type standing struct {
	subject uint32
	// best is the evidence of its best passage, and prior what the subject adds to that of each.
	best, prior, support float64
	named, obscure       bool
}

func (s *standing) sum() float64 { return s.best + s.prior }

// standings ranks the subjects of some hits, which come best first. Typed has the text's normal words.
func (x *Index) standings(hits []Hit, typed []string) (ranked []*standing) {
	of, counted := map[uint32]*standing{}, map[string]bool{}
	for _, hit := range hits {
		if of[hit.subject] == nil {
			of[hit.subject] = &standing{subject: hit.subject, best: hit.parts.sum()}
			ranked = append(ranked, of[hit.subject])
		}
		if s := of[hit.subject]; !counted[hit.Answer] {
			counted[hit.Answer] = true
			s.support += math.Exp((hit.parts.sum() - s.best) / supportStep)
		}
	}
	for _, s := range ranked {
		words := x.subjects[s.subject].words
		unsaid := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(typed, word) })
		obscurity := x.obscurity(x.subjects[s.subject], unsaid)
		s.named = len(words) > 0 && len(unsaid) == 0
		s.prior, s.obscure = supportWeight*math.Log(s.support)-obscureCost*obscurity, obscurity >= obscureFrom
		if slices.ContainsFunc(unsaid, func(word string) bool { return slices.Contains(grave, word) }) {
			s.prior -= graveCost
		}
		if s.named {
			s.prior += namedBonus
		}
	}
	slices.SortStableFunc(ranked, func(a, b *standing) int { return cmp.Compare(b.sum(), a.sum()) })
	return ranked
}

// obscurity is from 0 to 1. It takes a disease for rare if other topics seldom have its unsaid words, or its name is long and hard.
func (x *Index) obscurity(s subject, unsaid []string) float64 {
	enough := min(wellKnown, 1+len(x.subjects)/100)
	spread, hard := enough, 0
	for _, word := range unsaid {
		spread = max(1, x.words.Spread(word, spread))
		if slices.Contains(s.hard, word) {
			hard++
		}
	}
	return min(1, math.Log(float64(enough)/float64(spread))/math.Log(wellKnown)+hardWord*float64(max(0, hard-1)))
}
