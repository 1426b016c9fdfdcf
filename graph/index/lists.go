package index

// Questions by concept, for navigation and for decisions.

import (
	"slices"
	"sync"
	"sync/atomic"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// lazyLists holds a tagging's lists once they are made.
type lazyLists struct {
	vocab      *vocabulary.Vocabulary
	making     sync.Mutex
	mentioning atomic.Pointer[postings]
	listed     atomic.Pointer[listed]
}

// listed is the questions by their tags.
type listed struct {
	// lineages has, for each concept that is a tag, the concept and then its ancestors.
	lineages [][]graph.ConceptNo
	tagged   postings
	under    postings // tagged with the concept or a narrower one
}

func made[T any](making *sync.Mutex, held *atomic.Pointer[T], build func() *T) *T {
	if held.Load() == nil {
		making.Lock()
		defer making.Unlock()
		if held.Load() == nil {
			held.Store(build())
		}
	}
	return held.Load()
}

// mentioning lists the questions that mention each concept, negated or not.
func (g *tagging) mentioning() postings {
	return *made(&g.lists.making, &g.lists.mentioning, func() *postings { return new(invert(g, g.appendMentioned)) })
}

func (g *tagging) listed() *listed {
	return made(&g.lists.making, &g.lists.listed, func() *listed {
		l := &listed{}
		for _, tags := range g.tags {
			l.learn(g.lists.vocab, tags)
		}
		l.tagged, l.under = invert(g, g.appendTagged), invert(g, l.lineagesIn(g))
		return l
	})
}

// moved returns the lists of a later tagging, in which some concepts may have other ancestors and some questions other tags.
func (l *listed) moved(from, to *tagging, concepts []graph.ConceptNo, questions []QuestionNo) *listed {
	next := &listed{lineages: slices.Clone(l.lineages)}
	for _, no := range concepts {
		if int(no) < len(next.lineages) {
			next.lineages[no] = nil
		}
	}
	for _, q := range questions {
		next.learn(to.lists.vocab, to.tags[q])
	}
	next.tagged = l.tagged.moved(questions, from.appendTagged, to.appendTagged)
	next.under = l.under.moved(questions, l.lineagesIn(from), next.lineagesIn(to))
	return next
}

func (l *listed) learn(vocab *vocabulary.Vocabulary, tags []Tag) {
	for _, tag := range tags {
		if int(tag.Concept) >= len(l.lineages) {
			l.lineages = append(l.lineages, make([][]graph.ConceptNo, vocab.Len()-len(l.lineages))...)
		}
		if l.lineages[tag.Concept] == nil {
			l.lineages[tag.Concept] = lineageOf(vocab, tag.Concept)
		}
	}
}

func lineageOf(vocab *vocabulary.Vocabulary, no graph.ConceptNo) []graph.ConceptNo {
	return slices.Concat([]graph.ConceptNo{no}, vocab.Ancestors(no))
}

// lineagesIn lists a question under its tags and all their ancestors.
func (l *listed) lineagesIn(g *tagging) listing {
	return func(concepts []graph.ConceptNo, q QuestionNo) []graph.ConceptNo {
		for _, tag := range g.tags[q] {
			concepts = append(concepts, l.lineages[tag.Concept]...)
		}
		return concepts
	}
}
