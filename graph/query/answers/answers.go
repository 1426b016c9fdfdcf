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
	"maps"
	"slices"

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
	// subjectNo finds a subject by its topic's words, or by its one question.
	subjectNo map[string]uint32
	words     *similar.Index
	// built counts the passages that New saw.
	built int
}

type answer struct {
	answerID
	question string
	// asked is its question without the body.
	asked similar.Doc
}

type answerID struct{ source, id string }

type passage struct {
	text            string
	answer, subject uint32
	wording         meaning.Key
	// stock is the share of its wording that many subjects have, and more if it points elsewhere.
	stock float32
	// opens marks an answer's first passage, and replaced those of an answer that has a later version.
	opens, replaced bool
}

// New indexes the first similar.MaxDocs passages of some answers.
func New(docs iter.Seq[Doc]) *Index {
	x := &Index{subjectNo: map[string]uint32{}}
	for doc := range docs {
		x.add(doc)
	}
	x.words, x.built = similar.New(x.docs), len(x.passages)
	x.markStock(0)
	return x
}

// With returns the index with some more answers, each in place of any with its id.
func (x *Index) With(docs []Doc) *Index {
	if len(docs) == 0 {
		return x
	}
	next, latest := new(*x), map[answerID]int{}
	next.answers, next.passages, next.subjects = slices.Clip(x.answers), slices.Clone(x.passages), slices.Clone(x.subjects)
	next.subjectNo = maps.Clone(x.subjectNo)
	for i, doc := range docs {
		latest[answerID{doc.Source, doc.ID}] = i
	}
	var revisions []similar.Revision
	for no, p := range x.passages {
		if _, again := latest[x.answers[p.answer].answerID]; again && !p.replaced {
			revisions, next.passages[no].replaced = append(revisions, similar.Revision{No: uint32(no), Was: x.doc(no)}), true
			s := &next.subjects[p.subject]
			s.passages = slices.DeleteFunc(slices.Clone(s.passages), func(own uint32) bool { return own == uint32(no) })
		}
	}
	for i := range next.subjects {
		next.subjects[i].passages = slices.Clip(next.subjects[i].passages)
	}
	for i, doc := range docs {
		if latest[answerID{doc.Source, doc.ID}] == i {
			next.add(doc)
		}
	}
	for no := len(x.passages); no < len(next.passages); no++ {
		revisions = append(revisions, similar.Revision{No: uint32(no), Is: next.doc(no)})
	}
	next.words = x.words.Revised(revisions, next.docs)
	next.markStock(len(x.passages))
	return next
}

func (x *Index) add(doc Doc) {
	a := answer{answerID: answerID{doc.Source, doc.ID}, question: doc.Question}
	if q := doc.Asked; q != nil {
		a.asked = similar.Doc{Subject: q.Subject, Topic: q.Topic, TopicSynonyms: q.TopicSynonyms}
	}
	opens, on := true, x.subjectOf(doc)
	for text := range meaning.Split(doc.Body) {
		if len(x.passages) == similar.MaxDocs {
			break
		}
		x.subjects[on].passages = append(x.subjects[on].passages, uint32(len(x.passages)))
		x.passages, opens = append(x.passages, passage{
			text: text, wording: meaning.KeyOf(meaning.PassageText(text)), answer: uint32(len(x.answers)), subject: on, opens: opens,
		}), false
	}
	x.answers = append(x.answers, a)
}

func (x *Index) doc(no int) (doc similar.Doc) {
	if p := &x.passages[no]; !p.replaced {
		doc = x.answers[p.answer].asked
		doc.Body = p.text
	}
	return doc
}

func (x *Index) docs(yield func(similar.Doc) bool) {
	for no := range x.passages {
		if !yield(x.doc(no)) {
			return
		}
	}
}

// Respell returns what is best encoded of a question: its start, with slips put right by the passages' words.
func (x *Index) Respell(text string) string { return x.words.Respell(text) }

// Table gives their vectors to the passages that New saw.
func (x *Index) Table(space *meaning.Space) *meaning.Table {
	return space.Table(meaning.Passages, x.built, x.textOf)
}

// Extend adds the later passages to what Table gave, with some vectors that the space may lack.
func (x *Index) Extend(table *meaning.Table, space *meaning.Space, recent []meaning.Pack) *meaning.Table {
	var later []uint32
	for no := x.built; no < len(x.passages); no++ {
		if !x.passages[no].replaced {
			later = append(later, uint32(no))
		}
	}
	return space.Extend(table, meaning.Passages, recent, later, x.textOf)
}

func (x *Index) textOf(no uint32, add func(source, text string)) {
	add(x.answers[x.passages[no].answer].source, meaning.PassageText(x.passages[no].text))
}
