package projection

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
	// bundled says that it went with a concept, and is not left to write.
	bundled bool
}

func (t *usedTerm) fact() fact {
	return termNodes[t.use].fact([]string{t.text, t.lang}, graph.Key(t.text))
}

// listTerms sets termList and termAt.
func (v *view) listTerms() {
	v.termAt = make(map[term]int, 4*len(v.concepts))
	note := func(t term, use termUse) {
		at, listed := v.termAt[t]
		if !listed {
			at = len(v.termList)
			v.termAt[t], v.termList = at, append(v.termList, usedTerm{term: t})
		}
		v.termList[at].use |= use
	}
	if v.terms == nil {
		v.termUses(note)
		return
	}
	// Uses outside the extent count too: they keep a node alive and labelled.
	for t := range v.terms {
		for _, a := range v.ix.Vocabulary().Uses(t.text, t.lang) {
			note(t, useOf(a.Register))
		}
		if _, listed := v.termAt[t]; !listed && v.ix.IsMined(t.text, t.lang) {
			note(t, 0)
		}
	}
}

// termUses calls note for each use of a term within the extent.
func (v *view) termUses(note func(term, termUse)) {
	for _, no := range v.concepts {
		for _, a := range v.ix.Vocabulary().Assertions(no) {
			note(term{a.Text, a.Lang}, useOf(a.Register))
		}
	}
	for c := range v.candidatesInReach {
		note(term{c.Term, c.Lang}, 0)
		if !c.HasConcept {
			note(term{c.PairedWith, c.Lang}, 0)
		}
	}
	for _, c := range v.clusterings() {
		for _, t := range c.Mined().Terms {
			note(term{t.Text, c.Mined().Lang}, 0)
		}
	}
}
