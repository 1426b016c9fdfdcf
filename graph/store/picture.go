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
}

func (c *Change) drawBefore(e *extent) drawing {
	p := &picture{ix: c.Before, extent: e, reach: e.before}
	for _, source := range c.Sources {
		if source.Before != nil {
			p.posts = append(p.posts, source.Before)
		}
	}
	return p.drawing()
}

// drawAfter also draws the posts of some sources that do not change.
func (c *Change) drawAfter(e *extent, unchanged []*graph.Facts) drawing {
	p := &picture{ix: c.After, extent: e, reach: e.after, posts: unchanged}
	for _, source := range c.Sources {
		if source.After != nil {
			p.posts = append(p.posts, source.After)
		}
	}
	return p.drawing()
}

func (p *picture) drawing() drawing {
	terms, vocab := p.listTerms(), p.ix.Vocabulary()
	return func(l layer, emit func(fact)) {
		for _, no := range p.concepts {
			switch {
			case !vocab.Has(no):
			case l == nodes:
				conceptNodes(vocab.Concept(no), emit)
			default:
				conceptEdges(vocab, vocab.Concept(no), emit)
			}
		}
		if l == nodes {
			for _, t := range terms {
				emit(termNodes[t.use].fact([]string{t.text, t.lang}, graph.Key(t.text)))
			}
			p.userNodes(emit)
		} else {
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
}

func conceptNodes(c *graph.Concept, emit func(fact)) {
	emit(conceptNode.fact([]string{c.ID}, orNull(c.CUI), listOrNull(c.CUIs), c.Name, orNull(c.LayName),
		orNull(c.Definition), listOrNull(c.SemanticTypes)))
	for _, code := range c.Codes {
		emit(codeNode.fact([]string{code.ID, code.Source}, code.Label, append([]string{}, code.CUIs...), listOrNull(code.Aliases)))
	}
}

func conceptEdges(vocab *vocabulary.Vocabulary, c *graph.Concept, emit func(fact)) {
	for _, a := range c.Synonyms {
		emit(synonymOf.fact([]string{a.Text, a.Lang, c.ID, a.Source, a.Code, a.Register.String(), a.Scope.String()},
			a.Preferred, orNull(a.Abbreviation), orNull(a.Hidden)))
	}
	for _, code := range c.Codes {
		emit(denotes.fact([]string{code.ID, code.Source, c.ID}))
	}
	for _, e := range vocab.ParentEdges(c.No) {
		emit(isA.fact([]string{c.ID, vocab.ID(e.To), e.Source}))
	}
	for _, e := range vocab.MapsTo(c.No) {
		emit(mapsTo.fact([]string{c.ID, vocab.ID(e.To), e.Source}))
	}
}

func tagEdges(ix *index.Index, q index.QuestionNo, emit func(fact)) {
	for _, tag := range ix.Tags(q) {
		emit(about.fact([]string{ix.Questions()[q].ID, ix.Vocabulary().ID(tag.Concept)}, rounded(float64(tag.Weight))))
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
		values := []any{c.Method, string(c.Kind), c.Register.String(), rounded(c.Score), orNull(strings.Join(evidence, "\n")), string(c.Status)}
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
				emit(clusterNode.fact([]string{cluster.ID()}, cluster.Label(), int64(cluster.Size()), rounded(cluster.Cohesion())))
				continue
			}
			emit(inClustering.fact([]string{cluster.ID(), mined.Name}))
			for _, term := range cluster.Members() {
				emit(inCluster.fact([]string{term.Text, mined.Lang, cluster.ID()}, rounded(term.CValue), int64(term.Frequency)))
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
			score = rounded(u.Score)
		}
		emit(userNode.fact([]string{u.ID}, u.Source, timeOrNull(u.Joined), role, score))
	}
}

func (p *picture) expertiseEdges(emit func(fact)) {
	if !p.expertise {
		return
	}
	for e := range p.ix.Expertise().Edges() {
		emit(expertIn.fact([]string{e.User, p.ix.Vocabulary().ID(e.Concept)}, rounded(e.Score)))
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
