package annotate

// A listed form's sense is chosen as by naive Bayes: its share, times a factor for
// each kind of evidence in the text. The senses that no loaded concept has
// take part, and together they are "none of ours".

import (
	"math/bits"
	"slices"

	"healthlex/graph"
	"healthlex/internal/text"
)

// The factors of the evidence for a sense.
const (
	adjacentFactor  = 25 // "on RA"
	mentionedFactor = 25 // its concept is named elsewhere in the text
	nameFactor      = 8  // a rare word of its name is near: "mitral" for MS
	personFactor    = 3  // a function word is near: "I", "my"
	// cueReach is how many tokens on either side are near.
	cueReach = 15
	// strangerShare is that of a sense which the vocabulary has and the inventory lacks.
	strangerShare = .02
	// soleShare is the least that makes a sense the form's only likely one.
	soleShare = .8
	// unsettled is the highest confidence of an abbreviation's sense that its text leaves open.
	unsettled = .85
)

// nearFactors are by the number of different words near that speak for a sense.
var nearFactors = [...]float64{1, 5, 15, 30}

// weighListed gives each rival for a listed form the chance of its sense.
func (s *scanner) weighListed(l *listing, rivals []match) {
	found := s.evidenceFor(l)
	weights := found.weights(l.form)
	var mentioned senseSet
	total := l.form.unlisted + l.doubt
	for i := range rivals {
		m := &rivals[i]
		if m.sense == 0 {
			m.sense = s.senseOf(l, m)
		}
		switch {
		case m.sense == 0:
			m.confidence = strangerShare * s.supportFactor(m)
			total += m.confidence
		case len(l.form.senses) > 1 && s.surroundings().mentions(m.entry.concept):
			mentioned |= 1 << (m.sense - 1)
		}
	}
	for i := range l.form.senses {
		if mentioned>>i&1 != 0 {
			weights[i] *= mentionedFactor
		}
		total += weights[i]
	}
	for i := range rivals {
		m := &rivals[i]
		if m.sense != 0 {
			m.confidence = weights[m.sense-1] * s.scopeChance(m)
		}
		m.confidence = min(m.confidence/total, certain)
		if m.confidence > unsettled && m.sense != 0 && !s.settles(l, &found, int(m.sense-1)) {
			m.confidence = unsettled
		}
	}
}

// settles reports whether the words around an abbreviation leave it only one sense. Those of one subject come
// together, so their factors overstate it: a note on the lungs has them whatever its PE is.
func (s *scanner) settles(l *listing, e *evidence, sense int) bool {
	f, own := l.form, senseSet(1)<<sense
	if !f.abbreviation || len(f.senses) == 1 || e.adjacent == own {
		return true
	}
	for rival := range f.senses {
		if rival != sense && e.alone[rival] > 0 && 2*e.alone[rival] >= e.counts[sense] {
			return false
		}
	}
	switch share := f.senses[sense].share; {
	case e.adjacent&^own != 0, s.followsIn(l.first) && s.isStateCode(l.run), share < soleShare && s.headsField(l.run):
		return false
	case share >= soleShare, e.named&own != 0:
		return true
	case share < likely:
		return e.counts[sense] >= len(nearFactors)-1
	}
	return e.counts[sense] > 0
}

// headsField reports whether some tokens are a label, as in "MS: alert".
func (s *scanner) headsField(at run) bool {
	return s.startsSentence(at.first) && s.precedesColon(at.last)
}

// senseOf returns the sense, from one, that a concept of the vocabulary's is another wording of, or zero.
func (s *scanner) senseOf(l *listing, m *match) uint8 {
	about := s.profiles.of(m.entry.concept)
	for i, sense := range l.form.senses {
		if len(sense.keys) == 0 || l.loaded>>i&1 != 0 {
			continue
		}
		named := len(sense.roots) > 0 && !slices.ContainsFunc(sense.roots, func(root uint64) bool { return !about.has(root) })
		if named || sense.share >= soleShare && (m.entry.is(preferred) || !l.form.abbreviation && m.entry.scope == graph.Exact) {
			return uint8(i + 1)
		}
	}
	return 0
}

// evidence is what the words around a form say for each of its senses.
type evidence struct {
	adjacent, labelled, named, personal senseSet
	// counts are of the different words near that speak for a sense, and alone of those that speak for no other.
	counts, alone [maxSenses]int
}

func (s *scanner) evidenceFor(l *listing) (e evidence) {
	f, seen := l.form, make([]uint64, 0, 2*cueReach)
	e.adjacent = s.adjacentCues(f.before, l.first-1, l.first) | s.adjacentCues(f.after, l.last+1, l.last+1)
	if s.headsField(l.run) {
		e.labelled = f.after[asLabel]
	}
	for i := max(0, l.first-cueReach); i < min(len(s.tokens), l.last+cueReach+1) && (f.near != nil || len(f.senses) > 1); i++ {
		t := &s.tokens[i]
		if l.first <= i && i <= l.last || t.normal == s.tokens[l.first].normal {
			continue
		}
		if !t.is(commonStem) {
			e.named |= f.names[t.normal]
		}
		switch senses := f.near[t.normal]; {
		case senses == 0:
		case t.is(stop):
			e.personal |= senses
		case !slices.Contains(seen, t.normal):
			if senses&(senses-1) == 0 {
				e.alone[bits.TrailingZeros8(uint8(senses))]++
			}
			for seen = append(seen, t.normal); senses != 0; senses &= senses - 1 {
				e.counts[bits.TrailingZeros8(uint8(senses))]++
			}
		}
	}
	return e
}

// weights multiplies each sense's share by the factors of its evidence.
func (e *evidence) weights(f *form) (weights [maxSenses]float64) {
	for i, sense := range f.senses {
		weights[i] = sense.share * nearFactors[min(e.counts[i], len(nearFactors)-1)] *
			factorIf((e.adjacent|e.labelled)>>i&1 != 0, adjacentFactor) *
			factorIf(e.named>>i&1 != 0, nameFactor) * factorIf(e.personal>>i&1 != 0, personFactor)
	}
	return weights
}

// adjacentCues returns the senses that token i speaks for, unless the gap before token gap parts it from the form.
func (s *scanner) adjacentCues(cues map[uint64]senseSet, i, gap int) senseSet {
	if cues == nil || i < 0 || i >= len(s.tokens) || s.tokens[gap].Gap&(fieldEnds|text.Close) != 0 {
		return 0
	}
	if t := &s.tokens[i]; t.is(numeric) {
		return cues[anyNumber] | cues[t.normal]
	}
	return cues[s.tokens[i].normal]
}

func factorIf(evidence bool, factor float64) float64 {
	if evidence {
		return factor
	}
	return 1
}
