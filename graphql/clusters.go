package graphql

import (
	"errors"
	"slices"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/review"
	"healthlex/graphql/engine"
)

type (
	view        = *clustering.View
	cluster     = clustering.Cluster
	clusterTerm = clustering.Term
)

func bindClusters(f fields) {
	root(f, "Query.clusterings", 0, func(c call) ([]view, error) { return c.ix.Clusterings(), nil })
	root(f, "Query.clustering", 0, func(c call) (nullable, error) { return present(c.ix.Clustering(c.String("name"))), nil })
	root(f, "Query.cluster", 0, func(c call) (nullable, error) { return present(c.ix.Cluster(c.String("id"))), nil })

	plain(f, "Clustering.name", view.Name)
	plain(f, "Clustering.lang", func(v view) string { return v.Mined().Lang })
	plain(f, "Clustering.corpora", func(v view) []string { return v.Mined().Corpora })
	plain(f, "Clustering.linkage", func(v view) string { return v.Mined().Linkage })
	plain(f, "Clustering.termCount", func(v view) int { return len(v.Mined().Terms) })
	plain(f, "Clustering.cut", func(v view) int { return v.Mined().Cut })
	plain(f, "Clustering.root", view.Root)
	fallible(f, "Clustering.clusters", costRank, func(c call, v view) ([]cluster, error) {
		cut, err := c.cut(v)
		if err != nil {
			return nil, err
		}
		return pageAfter(c, v.Cut(cut), cluster.ID)
	})
	field(f, "Clustering.term", 0, func(c call, v view) nullable { return present(v.Term(c.String("text"))) })
	fallible(f, "Clustering.search", costRank, func(c call, v view) ([]clusterTerm, error) {
		text, err := c.text(maxPhraseBytes)
		return v.Search(text, c.first()), err
	})

	bindCluster(f)
	bindClusterTerm(f)
	bindExplanation(f)
	bindTree(f)
}

// cut returns the argument, or else the clustering's chosen cut.
func (c call) cut(v view) (int, error) {
	switch cut := c.Int("cut"); {
	case !c.Has("cut"):
		return v.Mined().Cut, nil
	case cut < 1:
		return 0, engine.Errorf(engine.BadInput, "found the cut %d, want a number of clusters from 1", cut)
	default:
		return cut, nil
	}
}

// pageAfter returns the first items after the one whose key is the argument after.
func pageAfter[T any](c call, items []T, key func(T) string) ([]T, error) {
	if !c.Has("after") {
		return firstOf(c, items), nil
	}
	i := slices.IndexFunc(items, func(item T) bool { return key(item) == c.String("after") })
	if i < 0 {
		return nil, engine.Errorf(engine.NotFound, "%.100q is not in this list: start again without `after`", c.String("after"))
	}
	return firstOf(c, items[i+1:]), nil
}

func termText(t clusterTerm) string { return t.Text }

func bindCluster(f fields) {
	plain(f, "Cluster.id", cluster.ID)
	plain(f, "Cluster.clustering", cluster.View)
	plain(f, "Cluster.label", cluster.Label)
	plain(f, "Cluster.renamed", cluster.Renamed)
	plain(f, "Cluster.size", cluster.Size)
	plain(f, "Cluster.cohesion", func(x cluster) float64 { return graph.Rounded(x.Cohesion()) })
	plain(f, "Cluster.height", func(x cluster) float64 { return graph.Rounded(x.Height()) })
	plain(f, "Cluster.inCut", cluster.InCut)
	plain(f, "Cluster.parent", func(x cluster) nullable { return present(x.Parent()) })
	plain(f, "Cluster.children", cluster.Children)
	field(f, "Cluster.suggestedName", 0, func(c call, x cluster) string { return review.PromotedName(c.ix, x) })
	field(f, "Cluster.version", costWalk, func(c call, x cluster) string { return review.ClusterVersion(c.ix, x) })
	field(f, "Cluster.promotion", 0, func(c call, x cluster) decision { return c.ix.Promotion(x.ID()) })
	field(f, "Cluster.concept", 0, func(c call, x cluster) concept { return c.conceptIf(review.PromotedTo(c.ix, x)) })
	fallible(f, "Cluster.members", costWalk, func(c call, x cluster) ([]clusterTerm, error) { return pageAfter(c, x.Members(), termText) })
	fallible(f, "Cluster.newTerms", costWalk, func(c call, x cluster) ([]clusterTerm, error) { return pageAfter(c, x.NewTerms(), termText) })
	field(f, "Cluster.suggestedParent", 5*costWalk, func(c call, x cluster) concept {
		placement, placed := x.Placement()
		return c.conceptIf(placement.Concept, placed)
	})
}

