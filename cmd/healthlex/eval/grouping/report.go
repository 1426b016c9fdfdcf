package grouping

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/loader/format/termlist"
)

// Report scores the cuts of a clustering, on the terms that the reference has too.
type Report struct {
	Clustering string `json:"clustering"`
	// Terms are in the clustering and Reference in the groups. Scored are in
	// both, and fall in Groups groups.
	Terms     int `json:"terms"`
	Reference int `json:"reference"`
	Scored    int `json:"scored"`
	Groups    int `json:"groups"`

	Cuts []Cut `json:"cuts"`
	// OneCluster and Singletons are what any tree scores at its two ends.
	OneCluster Score `json:"oneCluster"`
	Singletons Score `json:"singletons"`
}

// Cut is the score at a number of clusters.
type Cut struct {
	Clusters int `json:"clusters"`
	Score
}

// Choose returns the named clustering, or the only one.
func Choose(views []*clustering.View, name string) (*clustering.View, error) {
	var names []string
	for _, view := range views {
		if view.Name() == name || name == "" && len(views) == 1 {
			return view, nil
		}
		names = append(names, view.Name())
	}
	if len(names) == 0 {
		return nil, errors.New("found no clustering: see `healthlex mine clusters --help`")
	}
	return nil, fmt.Errorf("choose a clustering with --name, one of: %s", strings.Join(names, ", "))
}

// Evaluate scores the given cuts, or else the chosen one.
func Evaluate(v *clustering.View, reference []termlist.Member, cuts ...int) (Report, error) {
	terms := v.Mined().Terms
	matched := termlist.Match(reference, terms)
	if len(matched) < 2 {
		return Report{}, fmt.Errorf("found %d of the terms of clustering %q in the reference groups, want at least 2", len(matched), v.Name())
	}
	truth, apart := make([]string, len(matched)), make([]int, len(matched))
	for i, m := range matched {
		truth[i], apart[i] = m.Group, i
	}
	_, sizes := tally(truth)
	r := Report{
		Clustering: v.Name(), Terms: len(terms), Reference: len(reference), Scored: len(matched), Groups: len(sizes),
		OneCluster: Compare(truth, make([]int, len(truth))), Singletons: Compare(truth, apart),
	}
	if len(cuts) == 0 {
		cuts = []int{v.Mined().Cut}
	}
	for _, k := range cuts {
		if k < 1 {
			return Report{}, fmt.Errorf("asked for %d clusters, want 1 or more", k)
		}
		found := make([]clustering.Cluster, len(matched))
		for i, m := range matched {
			term, _ := v.Term(terms[m.Term].Text)
			found[i] = term.ClusterAt(k)
		}
		r.Cuts = append(r.Cuts, Cut{min(k, len(terms)), Compare(truth, found)})
	}
	return r, nil
}

// Precision is the share of the K best terms that a reference lists.
type Precision struct {
	// K is less than was asked for where the terms run out.
	K int `json:"k"`
	// Exact counts a term only by the form that is shown, and AnyForm by its
	// other spellings and inflections too.
	Exact   float64 `json:"exact"`
	AnyForm float64 `json:"anyForm"`
}

// PrecisionAt scores ranked terms, comparing them by termlist.Key.
func PrecisionAt(ranked []graph.ClusterTerm, reference []string, k int) (Precision, error) {
	if k = min(k, len(ranked)); k < 1 {
		return Precision{}, errors.New("found no terms to score")
	}
	listed := map[string]bool{}
	for _, term := range reference {
		listed[termlist.Key(term)] = true
	}
	isListed := func(text string) bool { return listed[termlist.Key(text)] }
	exact, anyForm := 0, 0
	for _, term := range ranked[:k] {
		if isListed(term.Text) {
			exact++
		} else if slices.ContainsFunc(term.Forms, isListed) {
			anyForm++
		}
	}
	return Precision{k, float64(exact) / float64(k), float64(exact+anyForm) / float64(k)}, nil
}
