package clustering

import (
	"cmp"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/clustering/coefficient"
)

// maxShared is the most shared contexts that one reason lists.
const maxShared = 10

// Explanation says why two terms are as close as they are.
type Explanation struct {
	A, B Term
	// Similarity is the sum of each reason's weight times its value.
	Similarity float64
	// Reasons hold every coefficient, the one that adds most first.
	Reasons []Reason
	// Cluster is the smallest that holds both terms.
	Cluster Cluster
}

// Reason is one coefficient of two terms.
type Reason struct {
	Coefficient   graph.Coefficient
	Value, Weight float64
	// Shared are the contexts, words or ancestors of both, most frequent first.
	Shared []Shared
}

// Shared is something that two terms each have at least Count times.
type Shared struct {
	Text  string
	Count int
}

// Explain compares two different terms, wherever they are in the tree.
func (v *View) Explain(a, b string) (Explanation, error) {
	x, err := v.needTerm(a)
	if err != nil {
		return Explanation{}, err
	}
	y, err := v.needTerm(b)
	if err != nil {
		return Explanation{}, err
	}
	if x.no == y.no {
		return Explanation{}, fmt.Errorf("%w: %q and %q are one term, want two", ErrInvalid, a, b)
	}
	node := v.leafOf[x.no]
	for !v.holds(node, v.leafOf[y.no]) {
		node = v.parent[node]
	}
	return Explanation{
		A: x, B: y, Cluster: Cluster{v, node},
		Similarity: coefficient.Similarity(v.mined, int(x.no), int(y.no)),
		Reasons:    v.reasons(int(x.no), int(y.no)),
	}, nil
}

func (v *View) reasons(a, b int) []Reason {
	var shared [graph.Coefficients][]Shared
	for feature, count := range coefficient.Shared(v.mined, a, b) {
		shared[feature.Coefficient] = append(shared[feature.Coefficient], Shared{feature.Text, int(count)})
	}
	values := coefficient.Pair(v.mined, a, b)
	reasons := make([]Reason, len(v.mined.Weights))
	for k, weight := range v.mined.Weights {
		slices.SortStableFunc(shared[k], func(x, y Shared) int { return cmp.Compare(y.Count, x.Count) })
		reasons[k] = Reason{graph.Coefficient(k), values[k], weight, shared[k][:min(maxShared, len(shared[k]))]}
	}
	slices.SortStableFunc(reasons, func(x, y Reason) int { return cmp.Compare(y.Value*y.Weight, x.Value*x.Weight) })
	return reasons
}