func bindClusterTerm(f fields) {
	plain(f, "ClusterTerm.text", termText)
	plain(f, "ClusterTerm.forms", func(t clusterTerm) []string { return t.Forms })
	plain(f, "ClusterTerm.cValue", func(t clusterTerm) float64 { return graph.Rounded(t.CValue) })
	plain(f, "ClusterTerm.frequency", func(t clusterTerm) int { return t.Frequency })
	plain(f, "ClusterTerm.alone", func(t clusterTerm) int { return t.Alone })
	plain(f, "ClusterTerm.sentences", func(t clusterTerm) []string { return t.Sentences })
	plain(f, "ClusterTerm.moved", clusterTerm.Moved)
	field(f, "ClusterTerm.concept", 0, func(c call, t clusterTerm) concept { return c.conceptIf(t.Concept()) })
	fallible(f, "ClusterTerm.cluster", 0, func(c call, t clusterTerm) (cluster, error) {
		cut, err := c.cut(t.View())
		if err != nil {
			return cluster{}, err
		}
		return t.ClusterAt(cut), nil
	})
}

func bindExplanation(f fields) {
	fallible(f, "Clustering.explain", costWalk, func(c call, v view) (clustering.Explanation, error) {
		explanation, err := v.Explain(c.String("a"), c.String("b"))
		switch {
		case errors.Is(err, clustering.ErrNotFound):
			err = engine.Errorf(engine.NotFound, "%.300v", err)
		case err != nil:
			err = engine.Errorf(engine.BadInput, "%.300v", err)
		}
		return explanation, err
	})
	plain(f, "Explanation.similarity", func(e clustering.Explanation) float64 { return graph.Rounded(e.Similarity) })
	plain(f, "Explanation.reasons", func(e clustering.Explanation) []clustering.Reason { return e.Reasons })
	plain(f, "Explanation.cluster", func(e clustering.Explanation) cluster { return e.Cluster })

	plain(f, "Reason.coefficient", func(r clustering.Reason) string { return r.Coefficient.String() })
	plain(f, "Reason.value", func(r clustering.Reason) float64 { return graph.Rounded(r.Value) })
	plain(f, "Reason.weight", func(r clustering.Reason) float64 { return graph.Rounded(r.Weight) })
	field(f, "Reason.shared", 0, func(c call, r clustering.Reason) []clustering.Shared { return firstOf(c, r.Shared) })
	plain(f, "SharedContext.text", func(s clustering.Shared) string { return s.Text })
	plain(f, "SharedContext.count", func(s clustering.Shared) int { return s.Count })
}

type tree struct {
	clustering.Tree
	view view
}

func bindTree(f fields) {
	field(f, "Clustering.tree", costScan, func(_ call, v view) *tree { return &tree{v.Tree(), v} })
	plain(f, "Tree.terms", func(t *tree) []string { return t.Terms })
	plain(f, "Tree.frequencies", func(t *tree) []int {
		return each(t.view.Mined().Terms, func(term graph.ClusterTerm) int { return term.Frequency })
	})
	plain(f, "Tree.left", func(t *tree) []int { return t.Left })
	plain(f, "Tree.right", func(t *tree) []int { return t.Right })
	plain(f, "Tree.heights", func(t *tree) []float64 { return each(t.Heights, graph.Rounded) })
	plain(f, "Tree.order", func(t *tree) []int { return t.Order })
	plain(f, "Tree.leaf", func(t *tree) []int { return t.Leaf })
	plain(f, "Tree.ids", func(t *tree) []string { return t.IDs })
	plain(f, "Tree.labels", func(t *tree) []string { return t.Labels })
}
