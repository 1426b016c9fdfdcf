package index

import (
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/clustering"
)

// mined is the miners' results, with the parts that no decision changes.
type mined struct {
	graph.Mined
	ranked func() *rankedCandidates
}

func (f *foundation) newMined(m graph.Mined) *mined {
	return &mined{Mined: m, ranked: sync.OnceValue(func() *rankedCandidates { return rank(m.Runs, f.merges(), f.baseVocab) })}
}

// deriveMined sets the parts that follow from both the mining and the decisions.
func (ix *Index) deriveMined() {
	ix.candidates = sync.OnceValue(ix.listCandidates)
	ix.lesson = sync.OnceValue(func() lesson { return learn(ix.log) })
	ix.queue = sync.OnceValue(func() []Candidate { return ix.queued(ix.lesson()) })
	ix.clusterings = sync.OnceValue(ix.viewClusterings)
}

func (ix *Index) viewClusterings() []*clustering.View {
	var edits []graph.ClusterEdit
	for _, d := range graph.Standing(ix.log) {
		if d.ClusterEdit != nil {
			edits = append(edits, *d.ClusterEdit)
		}
	}
	vocab := clustering.VocabularyOf(ix.vocab)
	vocab.Uncurated = new(clustering.VocabularyOf(ix.baseVocab))
	views := make([]*clustering.View, len(ix.mined.Clusterings))
	for i, c := range ix.mined.Clusterings {
		views[i] = clustering.New(c, edits, vocab)
	}
	return views
}

// Clusterings returns the clusterings by name, with the curators' edits.
func (ix *Index) Clusterings() []*clustering.View { return ix.clusterings() }

// Clustering finds a clustering by name.
func (ix *Index) Clustering(name string) (*clustering.View, bool) {
	views := ix.clusterings()
	i := slices.IndexFunc(views, func(v *clustering.View) bool { return v.Name() == name })
	if i < 0 {
		return nil, false
	}
	return views[i], true
}

// Cluster finds any cluster of any clustering by id.
func (ix *Index) Cluster(id string) (clustering.Cluster, bool) {
	view, found := ix.Clustering(clustering.NameOf(id))
	if !found {
		return clustering.Cluster{}, false
	}
	return view.Cluster(id)
}
