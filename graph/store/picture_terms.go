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

func (p *picture) termFact(t term) fact {
	return termNodes[p.uses[t]].fact([]string{t.text, t.lang}, graph.Key(t.text))
}

// listTerms sets termList and uses.
func (p *picture) listTerms() {
	p.uses = make(map[term]termUse, 4*len(p.concepts))
	note := func(t term, use termUse) {
		if p.terms != nil && !p.terms[t] {
			return
		}
		listed := len(p.uses)
		if p.uses[t] |= use; len(p.uses) > listed {
			p.termList = append(p.termList, t)
		}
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
