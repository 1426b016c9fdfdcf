package judge

// Whether a phrase that gets no mention is a health term worth having: by what
// the encoder makes of it, by its words, and by how it stands in its sentences.

import (
	"slices"
	"strings"

	"healthlex/internal/english"
)

// A phrase is no more a term for log odds of health above surelyHealth.
const surelyHealth = 2

var worth = model[*Phrase]{
	{"base", -0.1, 1, func(*Phrase) float64 { return 1 }},
	{"health", 1, 0.2, func(p *Phrase) float64 { return min(p.health, surelyHealth) }},
	{"a bodily word", 0.4, 0.4, func(p *Phrase) float64 { return one(slices.ContainsFunc(p.words, word.isBodily)) }},
	{"a remark", -2.8, -3, func(p *Phrase) float64 { return one(p.isRemark()) }},
	{"a function word", -1.5, -1.5, func(p *Phrase) float64 { return one(p.hasStop()) }},
	{"words", -0.7, -0.7, func(p *Phrase) float64 { return float64(len(p.words) - 2) }},
	{"one word", -1.4, -1.3, func(p *Phrase) float64 { return one(len(p.words) == 1) }},
	{"one everyday word", -2.1, -2.3, func(p *Phrase) float64 { return one(p.isLoneWord()) }},
	{"initials", 0.8, 0.4, func(p *Phrase) float64 { return one(english.HasInitials(p.Text)) }},
	{"an adjective", -2.1, -1.9, func(p *Phrase) float64 { return one(p.isAdjective()) }},
	{"a past form", -1.9, -1.9, func(p *Phrase) float64 { return one(p.isPast()) }},
	{"a participle", -0.5, -0.4, func(p *Phrase) float64 { return one(slices.ContainsFunc(p.words, word.isParticiple)) }},
	{"uses", 1, 0.9, func(p *Phrase) float64 { return p.Habit.usage() }},
	{"stands as no noun", -1.8, -1.9, func(p *Phrase) float64 { return p.Habit.predicated() }},
	{"ends a phrase", 1.9, 1.8, func(p *Phrase) float64 { return min(0, p.Habit.share(p.Habit.closing, 0.5)-0.6) }},
	{"stands where mentions do", 0.9, 1, func(p *Phrase) float64 { return p.Habit.fit() }},
}

// Worth is the chance that a phrase which gets no mention is a health term worth having.
func (p Phrase) Worth() float64 {
	// The labelled phrases are mostly ones that the encoder let through. Without it, something else must speak for health.
	if len(p.words) == 0 || !p.probed && p.health < 0 && !p.isDrugName() {
		return 0
	}
	return worth.chance(&p, p.probed)
}

func (p *Phrase) isLoneWord() bool { return len(p.words) == 1 && english.IsEveryday(p.words[0].folded) }

func (p *Phrase) isDrugName() bool {
	return len(p.words) == 1 && english.LevelOf(p.head().folded) >= english.Name && p.Habit.isTaken()
}

func (p *Phrase) isRemark() bool { return speaksInPassing(p.folded) }

func (p *Phrase) hasStop() bool { return slices.ContainsFunc(p.folded, english.IsStop) }

// isPast reports whether a phrase ends in a past form, and so tells what happened.
func (p *Phrase) isPast() bool {
	last := p.head()
	return strings.HasSuffix(last.folded, "ed") && !strings.HasSuffix(last.folded, "eed") && last.normal != last.folded
}

var describingEndings = english.List("describing-endings")

func (p *Phrase) isAdjective() bool {
	return len(p.words) == 1 && slices.ContainsFunc(describingEndings, func(ending string) bool { return strings.HasSuffix(p.head().folded, ending) })
}
