package clustering

import (
	"slices"
	"strings"

	"healthlex/graph"
)

// Term is a clustered term.
type Term struct {
	*graph.ClusterTerm
	view *View
	no   int32
}

func (v *View) term(no int32) Term { return Term{&v.mined.Terms[no], v, no} }

// Term finds a term by its text or another of its forms, in any letter case.
func (v *View) Term(text string) (Term, bool) {
	no, ok := v.byText[text]
	if !ok {
		no, ok = v.byKey[graph.Key(strings.TrimSpace(text))]
	}
	if !ok {
		return Term{}, false
	}
	return v.term(no), true
}

// Search returns up to limit terms that hold the text: an equal one, those
// that start with it, those with a word that does, then the rest, each kind
// most frequent first.
func (v *View) Search(text string, limit int) []Term {
	want := graph.Key(strings.TrimSpace(text))
	equal, hasEqual := v.Term(text)
	var kinds [4][]Term
	for no := range v.leaves {
		term := v.term(no)
		switch key := graph.Key(term.Text); {
		case hasEqual && no == equal.no:
			kinds[0] = append(kinds[0], term)
		case strings.HasPrefix(key, want):
			kinds[1] = append(kinds[1], term)
		case strings.Contains(key, " "+want):
			kinds[2] = append(kinds[2], term)
		case strings.Contains(key, want):
			kinds[3] = append(kinds[3], term)
		}
	}
	for _, terms := range kinds {
		slices.SortFunc(terms, byFrequency)
	}
	found := slices.Concat(kinds[:]...)
	return found[:min(max(limit, 0), len(found))]
}

// View returns the view that the term is part of.
func (t Term) View() *View { return t.view }

// Moved reports whether a curator has moved the term.
func (t Term) Moved() bool { return t.view.leafOf[t.no] != t.no }

// Cluster returns the term's cluster in the chosen cut.
func (t Term) Cluster() Cluster { return t.ClusterAt(t.view.mined.Cut) }

// ClusterAt returns the term's cluster in the cut into k clusters.
func (t Term) ClusterAt(k int) Cluster {
	node := t.view.leafOf[t.no]
	for !t.view.inCut(node, k) {
		node = t.view.parent[node]
	}
	return Cluster{t.view, node}
}
