package store

// How an index is drawn as nodes and edges.

import (
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// picture is the part of an index's drawing that a change can affect.
type picture struct {
	ix *index.Index
	*extent
	reach
	// posts are the sources whose questions, answers and friendships are drawn.
	posts []*graph.Facts
	// termList is the Term nodes in the order of their concepts, and termAt is the place of each.
	termList []usedTerm
	termAt   map[term]int
	// bundled are the concepts that went with all their codes and terms, and have only their links left to draw.
	bundled map[graph.ConceptNo]bool
}

func (c *Change) drawBefore(e *extent) *picture {
	p := &picture{ix: c.Before, extent: e, reach: e.before}
	for _, source := range c.Sources {
		if source.Before != nil {
			p.posts = append(p.posts, source.Before)
		}
	}
	p.listTerms()
	return p
}

// drawAfter also draws the posts of some sources that do not change.
func (c *Change) drawAfter(e *extent, unchanged []*graph.Facts) *picture {
	p := &picture{ix: c.After, extent: e, reach: e.after, posts: unchanged}
	for _, source := range c.Sources {
		if source.After != nil {
			p.posts = append(p.posts, source.After)
		}
	}
	p.listTerms()
	return p
}

// layer is one half of a picture. Edges are written once their nodes are there.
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
func (p *picture) each(emit func(fact)) {
	p.draw(nodes, emit)
	p.draw(edges, emit)
}

func (p *picture) draw(l layer, emit func(fact)) {
	if l == nodes {
		for c := range p.conceptsInReach {
			conceptNodes(p.ix, c, emit)
		}
		for _, t := range p.termList {
			if !t.bundled {
				emit(t.fact())
			}
		}
		p.userNodes(emit)
	} else {
		for c := range p.conceptsInReach {
			namingEdges(c, emit)
		}
		for _, no := range p.concepts {
			linkEdges(p.ix.Vocabulary(), no, emit)
		}
		for _, no := range p.questions {
			tagEdges(p.ix, no, emit)
		}
		p.candidateEdges(emit)
		p.expertiseEdges(emit)
	}
	p.drawClusters(l, emit)
	for _, facts := range p.posts {
		drawPosts(facts, l, emit)
	}
}

func (p *picture) conceptsInReach(yield func(*graph.Concept) bool) {
	for _, no := range p.concepts {
		if vocab := p.ix.Vocabulary(); !p.bundled[no] && vocab.Has(no) && !yield(vocab.Concept(no)) {
			return
		}
	}
}

func conceptFact(ix *index.Index, c *graph.Concept) fact {
	return conceptNode.fact([]string{c.ID}, orNull(c.CUI), listOrNull(c.CUIs), c.Name, orNull(c.LayName),
		orNull(c.Definition), listOrNull(c.SemanticTypes), orNull(int64(ix.Mentions(c.No))))
}

func codeFact(code graph.Code) fact {
	return codeNode.fact([]string{code.ID, code.Source}, code.Label, append([]string{}, code.CUIs...), listOrNull(code.Aliases))
}

func denotesFact(code graph.Code, c *graph.Concept) fact {
	return denotes.fact([]string{code.ID, code.Source, c.ID})
}

func synonymFact(a graph.Assertion, c *graph.Concept) fact {
	return synonymOf.fact([]string{a.Text, a.Lang, c.ID, a.Source, a.Code, a.Register.String(), a.Scope.String()},
		a.Preferred, orNull(a.Abbreviation), orNull(a.Hidden))
}

func conceptNodes(ix *index.Index, c *graph.Concept, emit func(fact)) {
	emit(conceptFact(ix, c))
	for _, code := range c.Codes {
		emit(codeFact(code))
	}
}

func namingEdges(c *graph.Concept, emit func(fact)) {
	for _, a := range c.Synonyms {
		emit(synonymFact(a, c))
	}
	for _, code := range c.Codes {
		emit(denotesFact(code, c))
	}
}

func linkEdges(vocab *vocabulary.Vocabulary, no graph.ConceptNo, emit func(fact)) {
	id := vocab.ID(no)
	for _, e := range vocab.ParentEdges(no) {
		emit(isA.fact([]string{id, vocab.ID(e.To), e.Source}))
	}
	for _, e := range vocab.MapsTo(no) {
		emit(mapsTo.fact([]string{id, vocab.ID(e.To), e.Source}))
	}
}

func tagEdges(ix *index.Index, q index.QuestionNo, emit func(fact)) {
	for _, tag := range ix.Tags(q) {
		emit(about.fact([]string{ix.Questions()[q].ID, ix.Vocabulary().ID(tag.Concept)}, graph.Rounded(float64(tag.Weight))))
	}
}

func (p *picture) candidatesInReach(yield func(index.Candidate) bool) {
	for c := range p.ix.Candidates() {
		if (p.candidates == nil || p.candidates[c.ID]) && !yield(c) {
			return
		}
	}
}

func (p *picture) clusterings() []*clustering.View {
	if !p.clusters {
		return nil
	}
	return p.ix.Clusterings()
}

func (p *picture) candidateEdges(emit func(fact)) {
	for c := range p.candidatesInReach {
		evidence := make([]string, len(c.Evidence))
		for i, e := range c.Evidence {
			evidence[i] = e.Text
		}
		values := []any{c.Method, string(c.Kind), c.Register.String(), graph.Rounded(c.Score), orNull(strings.Join(evidence, "\n")), string(c.Status)}
		if c.HasConcept {
			emit(candidateFor.fact([]string{c.Term, c.Lang, p.ix.Vocabulary().ID(c.Concept), c.ID}, values...))
		} else {
			emit(pairedWith.fact([]string{c.Term, c.Lang, c.PairedWith, c.Lang, c.ID}, values...))
		}
	}
}

func (p *picture) drawClusters(l layer, emit func(fact)) {
	for _, view := range p.clusterings() {
		mined := view.Mined()
		if l == nodes {
			emit(clusteringNode.fact([]string{mined.Name}, mined.Lang, mined.Linkage))
		}
		for _, cluster := range view.Clusters() {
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

func (p *picture) userNodes(emit func(fact)) {
	if !p.users {
		return
	}
	for u := range p.ix.Users() {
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

func (p *picture) expertiseEdges(emit func(fact)) {
	if !p.expertise {
		return
	}
	for e := range p.ix.Expertise().Edges() {
		emit(expertIn.fact([]string{e.User, p.ix.Vocabulary().ID(e.Concept)}, graph.Rounded(e.Score)))
	}
}

func drawPosts(facts *graph.Facts, l layer, emit func(fact)) {
	source := facts.Source.Name
	link := func(s *shape, from, to string) {
		if l == edges && from != "" && to != "" {
			emit(s.fact([]string{graph.GlobalID(source, from), graph.GlobalID(source, to)}))
		}
	}
	for _, q := range facts.Questions {
		if l == nodes {
			emit(questionNode.fact([]string{graph.GlobalID(source, q.ID)}, source, q.Subject, q.Body, orNull(q.Topic), timeOrNull(q.Date)))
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
