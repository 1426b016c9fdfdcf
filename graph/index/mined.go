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
	places func() *candidatePlaces
	// clustered has the text and language of every clustering's terms.
	clustered func() map[[2]string]bool
}

func (ix *Index) newMined(results graph.Mined) *mined {
	f, vocab := ix.foundation, ix.sourced
	m := &mined{Mined: results}
	m.ranked = sync.OnceValue(func() *rankedCandidates {
		return rank(m.Runs, slices.Concat(f.merges(), mergeCandidates(vocab, vocab.AttachedDoubts(), f.baseTags.popularity)), vocab)
	})
	m.places = sync.OnceValue(func() *candidatePlaces { return placesOf(m.ranked().list, vocab) })
	m.clustered = sync.OnceValue(func() map[[2]string]bool {
		clustered := map[[2]string]bool{}
		for _, c := range m.Clusterings {
			for _, term := range c.Terms {
				clustered[[2]string{term.Text, c.Lang}] = true
			}
		}
		return clustered
	})
	return m
}

// IsMined reports whether a clustering or a candidate has a term, spelt exactly so, otherwise than as the name of a concept.
func (ix *Index) IsMined(text, lang string) bool {
	return ix.mined.clustered()[[2]string{text, lang}] || slices.ContainsFunc(ix.candidates().withKey(graph.Key(text)), func(id string) bool {
		c, stands := ix.MinedCandidate(id)
		return stands && c.Lang == lang && (c.Term == text || !c.HasConcept && c.PairedWith == text)
	})
}

// MinedCandidate returns the one that Candidates yields with an id.
func (ix *Index) MinedCandidate(id string) (Candidate, bool) {
	c, found := ix.candidates().find(id)
	return c, found && c.ID == id
}

// deriveMined sets the parts that follow from both the mining and the decisions.
func (ix *Index) deriveMined() {
	ix.candidates = sync.OnceValue(ix.listCandidates)
	ix.lesson = sync.OnceValue(func() lesson { return learn(ix.ledger) })
	ix.queue = sync.OnceValue(func() []Candidate { return ix.queued(ix.lesson()) })
	ix.clusterings = sync.OnceValue(ix.viewClusterings)
}

func (ix *Index) viewClusterings() []*clustering.View {
	var edits []graph.ClusterEdit
	for _, seq := range ix.clusterEdits {
		if ix.stands(seq) {
			edits = append(edits, *ix.Decision(seq).ClusterEdit)
		}
	}
	vocab := clustering.VocabularyOf(ix.vocab)
	vocab.Uncurated = new(clustering.VocabularyOf(ix.sourced))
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
