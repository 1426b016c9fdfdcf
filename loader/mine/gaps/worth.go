package gaps

// Whether a phrase is a health term worth having: by what the encoder makes of
// it, by its words, and by how it stands in its sentences.

import (
	"math"
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/loader/mine/judge"
)

// mostInside is the share of its uses from which a phrase is only a piece of a longer one.
const mostInside = 0.7

// mayBeTerm rules out, before anything is encoded, what its words and its place in sentences show to be no term.
func (p *phrase) mayBeTerm() bool {
	if p.isMet() {
		return !judge.IsPassing(p.words[0]) && !judge.IsEmpty(p.words)
	}
	return !judge.SpeaksInPassing(p.words) && float64(p.longest) < mostInside*float64(p.unmet) && 4*p.unmet > p.uses && p.alone > 0
}

// isMet reports whether the annotator mostly understands the phrase as it stands.
func (p *phrase) isMet() bool {
	_, met := commonest(p.meant)
	return met > p.unmet
}

// share is a count over the unmet uses, drawn towards a half where those are few.
func (p *phrase) share(n int) float64 { return (float64(n) + 0.5) / (float64(p.unmet) + 1) }

// nounShare is that of the uses which stand where a noun does, be they mentions or not.
func (p *phrase) nounShare() float64 { return (float64(p.nounlike) + 0.5) / (float64(p.whole) + 1) }

// fit is the log of how much more often mentions follow the words that stand before a phrase than any word.
func (h *harvest) fit(p *phrase, usual float64) float64 {
	const prior = 20
	sum := 0.0
	for _, cue := range sortedKeys(p.before) {
		s := h.slots[cue]
		sum += float64(p.before[cue]) * math.Log((float64(s.mentions)/usual+prior)/(float64(s.uses)+prior))
	}
	return sum / float64(p.unmet+1)
}

// usualShare is that of mentioned words among all content words.
func (h *harvest) usualShare() float64 {
	uses, mentions := 1, 1
	for _, s := range h.slots {
		uses, mentions = uses+s.uses, mentions+s.mentions
	}
	return float64(mentions) / float64(uses)
}

// worth is the chance that a phrase which gets no mention is a health term worth having.
func (m *miner) worth(p *phrase, read judge.Phrase) float64 {
	odds := m.judge.Health(read) + baseOdds + m.fit(p, m.usual) +
		shortfall(p.share(p.closing), 0.6) + shortfall(p.nounShare(), 0.3) + shortfall(p.share(p.alone), 0.3)
	if len(p.words) == 1 {
		odds += levelOdds[english.LevelOf(p.words[0])]
	}
	if slices.ContainsFunc(p.words, english.IsStop) {
		odds += looseOdds
	}
	if p.isPast() {
		odds += looseOdds
	}
	return judge.Chance(odds)
}

// isPast reports whether a phrase ends in a past form, and so tells what happened.
func (p *phrase) isPast() bool {
	last := p.words[len(p.words)-1]
	return strings.HasSuffix(last, "ed") && !strings.HasSuffix(last, "eed") && english.Normalize(last) != last
}

const (
	baseOdds = -0.6
	// looseOdds is for what is more likely a piece of a sentence than a name.
	looseOdds = -1.2
	// shortfallWeight turns the share by which a phrase falls short of a usual term's into log odds.
	shortfallWeight = 4
)

// levelOdds doubt a word that everyone knows, as it has other senses.
var levelOdds = map[english.Level]float64{english.Common: -1.7, english.Everyday: -0.6, english.Familiar: 0.5, english.Rare: 0.7}

func shortfall(share, usual float64) float64 { return shortfallWeight * min(0, share-usual) }
