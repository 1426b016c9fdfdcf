package projection

import (
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/index"
	"healthlex/graph/query/expertise"
	"healthlex/internal/bolt"
)

// view is the part of a projection that a change can affect.
type view struct {
	ix *index.Index
	*extent
	reach
	// posts are the sources whose questions, answers and friendships are projected.
	posts []*graph.Facts
	// termList is the Term nodes in the order of their concepts, and termAt is the place of each.
	termList []usedTerm
	termAt   map[term]int
	// bundled are the concepts that went with all their codes and terms, and have only their links left.
	bundled map[graph.ConceptNo]bool
	// topics are those of the users in reach, once they are needed.
	topics *expertise.Index
}

func newView(g Graph, e *extent, r reach) *view {
	v := &view{ix: g.Index, extent: e, reach: r, posts: g.Posts}
	v.listTerms()
	return v
}

// layer is one half of a projection. Edges are written once their nodes are there.
type layer int

const (
	nodes layer = iota
	edges
)

func (s *shape) layer() layer {
	if s.kind == nil {
		return edges
	}
	return nodes
}

// each yields all nodes and edges. It may yield one twice; the first counts.
func (v *view) each(emit func(fact)) {
	v.layer(nodes, emit)
	v.layer(edges, emit)
}

func (v *view) layer(l layer, emit func(fact)) {
	if l == nodes {
		for c := range v.conceptsInReach {
			conceptNodes(v.ix, c, emit)
		}
		for _, t := range v.termList {
			if !t.bundled {
				emit(t.fact())
			}
		}
		v.userNodes(emit)
	} else {
		for c := range v.conceptsInReach {
			namingEdges(v.ix, c, emit)
		}
		for _, no := range v.concepts {
			linkEdges(v.ix.Vocabulary(), no, emit)
		}
		for _, no := range v.questions {
			tagEdges(v.ix, no, emit)
		}
		v.candidateEdges(emit)
		v.expertiseEdges(emit)
	}
	v.clusterFacts(l, emit)
	for _, facts := range v.posts {
		postFacts(facts, l, emit)
	}
}

func (v *view) conceptsInReach(yield func(*graph.Concept) bool) {
	for _, no := range v.concepts {
		if vocab := v.ix.Vocabulary(); !v.bundled[no] && vocab.Has(no) && !yield(vocab.Concept(no)) {
			return
		}
	}
}

func (v *view) candidatesInReach(yield func(index.Candidate) bool) {
	if v.delta == nil {
		v.ix.Candidates()(yield)
		return
	}
	for _, id := range v.delta.Candidates {
		if c, stands := v.ix.MinedCandidate(id); stands && !yield(c) {
			return
		}
	}
}

func (v *view) usersInReach(yield func(index.User) bool) {
	if v.delta == nil {
		v.ix.Users()(yield)
		return
	}
	for _, id := range v.delta.Users {
		if u, found := v.ix.User(id); found && !yield(u) {
			return
		}
	}
}

func (v *view) clusterings() []*clustering.View {
	if v.delta != nil && !v.delta.Clusters {
		return nil
	}
	return v.ix.Clusterings()
}

func (v *view) candidateEdges(emit func(fact)) {
	for c := range v.candidatesInReach {
		evidence := make([]string, len(c.Evidence))
		for i, e := range c.Evidence {
			evidence[i] = e.Text
		}
		values := []any{c.Method, string(c.Kind), c.Register.String(), graph.Rounded(c.Score), bolt.OrNull(strings.Join(evidence, "\n")), string(c.Status)}
		if c.HasConcept {
			emit(candidateFor.fact([]string{c.Term, c.Lang, v.ix.Vocabulary().ID(c.Concept), c.ID}, values...))
		} else {
			emit(pairedWith.fact([]string{c.Term, c.Lang, c.PairedWith, c.Lang, c.ID}, values...))
		}
	}
}

func (v *view) clusterFacts(l layer, emit func(fact)) {
	for _, c := range v.clusterings() {
		mined := c.Mined()
		if l == nodes {
			emit(clusteringNode.fact([]string{mined.Name}, mined.Lang, mined.Linkage))
		}
		for _, cluster := range c.Clusters() {
			if l == nodes {
				emit(clusterNode.fact([]string{cluster.ID()}, cluster.Label(), int64(cluster.Size()), graph.Rounded(cluster.Cohesion())))
				continue
			}
			emit(inClustering.fact([]string{cluster.ID(), mined.Name}))
			for _, term := range cluster.Members() {
				emit(inCluster.fact([]string{term.Text, mined.Lang, cluster.ID()}, graph.Rounded(term.CValue), int64(term.Frequency)))
			}
		}
	}
}

func (v *view) userNodes(emit func(fact)) {
	for u := range v.usersInReach {
		var role, score any
		if u.Role != graph.UnknownRole {
			role = u.Role.String()
		}
		if u.Scored {
			score = graph.Rounded(u.Score)
		}
		emit(userNode.fact([]string{u.ID}, u.Source, timeOrNull(u.Joined), role, score))
	}
}

func (v *view) expertiseEdges(emit func(fact)) {
	if v.topics == nil && v.delta == nil {
		v.topics = v.ix.Expertise()
	} else if v.topics == nil {
		v.topics = v.ix.ExpertiseOf(v.delta.Users)
	}
	for e := range v.topics.Edges() {
		emit(expertIn.fact([]string{e.User, v.ix.Vocabulary().ID(e.Concept)}, graph.Rounded(e.Score)))
	}
}

func postFacts(facts *graph.Facts, l layer, emit func(fact)) {
	source := facts.Source.Name
	link := func(s *shape, from, to string) {
		if l == edges && from != "" && to != "" {
			emit(s.fact([]string{graph.GlobalID(source, from), graph.GlobalID(source, to)}))
		}
	}
	for _, q := range facts.Questions {
		if l == nodes {
			emit(questionNode.fact([]string{graph.GlobalID(source, q.ID)}, source, q.Subject, q.Body, bolt.OrNull(q.Topic), timeOrNull(q.Date)))
		}
		link(asked, q.User, q.ID)
	}
	for _, a := range facts.Answers {
		if l == nodes {
			emit(answerNode.fact([]string{graph.GlobalID(source, a.ID)}, source, a.Body, timeOrNull(a.Date), a.Best))
		}
		link(answers, a.ID, a.Question)
		link(wrote, a.User, a.ID)
	}
	for _, f := range facts.Friendships {
		link(friendOf, f.A, f.B)
	}
}
