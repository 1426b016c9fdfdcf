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
	"healthlex/internal/wordlist"
)

// Doc is a stored question. Docs are numbered from zero in the order they come.
type Doc struct {
	Subject, Body string
	// Topic is what the source files the question under, or empty.
	Topic         string
	TopicSynonyms []string
	// Concepts are the question's tags.
	Concepts []graph.ConceptNo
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
	words wordlist.List
	// rarities, docsOf and namesOf have an entry for each word.
	rarities []float32
	docsOf   packed.Lists[posting]
	namesOf  packed.Lists[uint32]
	// names are those of all topics: each topic's own and its synonyms.
	names   []name
	topics  []topic
	intents []intents // of each doc
	// copies lists the docs of each text that more than copiesShown have.
	copies packed.Lists[uint32]

	tagged packed.Lists[uint32] // the docs of each concept
	// retagged marks the docs whose tags are in newlyTagged instead.
	retagged    map[uint32]bool
	newlyTagged map[graph.ConceptNo][]uint32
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

// WithConcepts returns the index that New made, but with exactly these tags
// for the given docs. Its cost follows len(tags).
func (x *Index) WithConcepts(tags map[uint32][]graph.ConceptNo) *Index {
	next := *x
	next.retagged, next.newlyTagged = map[uint32]bool{}, map[graph.ConceptNo][]uint32{}
	for no, concepts := range tags {
		if int(no) < len(x.intents) {
			next.retagged[no] = true
			for _, concept := range distinct(concepts) {
				next.newlyTagged[concept] = append(next.newlyTagged[concept], no)
			}
		}
	}
	return &next
}

func distinct(concepts []graph.ConceptNo) []graph.ConceptNo {
	return slices.Compact(slices.Sorted(slices.Values(concepts)))
}
