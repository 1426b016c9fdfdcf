// Package clustering reads a mined clustering with its curators' edits applied.
//
// Edits never change the shape of the tree. A moved term leaves its own leaf
// for that of a term in the cluster it was moved to, and so stays beside that
// term at every cut. A cluster that has lost all its terms is not shown.
package clustering

import (
	"cmp"
	"slices"
	"sync"

	"healthlex/graph"
)

// Vocabulary is what a view asks of the loaded concepts. The zero value knows none.
type Vocabulary struct {
	// Named returns the concepts that a whole term names, best first.
	Named func(term, lang string) []graph.ConceptNo
	// Ancestors returns all the concepts above one, without itself.
	Ancestors func(graph.ConceptNo) []graph.ConceptNo
	// Means, unless nil, reports whether a term that names a concept may be taken for just that concept.
	Means func(term string, no graph.ConceptNo) bool
	// IsBodyPart may be nil.
	IsBodyPart func(graph.ConceptNo) bool
	// Name returns what a concept is called.
	Name func(graph.ConceptNo) string
	// Uncurated, unless nil, is the sources' own concepts. Clusters are labelled by those, so that no edit of a concept renames one.
	Uncurated *Vocabulary
}

// View is an immutable clustering, safe for concurrent use.
type View struct {
	mined *graph.Clustering
	vocab Vocabulary
	shape
	byText, byKey map[string]int32

	// leafOf is the leaf at which each term stands, and moved lists the terms
	// for which that is not their own.
	leafOf, moved []int32
	// placed holds the terms in the order of their leaves; those at the leaf
	// in position p begin at placed[offset[p]].
	placed, offset []int32
	labels         map[int32]string
	orphans        []graph.ClusterEdit
	// headings are the terms' lineages among the uncurated concepts.
	headings func() [][]graph.ConceptNo
}

// New applies the edits, oldest first, and ignores those of other clusterings.
// It takes time in proportion to the terms for each edit, and keeps c.
func New(c *graph.Clustering, edits []graph.ClusterEdit, vocab Vocabulary) *View {
	v := &View{mined: c, vocab: vocab, shape: newShape(c), labels: map[int32]string{}}
	v.headings = sync.OnceValue(v.uncuratedLineages)
	v.indexTerms()
	v.apply(edits)
	v.place()
	return v
}

// indexTerms lets a term's own text win over another's form, and an earlier
// term over a later one.
func (v *View) indexTerms() {
	terms := v.mined.Terms
	v.byText, v.byKey = make(map[string]int32, len(terms)), make(map[string]int32, len(terms))
	for i := range slices.Backward(terms) {
		for _, form := range terms[i].Forms {
			v.byKey[graph.Key(form)] = int32(i)
		}
	}
	for i := range slices.Backward(terms) {
		v.byText[terms[i].Text] = int32(i)
		v.byKey[graph.Key(terms[i].Text)] = int32(i)
	}
}

func (v *View) place() {
	v.placed, v.offset = make([]int32, len(v.leafOf)), make([]int32, len(v.leafOf)+1)
	for term, leaf := range v.leafOf {
		v.offset[v.start[leaf]+1]++
		if leaf != int32(term) {
			v.moved = append(v.moved, int32(term))
		}
	}
	for p := range v.leafOf {
		v.offset[p+1] += v.offset[p]
	}
	next := slices.Clone(v.offset)
	for term, leaf := range v.leafOf {
		v.placed[next[v.start[leaf]]] = int32(term)
		next[v.start[leaf]]++
	}
}

// Name returns the clustering's name.
func (v *View) Name() string { return v.mined.Name }

// Mined returns the clustering as it was mined, which must not be changed.
func (v *View) Mined() *graph.Clustering { return v.mined }

// Orphans returns the edits whose term or cluster this run does not have.
func (v *View) Orphans() []graph.ClusterEdit { return v.orphans }

// Root returns the cluster of all the terms.
func (v *View) Root() Cluster { return Cluster{v, v.root()} }

// Clusters returns the chosen cut, largest first.
func (v *View) Clusters() []Cluster { return v.Cut(v.mined.Cut) }

// Cut returns the k clusters that stand before the last k-1 merges, largest
// first, less any that moves have emptied. It brings k within 1 and the
// number of terms.
func (v *View) Cut(k int) []Cluster {
	var clusters []Cluster
	for node := range v.root() + 1 {
		if c := (Cluster{v, node}); v.inCut(node, k) && c.Size() > 0 {
			clusters = append(clusters, c)
		}
	}
	slices.SortStableFunc(clusters, func(a, b Cluster) int { return cmp.Compare(b.Size(), a.Size()) })
	return clusters
}

// Cluster finds any cluster of the tree by its id.
func (v *View) Cluster(id string) (Cluster, bool) {
	name, hash, ok := parseID(id)
	node := slices.Index(v.hash, hash)
	if !ok || name != v.Name() || node < 0 {
		return Cluster{}, false
	}
	c := Cluster{v, int32(node)}
	return c, c.Size() > 0
}
