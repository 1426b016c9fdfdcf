// Package similar finds the stored questions closest to one that a patient types.
//
// Four kinds of evidence add up. Words are scored by BM25F (Robertson, Zaragoza
// and Taylor, "Simple BM25 extension to multiple weighted fields", 2004). A
// question's topic scores by how fully the query names it, which BM25 cannot
// see: it would rank "juvenile gout" beside "gout". Shared concepts score by
// their rarity. Lastly, a question that asks the same kind of thing, such as a
// cause or a dose, is raised above the others on its topic.
package similar

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sync"

	"healthlex/graph"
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
}

// Index finds similar questions. It is immutable and safe for concurrent use.
type Index struct {
	words wordlist.List
	// docsOf and namesOf have a list for each word.
	docsOf  wordlist.Lists[posting]
	namesOf wordlist.Lists[uint32]
	// names are those of all topics: each topic's own and its synonyms.
	names []name
	// topicEnds[t] is one past the last doc of topic t. A topic is a run of docs
	// with the same names; docs without any make up topics too.
	topicEnds []uint32
	intents   []intents // of each doc

	tagged wordlist.Lists[uint32] // the docs of each concept
	// retagged marks the docs whose tags are in newlyTagged instead.
	retagged    map[uint32]bool
	newlyTagged map[graph.ConceptNo][]uint32
}

// A posting packs a doc's number over a byte for how much a word weighs in it.
type posting uint32

type name struct {
	topic uint32
	// weight is the total rarity of its words.
	weight  float32
	synonym bool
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

var (
	topicWeight   = 1.0
	coveragePower = 1.5
	synonymFactor = 0.9
	conceptWeight = 0.25
	intentBonus   = 0.15
	generalBonus  = 0.05
)

// halfScore is the evidence that scores one half.
const halfScore = 15

// buffers holds slices that are all zero.
var buffers = sync.Pool{New: func() any { return new([]float32) }}

// Find returns the first questions closest to a text, best first. Concepts are
// those that the text mentions and does not negate.
func (x *Index) Find(text string, concepts []graph.ConceptNo, first int) []Hit {
	if first <= 0 {
		return nil
	}
	buffer := buffers.Get().(*[]float32)
	defer buffers.Put(buffer)
	docs, size := len(x.intents), len(x.intents)+2*len(x.names)
	if len(*buffer) < size {
		*buffer = make([]float32, size)
	}
	defer clear((*buffer)[:size])
	evidence := (*buffer)[:docs]
	q := x.parse(text)
	x.addWords(evidence, q)
	x.addTopics(evidence, q, (*buffer)[docs:size])
	x.addConcepts(evidence, concepts)
	return x.best(evidence, q.intents, first)
}

func (x *Index) rarity(docs int) float32 {
	return float32(math.Log(1 + (float64(len(x.intents)-docs)+0.5)/(float64(docs)+0.5)))
}

func (x *Index) addWords(evidence []float32, q query) {
	for _, w := range q.words {
		postings := x.docsOf.At(w.no)
		weight := w.emphasis() * float32(w.certainty) * x.rarity(len(postings)) / math.MaxUint8
		for _, p := range postings {
			evidence[p>>8] += weight * float32(uint8(p))
		}
	}
}

// addTopics gives each doc the score of its topic's best name. Scratch has two
// zeros for each name.
func (x *Index) addTopics(evidence []float32, q query, scratch []float32) {
	covered, stressed := scratch[:len(x.names)], scratch[len(x.names):]
	var touched []uint32
	for _, w := range q.words {
		weight, emphasis := float32(w.certainty)*x.rarity(len(x.docsOf.At(w.no))), w.emphasis()
		for _, no := range x.namesOf.At(w.no) {
			if covered[no] == 0 {
				touched = append(touched, no)
			}
			covered[no] += weight
			stressed[no] += weight * emphasis
		}
	}
	best := map[uint32]float32{}
	for _, no := range touched {
		n := x.names[no]
		score := float32(topicWeight*math.Pow(float64(covered[no]/n.weight), coveragePower)) * stressed[no]
		if n.synonym {
			score *= float32(synonymFactor)
		}
		best[n.topic] = max(best[n.topic], score)
	}
	for topic, score := range best {
		var from uint32
		if topic > 0 {
			from = x.topicEnds[topic-1]
		}
		for no := from; no < x.topicEnds[topic]; no++ {
			evidence[no] += score
		}
	}
}

func (x *Index) addConcepts(evidence []float32, concepts []graph.ConceptNo) {
	for _, concept := range distinct(concepts) {
		var docs []uint32
		if int(concept) < x.tagged.Len() {
			docs = x.tagged.At(uint32(concept))
		}
		if x.retagged != nil {
			docs = slices.DeleteFunc(slices.Clone(docs), func(no uint32) bool { return x.retagged[no] })
			docs = append(docs, x.newlyTagged[concept]...)
		}
		weight := float32(conceptWeight) * x.rarity(len(docs))
		for _, no := range docs {
			evidence[no] += weight
		}
	}
}

// best returns the docs with most evidence; of equals, the earlier.
func (x *Index) best(evidence []float32, asked intents, first int) []Hit {
	var hits []Hit
	cut := func() {
		slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.No, b.No)) })
		hits = hits[:min(len(hits), first)]
	}
	floor := 0.0
	for no, e := range evidence {
		score := float64(e)
		if x.intents[no]&asked != 0 {
			score *= 1 + intentBonus
		} else if x.intents[no] == 0 {
			score *= 1 + generalBonus
		}
		if score <= floor {
			continue
		}
		if hits = append(hits, Hit{uint32(no), score}); len(hits)/2 > first {
			cut()
			floor = hits[first-1].Score
		}
	}
	cut()
	for i := range hits {
		hits[i].Score /= hits[i].Score + halfScore
	}
	return hits
}
