// Package answers finds the passages of stored answers that speak to a question. Nothing is generated.
//
// A passage is read with the question that it answers, since "cough is a common
// side effect" does not say of what. Its words are weighed as package similar
// weighs a question's, with the passage in place of the body.
//
// The passages that fit the whole text say what its subject is. Those of that
// subject are then weighed by the clauses that ask, and chosen so that few say the same.
package answers

import (
	"iter"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/graph/query/similar"
)

// Doc is a stored answer.
type Doc struct {
	// Answer has its Body, and the source's own ids.
	graph.Answer
	Source string
	// Asked is its question, or nil where the source lacks that.
	Asked *graph.Question
}

// Index holds the passages of answers. It is immutable and safe for concurrent use.
type Index struct {
	answers  []answer
	passages []passage
	subjects []subject
	words    *similar.Index
}

type answer struct{ source, id, question string }

type passage struct {
	text            string
	answer, subject uint32
	wording         meaning.Key
	// stock is the share of its wording that many subjects have, and more if it points elsewhere.
	stock float32
	// opens marks an answer's first passage.
	opens bool
}

// New indexes the first similar.MaxDocs passages of some answers.
func New(docs iter.Seq[Doc]) *Index {
	x, subjects := &Index{}, map[string]uint32{}
	x.words = similar.New(func(yield func(similar.Doc) bool) {
		for doc := range docs {
			var entry similar.Doc
			if q := doc.Asked; q != nil {
				entry = similar.Doc{Subject: q.Subject, Topic: q.Topic, TopicSynonyms: q.TopicSynonyms}
			}
			x.answers = append(x.answers, answer{doc.Source, doc.ID, doc.Question})
			opens, on := true, x.subjectOf(doc, subjects)
			for entry.Body = range meaning.Split(doc.Body) {
				if !yield(entry) {
					return
				}
				x.subjects[on].passages = append(x.subjects[on].passages, uint32(len(x.passages)))
				x.passages, opens = append(x.passages, passage{
					text: entry.Body, wording: meaning.KeyOf(meaning.PassageText(entry.Body)),
					answer: uint32(len(x.answers) - 1), subject: on, opens: opens,
				}), false
			}
		}
	})
	x.markStock()
	return x
}

// Respell returns what is best encoded of a question: its start, with slips put right by the passages' words.
func (x *Index) Respell(text string) string { return x.words.Respell(text) }

// Table gives the passages their vectors.
func (x *Index) Table(space *meaning.Space) *meaning.Table {
	return space.Table(meaning.Passages, len(x.passages), func(no uint32, add func(source, text string)) {
		add(x.answers[x.passages[no].answer].source, meaning.PassageText(x.passages[no].text))
	})
}
