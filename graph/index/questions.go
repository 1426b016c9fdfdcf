package index

import (
	"cmp"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/similar"
)

// QuestionNo numbers the questions of an index in order of their ids.
type QuestionNo uint32

// Question is a loaded question.
type Question struct {
	*graph.Question
	No QuestionNo
	// ID is the global id, and hides the source's own.
	ID, Source string
}

const topicField, bodyField = 0, 2

func (q *Question) fields() [3]string { return [...]string{q.Topic, q.Subject, bodyField: q.Body} }

// gatherPosts numbers the questions. Each source's are in order of id already.
func (f *foundation) gatherPosts(sources []*graph.Facts) {
	sources = slices.SortedFunc(slices.Values(sources), func(a, b *graph.Facts) int {
		return cmp.Compare(graph.GlobalID(a.Source.Name, ""), graph.GlobalID(b.Source.Name, ""))
	})
	for _, facts := range sources {
		posts := &forum{
			Facts: &graph.Facts{Source: facts.Source, Questions: facts.Questions, Answers: facts.Answers, Users: facts.Users},
			first: QuestionNo(len(f.questions)),
		}
		posts.answersTo, posts.answersBy = sync.OnceValue(posts.indexAnswers), sync.OnceValue(posts.indexWriters)
		f.forums, f.questions = append(f.forums, posts), slices.Grow(f.questions, len(facts.Questions))
		for i := range facts.Questions {
			q, source := &facts.Questions[i], facts.Source.Name
			f.questions = append(f.questions, Question{q, QuestionNo(len(f.questions)), graph.GlobalID(source, q.ID), source})
		}
	}
}

// Questions returns all questions by number. They must not be changed.
func (ix *Index) Questions() []Question { return ix.questions }

// Question finds a question by its global id.
func (f *foundation) Question(id string) (*Question, bool) {
	i, found := f.questionAt(id)
	if !found {
		return nil, false
	}
	return &f.questions[i], true
}

func (f *foundation) questionAt(id string) (int, bool) {
	return slices.BinarySearchFunc(f.questions, id, func(q Question, id string) int { return cmp.Compare(q.ID, id) })
}

// Tags returns what a question is about, heaviest first.
func (ix *Index) Tags(q QuestionNo) []Tag { return ix.tags.tags[q] }

// Mentions counts the questions that affirm a concept, be it among their tags or not.
func (ix *Index) Mentions(no graph.ConceptNo) int { return ix.tags.popularity(no) }

// Totals counts the concepts and the questions.
func (ix *Index) Totals() graph.Totals {
	totals := graph.Totals{Concepts: ix.vocab.Count(), Questions: len(ix.questions)}
	for _, tags := range ix.tags.tags {
		totals.Tagged += min(len(tags), 1)
	}
	return totals
}

// QuestionCount counts the questions about a concept, and on request those about narrower ones too.
func (ix *Index) QuestionCount(no graph.ConceptNo, narrower bool) int {
	return len(ix.tags.postings(narrower)[no])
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

func (f *foundation) indexSimilar() *similar.Index {
	return similar.New(func(yield func(similar.Doc) bool) {
		for _, q := range f.questions {
			doc := similar.Doc{
				Subject: q.Subject, Body: q.Body, Topic: q.Topic, TopicSynonyms: q.TopicSynonyms,
				Concepts: f.baseTags.appendTagged(nil, q.No),
			}
			if !yield(doc) {
				return
			}
		}
	})
}
