package clustering

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering/coefficient"
)

// Every error of this package wraps one of these.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid request")
)

// Rename returns the edit that gives a cluster a label.
func (v *View) Rename(id, label string) (graph.ClusterEdit, error) {
	c, err := v.needCluster(id)
	if err != nil {
		return graph.ClusterEdit{}, err
	}
	label = strings.Join(strings.Fields(label), " ")
	if label == "" || len(label) > graph.MaxTermBytes {
		return graph.ClusterEdit{}, fmt.Errorf("%w: found a label of %d bytes, want 1 to %d", ErrInvalid, len(label), graph.MaxTermBytes)
	}
	return graph.ClusterEdit{Clustering: v.Name(), Label: label, Members: texts(c.Members()), InCut: c.InCut()}, nil
}

// Move returns the edit that moves a term into a cluster.
func (v *View) Move(text, id string) (graph.ClusterEdit, error) {
	c, err := v.needCluster(id)
	if err != nil {
		return graph.ClusterEdit{}, err
	}
	term, err := v.needTerm(text)
	if err != nil {
		return graph.ClusterEdit{}, err
	}
	if v.holds(c.node, v.leafOf[term.no]) {
		return graph.ClusterEdit{}, fmt.Errorf("%w: %q is already in cluster %q", ErrInvalid, term.Text, c.Label())
	}
	members := c.Members()
	alike := make(map[int32]float64, len(members))
	for _, member := range members {
		alike[member.no] = coefficient.Similarity(v.mined, int(term.no), int(member.no))
	}
	slices.SortStableFunc(members, func(a, b Term) int { return cmp.Compare(alike[b.no], alike[a.no]) })
	return graph.ClusterEdit{Clustering: v.Name(), Term: term.Text, Members: texts(members), InCut: c.InCut()}, nil
}

func (v *View) needCluster(id string) (Cluster, error) {
	c, ok := v.Cluster(id)
	if !ok {
		return c, fmt.Errorf("cluster %q %w in clustering %q, which may have been mined again", id, ErrNotFound, v.Name())
	}
	return c, nil
}

func (v *View) needTerm(text string) (Term, error) {
	term, ok := v.Term(text)
	if !ok {
		return term, fmt.Errorf("term %q %w in clustering %q", text, ErrNotFound, v.Name())
	}
	return term, nil
}

func texts(terms []Term) []string {
	all := make([]string, len(terms))
	for i, term := range terms {
		all[i] = term.Text
	}
	return all
}
