package similar

// In a sum, a question all about one part of "can the pill cause migraines?"
// beats one that touches both parts. This file raises a question by the share of
// the query that it covers, so steeply that only nearly all of it counts.

import (
	"math"
	"slices"

	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
)

const (
	// A doc has its evidence multiplied by 1 + coverBonus × share⁴.
	coverBonus = 4
	// fullPosting is the weight at which a doc has a word in full: once in its
	// subject, or twice in a body of the usual length.
	fullPosting = math.MaxUint8 / 2
	// mostParts is the longest query that a doc could cover nearly all of.
	mostParts = 16
)

// A form is a word of the index that a typed one may stand for.
type form struct {
	no        uint32
	certainty float32
}

// A typedWord is a word of a query that is no function word.
type typedWord struct {
	start  int
	folded string
	stress float64
	forms  []form
}

// A part is a word of a query, with all that covers it.
type part struct {
	normal string
	weight float32
	forms  []form
	// tagged are the docs about the concept that the word helps to name.
	tagged []uint32
	// cues are the intents that the word shows. A doc with one of them covers it.
	cues intents
}

// partsOf returns the words that a doc could cover, or none if they are more than mostParts.
func (x *Index) partsOf(typed []typedWord, mentions []annotate.Mention) (parts []part) {
	for _, w := range typed {
		normal := english.Normalize(w.folded)
		if chat[normal] || slices.ContainsFunc(parts, func(p part) bool { return p.normal == normal }) {
			continue
		}
		p := part{normal: normal, weight: emphasis(interest(w.folded, normal), w.stress), forms: w.forms, cues: cues[normal]}
		if at := slices.IndexFunc(mentions, w.isIn); at >= 0 {
			// The three words of "high blood pressure" name one thing, and must not outvote another.
			p.tagged, p.weight = x.docsAbout(mentions[at].Concept), p.weight/float32(math.Sqrt(wordsIn(mentions[at], typed)))
		}
		switch {
		case len(p.forms) > 0:
			p.weight *= x.rarity(p.forms[0].no)
		case len(p.tagged) > 0 || p.cues != 0:
			p.weight *= rarity(len(p.tagged), len(x.intents))
		default:
			continue
		}
		if parts = append(parts, p); len(parts) > mostParts {
			return nil
		}
	}
	return parts
}

func (w typedWord) isIn(m annotate.Mention) bool {
	return m.StartByte <= w.start && w.start < m.EndByte
}

func wordsIn(m annotate.Mention, typed []typedWord) (words float64) {
	for _, w := range typed {
		if w.isIn(m) {
			words++
		}
	}
	return words
}

// raiseCovering raises each doc by its share of the parts' weight. Scratch has
// two zeros for each doc. The first of them become the shares, and the rest are left so.
func (x *Index) raiseCovering(evidence []float32, q query, scratch []float32) {
	covered, filled := scratch[:len(evidence)], scratch[len(evidence):]
	var total float32
	var touched []uint32
	for _, p := range q.parts {
		total += p.weight
		touched = x.fill(filled, p, touched[:0])
		for _, no := range touched {
			if x.intents[no]&p.cues == 0 {
				covered[no] += p.weight * filled[no]
			}
			filled[no] = 0
		}
	}
	for no, weight := range covered {
		if weight > 0 {
			share := (weight + q.weightCued(x.intents[no])) / total
			evidence[no] *= 1 + coverBonus*share*share*share*share
			covered[no] = share
		}
	}
}

// fill sets, from zero, how fully each doc's words and tags cover a part, and appends the docs that they do.
func (x *Index) fill(filled []float32, p part, touched []uint32) []uint32 {
	raise := func(no uint32, to float32) {
		if filled[no] == 0 {
			touched = append(touched, no)
		}
		filled[no] = max(filled[no], to)
	}
	for _, f := range p.forms {
		for _, posting := range x.docsOf.At(f.no) {
			raise(uint32(posting>>8), f.certainty*float32(min(uint8(posting), fullPosting))/fullPosting)
		}
	}
	for _, no := range p.tagged {
		raise(no, 1)
	}
	return touched
}

// weightCued is the weight of the parts that show any of some intents.
func (q *query) weightCued(own intents) (weight float32) {
	if own&q.intents != 0 {
		for i := range q.parts {
			if q.parts[i].cues&own != 0 {
				weight += q.parts[i].weight
			}
		}
	}
	return weight
}

func knownShare(typed []typedWord) (share float64) {
	for _, w := range typed {
		if len(w.forms) > 0 {
			share += 1 / float64(len(typed))
		}
	}
	return share
}
