package index

import (
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/expertise"
	"healthlex/graph/query/similar"
)

// QuestionNo numbers the questions of a foundation in order of their ids, and then later ones as they came.
type QuestionNo uint32

// Question is a loaded question.
type Question struct {
	*graph.Question
	No QuestionNo
	// ID is the global id, and hides the source's own.
	ID, Source string
}

const topicField, bodyField = 0, 2

func fieldsOf(q *graph.Question) [3]string { return [...]string{q.Topic, q.Subject, bodyField: q.Body} }

// Tags returns what a question is about, heaviest first.
func (ix *Index) Tags(q QuestionNo) []Tag { return ix.tags.tags.At(q) }

// Mentions counts the questions that affirm a concept, be it among their tags or not.
func (ix *Index) Mentions(no graph.ConceptNo) int { return ix.tags.popularity(no) }

// Totals counts the concepts and the questions.
func (ix *Index) Totals() graph.Totals {
	return graph.Totals{Concepts: ix.vocab.Count(), Questions: ix.total, Tagged: ix.tags.withTags}
}

// QuestionCount counts the questions about a concept, and on request those about narrower ones too.
func (ix *Index) QuestionCount(no graph.ConceptNo, narrower bool) int {
	return len(ix.postings(narrower).At(no))
}

// ScoredQuestion is a question with how well it answers a query.
type ScoredQuestion struct {
	*Question
	Score float64
	// Reasons is nil unless the question was found for a text.
	Reasons func() []graph.Reason
}

// Affirmed returns the concepts that a text mentions and does not negate.
func (ix *Index) Affirmed(text string) []graph.ConceptNo {
	var concepts []graph.ConceptNo
	for _, m := range ix.annotator().Annotate(text, annotate.Options{}) {
		if !m.Negated && !slices.Contains(concepts, m.Concept) {
			concepts = append(concepts, m.Concept)
		}
	}
	return concepts
}

func (p *posts) docs(yield func(similar.Doc) bool) {
	for no := range QuestionNo(p.total) {
		if !yield(p.doc(no)) {
			return
		}
	}
}

// doc is zero past the last question.
func (p *posts) doc(no QuestionNo) similar.Doc {
	if int(no) >= p.total {
		return similar.Doc{}
	}
	q := p.QuestionAt(no)
	return similar.Doc{Subject: q.Subject, Body: q.Body, Topic: q.Topic, TopicSynonyms: q.TopicSynonyms}
}

// revise brings an index of earlier posts up to these, in which some questions are new or changed.
func (p *posts) revise(x *similar.Index, earlier *posts, questions []QuestionNo) *similar.Index {
	revisions := make([]similar.Revision, len(questions))
	for i, no := range questions {
		revisions[i] = similar.Revision{No: uint32(no), Was: earlier.doc(no), Is: p.doc(no)}
	}
	return x.Revised(revisions, p.docs)
}

func (ix *Index) similar() *similar.Index {
	return ix.untagged.get().Tagged(func(no graph.ConceptNo) []uint32 {
		tagged := ix.tags.tagged.At(no)
		docs := make([]uint32, len(tagged))
		for i, q := range tagged {
			docs[i] = uint32(q)
		}
		return docs
	})
}

// followQuestions sets the parts that follow from the posts and their tags.
// Some concepts may have other ancestors than in the index before, and some questions other tags.
func (ix *Index) followQuestions(before *Index, touched posted, rerooted []graph.ConceptNo, moved []QuestionNo) {
	f, p, tags, vocab := ix.foundation, ix.posts, ix.tags, ix.vocab
	ix.listed = before.listed.then(
		func(l *listed) *listed { return l.moved(before.tags, tags, vocab, rerooted, moved) },
		func() *listed { return listAll(tags, vocab) })
	ix.facetsOfAll = sync.OnceValue(ix.allFacets)
	if p == before.posts {
		return
	}
	ix.recentWords = before.recentWords.then(
		func(words *recentWords) *recentWords { return f.withWords(*words, p, touched.questions) },
		func() *recentWords { return f.withWords(recentWords{}, p, p.recentQuestions()) })
	ix.untagged = before.untagged.then(
		func(x *similar.Index) *similar.Index { return p.revise(x, before.posts, touched.questions) },
		func() *similar.Index { return p.revise(f.baseSimilar(), f.basePosts, p.recentQuestions()) })
	ix.activity = before.activity.then(
		func(a *expertise.Activity) *expertise.Activity {
			return a.Updated(p.partsWith(p.usersReached(touched, nil), touched.forums...)...)
		},
		p.indexActivity)
}
