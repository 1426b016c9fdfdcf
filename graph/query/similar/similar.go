// Package similar finds the stored questions closest to one that a patient types.
//
// Three kinds of evidence add up. Words are scored by BM25F (Robertson, Zaragoza
// and Taylor, "Simple BM25 extension to multiple weighted fields", 2004). A
// question's topic scores by how fully the query names it, which BM25 cannot
// see: it would rank "juvenile gout" beside "gout". Shared concepts score by
// their rarity.
//
// The sum is raised for a question that covers all parts of the query, and for
// one that asks the same kind of thing, such as a cause or a dose. It is lowered
// for one that repeats better questions, so that something else gets a place.
//
// Where there are vectors, the encoder adds the questions that mean the same in
// other words, and its cosine multiplies the evidence of each.
package similar

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/internal/packed"
	"healthlex/internal/persistent"
	"healthlex/internal/wordlist"
)

// Doc is a stored question. Docs are numbered from zero in the order they come.
type Doc struct {
	Subject, Body string
	// Topic is what the source files the question under, or empty.
	Topic         string
	TopicSynonyms []string
}

// Hit is a stored question found for a query.
type Hit struct {
	No uint32
	// Score is in (0, 1), and grows with the evidence that the two ask the same.
	Score float64
	// words is the evidence of words and concepts, and likeness that of the encoder.
	words    float64
	likeness meaning.Likeness
	// wordsOdds and meaningOdds are their factors in Score / (1 - Score).
	wordsOdds, meaningOdds float64
}

// Reasons takes the score apart.
func (h Hit) Reasons() []graph.Reason {
	return graph.Explained(h.Score, "scale", "from odds to a score below 1",
		graph.Reason{Name: "words", Factor: h.wordsOdds, Detail: "the words, topic and concepts that it shares with the text"},
		graph.Reason{Name: "meaning", Factor: h.meaningOdds, Detail: h.likeness.String()},
		graph.Reason{
			Name: "place", Factor: h.Score / (1 - h.Score) / (h.wordsOdds * h.meaningOdds),
			Detail: "more for asking the same kind of thing, and less for repeating a better question's topic",
		},
	)
}

// Index finds similar questions. It is immutable and safe for concurrent use.
type Index struct {
	// words and rarities are those of the docs that New saw, which are so many, with fields of the usual lengths.
	words    wordlist.List
	rarities []float32
	built    int
	usual    [fields]float64
	// laterWords are numbered after words.
	laterWords persistent.Map[string, uint32] `mapped:"-"`
	// docsOf and namesOf have an entry for each word.
	docsOf  packed.Layered[uint32, posting]
	namesOf packed.Layered[uint32, uint32]
	// names are those of all topics: each topic's own and its synonyms.
	names   []name
	topics  []topic
	intents []intents // of each doc
	// copies lists the docs of each text that more than copiesShown have.
	copies packed.Lists[uint32]

	about func(graph.ConceptNo) []uint32 `mapped:"-"`
}

// A posting packs a doc's number over a byte for how much a word weighs in it.
type posting uint32

// A topic is a run of docs with the same names, or one doc that is filed under none.
type topic struct{ from, to uint32 }

type name struct {
	topic uint32
	// weight is the total rarity of its words.
	weight float32
}

// New indexes the first MaxDocs of docs.
func New(docs iter.Seq[Doc]) *Index {
	b := newBuilder()
	for doc := range docs {
		if len(b.intents) == MaxDocs {
			break
		}
		b.add(doc)
	}
	return b.build()
}

// MaxDocs is the most questions that a posting can number.
const MaxDocs = 1 << 24

// Tagged returns the index with a way to list the docs that a concept tags. Without one, none has tags.
func (x *Index) Tagged(about func(graph.ConceptNo) []uint32) *Index {
	next := *x
	next.about = about
	return &next
}

func distinct(concepts []graph.ConceptNo) []graph.ConceptNo {
	return slices.Compact(slices.Sorted(slices.Values(concepts)))
}
