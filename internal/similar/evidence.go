package similar

import (
	"math"
	"slices"

	"healthlex/graph"
)

// What the other kinds of evidence count for beside that of words.
const (
	topicWeight   = 0.7
	synonymFactor = 0.8 // for a topic named by a synonym
	conceptWeight = 0.15
)

func (x *Index) rarity(docs int) float32 {
	return float32(math.Log(1 + (float64(len(x.intents)-docs)+0.5)/(float64(docs)+0.5)))
}

func (x *Index) rarityOf(word uint32) float32 { return x.rarity(len(x.docsOf.At(word))) }

func (x *Index) addWords(evidence []float32, q query) {
	for _, w := range q.words {
		weight := w.emphasis() * float32(w.certainty) * x.rarityOf(w.no) / math.MaxUint8
		for _, p := range x.docsOf.At(w.no) {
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
		weight, emphasis := float32(w.certainty)*x.rarityOf(w.no), w.emphasis()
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
		name := x.names[no]
		score := topicWeight * covered[no] / name.weight * stressed[no]
		if name.synonym {
			score *= synonymFactor
		}
		best[name.topic] = max(best[name.topic], score)
	}
	for t, score := range best {
		for no := x.topics[t].from; no < x.topics[t].to; no++ {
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
		weight := conceptWeight * x.rarity(len(docs))
		for _, no := range docs {
			evidence[no] += weight
		}
	}
}
