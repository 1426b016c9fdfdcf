// A user's evidence for a concept is the sum, over the questions of others that
// they answered, of
//
//	relevance of the question × worth of the answer × 2^(−age / halfLife)
//
// and their score is evidence / (evidence + halfEvidence), which stays low
// while evidence is thin: one fresh best answer gives 1/3, eight give 0.8.

package expertise

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"healthlex/graph"
)

const (
	// plainWorth is that of an answer which was not chosen; a best one has 1.
	plainWorth   = 0.4
	halfLife     = 730 // days
	halfEvidence = 2
	// minEdge is the least score that makes an edge. One plain answer falls
	// below it after about six years.
	minEdge = 0.02
	// maxTopics bounds a user's edges to the concepts that questions name, and
	// again those to concepts that only inherit.
	maxTopics = 50
)

// worth takes an answer's age in days. One from after the forum's epoch is as good as new.
func worth(age float64, best bool) float64 {
	worth := math.Exp2(-max(age, 0) / halfLife)
	if !best {
		worth *= plainWorth
	}
	return worth
}

func conceptScore(evidence float64) float64 { return round(shrink(evidence, halfEvidence)) }

// relevance is in [0, 1]: 1 for the question's weightiest tag. Of several tags
// under the concept only the strongest counts.
func (x *Index) relevance(question uint32, concept graph.ConceptNo) float64 {
	var strongest, top float64
	for tag, weight := range x.tags.Of(question) {
		top = max(top, weight)
		for _, s := range x.lineage.shares(tag) {
			if s.concept == concept {
				strongest = max(strongest, weight*s.part)
			}
		}
	}
	if strongest == 0 {
		return 0
	}
	return strongest / top
}

// threadsUnder yields each thread under a concept, with its relevance.
func (x *Index) threadsUnder(concept graph.ConceptNo) iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for question := range x.tags.Under(concept) {
			if no, found := x.threads.find(question); found && !yield(no, x.relevance(question, concept)) {
				return
			}
		}
	}
}

func distinct(concepts []graph.ConceptNo) []graph.ConceptNo {
	return slices.Compact(slices.Sorted(slices.Values(concepts)))
}

// ForConcepts ranks users by the mean of their scores for the concepts. For
// one concept that is the score of the EXPERT_IN edge.
func (x *Index) ForConcepts(concepts []graph.ConceptNo, first int) []Expertise {
	concepts = distinct(concepts)
	relevances, sums := map[int32]float64{}, map[int32]float64{}
	for _, concept := range concepts {
		evidence := map[int32]float64{}
		for no, relevance := range x.threadsUnder(concept) {
			relevances[no] += relevance
			for _, h := range x.threads.at(no).helpers {
				evidence[h.user] += relevance * x.users.at(h.user).helps[h.help].worth
			}
		}
		for user, amount := range evidence {
			sums[user] += conceptScore(amount)
		}
	}
	var candidates []ranked
	for user, sum := range sums {
		if score := round(sum / float64(len(concepts))); score > 0 {
			candidates = append(candidates, ranked{user, score})
		}
	}
	var results []Expertise
	for _, r := range x.leaders(candidates, first) {
		results = append(results, x.explain(r, func(h help) float64 { return relevances[h.thread] * h.worth }))
	}
	return results
}

// Topic is a concept that a user has answered about.
type Topic struct {
	Concept graph.ConceptNo
	Score   float64
	// Answers counts their answers on the concept and on narrower ones.
	Answers int
}

// Edge is one EXPERT_IN relationship. User is a global id.
type Edge struct {
	User string
	Topic
}

// Topics returns up to 50 concepts named by the questions that a user
// answered, strongest first. The id is global.
func (x *Index) Topics(id string) []Topic {
	no, found := x.users.find(id)
	if !found {
		return nil
	}
	named, _ := x.topics(x.users.at(no))
	return named
}

// Edges yields, user by user, their Topics and then up to 50 broader concepts.
func (x *Index) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for i := range x.users.len() {
			named, broader := x.topics(x.users.at(i))
			for _, topic := range slices.Concat(named, broader) {
				if !yield(Edge{x.users.at(i).id, topic}) {
					return
				}
			}
		}
	}
}

// tally is a user's evidence for one concept.
type tally struct {
	evidence float64
	answers  int
	named    bool
}

func (x *Index) topics(u *user) (named, broader []Topic) {
	for concept, t := range x.tallies(u) {
		switch topic := (Topic{concept, conceptScore(t.evidence), t.answers}); {
		case topic.Score < minEdge:
		case t.named:
			named = append(named, topic)
		default:
			broader = append(broader, topic)
		}
	}
	return x.strongest(named), x.strongest(broader)
}

// tallies does for all concepts at once what relevance does for one.
func (x *Index) tallies(u *user) map[graph.ConceptNo]tally {
	tallies, weights := map[graph.ConceptNo]tally{}, map[graph.ConceptNo]float64{}
	for _, h := range u.helps {
		if h.thread == noThread {
			continue
		}
		clear(weights)
		top, worth := 0.0, h.worth
		for tag, weight := range x.tags.Of(x.threads.at(h.thread).number) {
			top = max(top, weight)
			t := tallies[tag]
			tallies[tag] = tally{t.evidence, t.answers, true}
			for _, s := range x.lineage.shares(tag) {
				weights[s.concept] = max(weights[s.concept], weight*s.part)
			}
		}
		for concept, weight := range weights {
			t := tallies[concept]
			tallies[concept] = tally{t.evidence + weight/top*worth, t.answers + 1, t.named}
		}
	}
	return tallies
}

// strongest breaks ties by id, since a load can renumber concepts that it leaves alone.
func (x *Index) strongest(topics []Topic) []Topic {
	slices.SortFunc(topics, func(a, b Topic) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Compare(x.tags.ID(a.Concept), x.tags.ID(b.Concept))
	})
	return topics[:min(len(topics), maxTopics)]
}
