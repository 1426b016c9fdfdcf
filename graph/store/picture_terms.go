package store

import "healthlex/graph"

// term is a Term node's keys. Synonyms, candidates and clusters share the node.
type term struct{ text, lang string }

// termUse has a bit for each register in which a source uses a term. Mining
// gives none, since what is mined is not yet true.
type termUse uint8

func useOf(register graph.Register) termUse {
	return [...]termUse{graph.Professional: 1, graph.Consumer: 2}[register]
}

// usedTerm is a Term node.
type usedTerm struct {
	term
	use termUse
	// bundled says that it went with a concept, and is not left to draw.
	bundled bool
}

func (t *usedTerm) fact() fact {
	return termNodes[t.use].fact([]string{t.text, t.lang}, graph.Key(t.text))
}

// listTerms sets termList and termAt.
func (p *picture) listTerms() {
	p.termAt = make(map[term]int, 4*len(p.concepts))
	note := func(t term, use termUse) {
		if p.terms != nil && !p.terms[t] {
			return
		}
		at, listed := p.termAt[t]
		if !listed {
			at = len(p.termList)
			p.termAt[t], p.termList = at, append(p.termList, usedTerm{term: t})
		}
		p.termList[at].use |= use
	}
	if p.terms == nil {
		p.termUses(note)
		return
	}
	// Uses outside the extent count too: they keep a node alive and labelled.
	for t := range p.terms {
		for _, a := range p.ix.Vocabulary().Uses(t.text, t.lang) {
			note(t, useOf(a.Register))
		}
	}
	(&picture{ix: p.ix, extent: &extent{clusters: true}}).termUses(note)
}

// termUses calls note for each use of a term within the extent.
func (p *picture) termUses(note func(term, termUse)) {
	for _, no := range p.concepts {
		for _, a := range p.ix.Vocabulary().Assertions(no) {
			note(term{a.Text, a.Lang}, useOf(a.Register))
		}
	}
	for c := range p.candidatesInReach {
		note(term{c.Term, c.Lang}, 0)
		if !c.HasConcept {
			note(term{c.PairedWith, c.Lang}, 0)
		}
	}
	for _, view := range p.clusterings() {
		for _, t := range view.Mined().Terms {
			note(term{t.Text, view.Mined().Lang}, 0)
		}
	}
}
