package store

import (
	"healthlex/graph"
	"healthlex/graph/index"
)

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

func (p *picture) termNodes(emit func(fact)) {
	for _, t := range p.terms {
		emit(termNodes[t.use].fact([]string{t.text, t.lang}, graph.Key(t.text)))
	}
}

// listTerms returns the Term nodes of the picture, in the order of their concepts.
func (p *picture) listTerms() []termNode {
	var list []termNode
	at := map[term]int{}
	note := func(t term, use termUse) {
		if i, listed := at[t]; listed {
			list[i].use |= use
		} else if p.delta == nil || p.termsInReach[t] {
			at[t], list = len(list), append(list, termNode{t, use})
		}
	}
	if p.delta == nil {
		p.extent.terms(p.ix, note)
		return list
	}
	// Uses outside the extent count too: they keep a node alive and labelled.
	for t := range p.termsInReach {
		for _, a := range p.ix.Vocabulary().Uses(t.text, t.lang) {
			note(t, useOf(a.Register))
		}
	}
	new(extent).minedTerms(p.ix, note)
	return list
}

// terms calls note for each use of a term within the extent.
func (e *extent) terms(ix *index.Index, note func(term, termUse)) {
	for no := range e.conceptNumbers(ix) {
		for _, a := range ix.Vocabulary().Assertions(no) {
			note(term{a.Text, a.Lang}, useOf(a.Register))
		}
	}
	e.minedTerms(ix, note)
}

func (e *extent) minedTerms(ix *index.Index, note func(term, termUse)) {
	for c := range e.candidates(ix) {
		note(term{c.Term, c.Lang}, 0)
		if !c.HasConcept {
			note(term{c.PairedWith, c.Lang}, 0)
		}
	}
	for _, view := range e.clusterings(ix) {
		for _, t := range view.Mined().Terms {
			note(term{t.Text, view.Mined().Lang}, 0)
		}
	}
}
