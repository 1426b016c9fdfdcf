package similar

import (
	"math"
	"slices"
	"sync"

	"healthlex/graph/query/annotate"
)

// Weights is what the words and concepts of one text say for each doc.
type Weights struct {
	x                *Index
	query            query
	evidence, shares []float32
}

// buffers holds slices that are all zero.
var buffers = sync.Pool{New: func() any { return new([]float32) }}

// Weigh passes use the weights for a text, which last until it returns. Mentions
// are those of the text; the negated ones are ignored.
func (x *Index) Weigh(text string, mentions []annotate.Mention, use func(Weights)) {
	buffer := buffers.Get().(*[]float32)
	defer buffers.Put(buffer)
	docs := len(x.intents)
	size := docs + 2*max(docs, len(x.names))
	if len(*buffer) < size {
		*buffer = make([]float32, size)
	}
	evidence, scratch := (*buffer)[:docs], (*buffer)[docs:size]
	defer clear((*buffer)[:2*docs])
	mentions = slices.DeleteFunc(slices.Clone(mentions), func(m annotate.Mention) bool { return m.Negated })
	q := x.parse(text, mentions)
	x.addWords(evidence, q)
	x.addTopics(evidence, q, scratch)
	x.addConcepts(evidence, mentions)
	x.raiseCovering(evidence, q, scratch)
	x.lowerCopies(evidence)
	use(Weights{x, q, evidence, scratch[:docs]})
}

// Evidence is zero for a doc that shares nothing with the text, and has no upper bound.
func (w Weights) Evidence(no uint32) float64 { return float64(w.evidence[no]) }

// Share is how much of the text a doc covers, from 0 to 1. For a text of many words it is 0.
func (w Weights) Share(no uint32) float64 { return float64(w.shares[no]) * w.query.known }

// Present is like Share, but a word counts in full however long the doc is.
func (w Weights) Present(no uint32) float64 {
	var present, total float32
	for _, p := range w.query.parts {
		if total += p.weight; w.hasAny(no, p.forms) || w.x.intents[no]&p.cues != 0 {
			present += p.weight
		}
	}
	if present == 0 {
		return 0
	}
	return float64(present/total) * w.query.known
}

// fullTelling is the weight of a word that is fairly rare both among all docs and among those compared.
const fullTelling = 8

// Telling gives each of some docs a value from 0 to 1 for the text's words that it has and most of the others lack.
func (w Weights) Telling(docs []uint32) []float64 {
	telling, most := make([]float64, len(docs)), float64(fullTelling)
	var having []int
	for _, word := range w.query.words {
		having = having[:0]
		for i, no := range docs {
			if w.hasAny(no, []form{{no: word.no}}) {
				having = append(having, i)
			}
		}
		for _, i := range having {
			telling[i] += word.interest * word.certainty * float64(w.x.rarity(word.no)) * math.Log(float64(len(docs))/float64(len(having)))
			most = max(most, telling[i])
		}
	}
	for i := range telling {
		telling[i] /= most
	}
	return telling
}

func (w Weights) hasAny(no uint32, forms []form) bool {
	return slices.ContainsFunc(forms, func(f form) bool {
		_, found := slices.BinarySearchFunc(w.x.docsOf.At(f.no), no, func(p posting, no uint32) int { return int(p>>8) - int(no) })
		return found
	})
}

// Best returns the first docs by their evidence.
func (w Weights) Best(first int) []uint32 {
	var docs []uint32
	for _, hit := range w.x.best(w.evidence, w.query.intents, first) {
		docs = append(docs, hit.No)
	}
	return docs
}
