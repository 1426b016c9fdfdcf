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

type termNode struct {
	term
	use termUse
}

// listTerms returns the Term nodes of the picture, in the order of their concepts.
func (p *picture) listTerms() []termNode {
	var list []termNode
	at := map[term]int{}
	note := func(t term, use termUse) {
		if i, listed := at[t]; listed {
			list[i].use |= use
		} else if p.terms == nil || p.terms[t] {
			at[t], list = len(list), append(list, termNode{t, use})
		}
	}
	if p.terms == nil {
		p.termUses(note)
		return list
	}
	// Uses outside the extent count too: they keep a node alive and labelled.
	for t := range p.terms {
		for _, a := range p.ix.Vocabulary().Uses(t.text, t.lang) {
			note(t, useOf(a.Register))
		}
	}
	(&picture{ix: p.ix, extent: &extent{clusters: true}}).termUses(note)
	return list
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
