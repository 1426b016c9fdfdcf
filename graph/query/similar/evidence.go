package similar

import (
	"math"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
)

// What the other kinds of evidence count for beside that of words.
const (
	topicWeight   = 0.7
	conceptWeight = 0.3
)

// rarity is BM25's inverse frequency of what some of all have.
func rarity(some, all int) float32 {
	return float32(math.Log(1 + (float64(all-some)+0.5)/(float64(some)+0.5)))
}

func (x *Index) addWords(evidence []float32, q query) {
	for _, w := range q.words {
		weight := emphasis(w.interest, w.stress) * float32(w.certainty) * x.rarity(w.no) / math.MaxUint8
		for _, p := range x.docsOf.At(w.no) {
			evidence[p>>8] += weight * float32(uint8(p))
		}
	}
}

// addTopics gives each doc the score of its topic's best name. Scratch has two
// zeros for each name, and is left so.
func (x *Index) addTopics(evidence []float32, q query, scratch []float32) {
	covered, stressed := scratch[:len(x.names)], scratch[len(x.names):]
	var touched []uint32
	for _, w := range q.words {
		weight, stress := float32(w.certainty)*x.rarity(w.no), emphasis(w.interest, w.stress)
		for _, no := range x.namesOf.At(w.no) {
			if covered[no] == 0 {
				touched = append(touched, no)
			}
			covered[no] += weight
			stressed[no] += weight * stress
		}
	}
	best := map[uint32]float32{}
	for _, no := range touched {
		name := x.names[no]
		best[name.topic] = max(best[name.topic], topicWeight*covered[no]/name.weight*stressed[no])
		covered[no], stressed[no] = 0, 0
	}
	for t, score := range best {
		for no := x.topics[t].from; no < x.topics[t].to; no++ {
			evidence[no] += score
		}
	}
}

func (x *Index) addConcepts(evidence []float32, mentions []annotate.Mention) {
	concepts := make([]graph.ConceptNo, len(mentions))
	for i, m := range mentions {
		concepts[i] = m.Concept
	}
	for _, concept := range distinct(concepts) {
		docs := x.docsAbout(concept)
		weight := conceptWeight * rarity(len(docs), len(x.intents))
		for _, no := range docs {
			evidence[no] += weight
		}
	}
}

func (x *Index) docsAbout(concept graph.ConceptNo) []uint32 {
	if x.about == nil {
		return nil
	}
	return x.about(concept)
}
