package expertise

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"healthlex/graph"
)

// Tags is how an Index reads the concepts of questions. Its functions must be
// safe for concurrent use and give the same answers on each call.
type Tags struct {
	// Of yields the concepts that a question is about, each with a positive
	// weight. Only a weight's ratio to the question's highest one matters.
	Of func(question uint32) iter.Seq2[graph.ConceptNo, float64]
	// Under yields, once each, the questions about a concept or a narrower one.
	Under func(graph.ConceptNo) iter.Seq[uint32]
	// Ancestors returns all the broader concepts, once each.
	Ancestors func(graph.ConceptNo) []graph.ConceptNo
	ID        func(graph.ConceptNo) string
}

// Index answers questions about expertise.
type Index struct {
	*Activity
	tags    Tags
	lineage *lineage
}

// With joins the activity to tags, in constant time. The zero Tags serves a
// caller that never names a concept and asks for no topics or edges.
func (a *Activity) With(tags Tags) *Index { return &Index{a, tags, newLineage(tags.Ancestors)} }

// maxEvidence is how many answers are shown for one score.
const maxEvidence = 5

// Expertise is a user's place in a ranking.
type Expertise struct {
	// User is a global id.
	User string
	// Score is in (0, 1]. Those of ForText and ForConcepts are not comparable.
	Score float64
	// Matches counts the user's answers to questions on the subject.
	Matches int
	// Answers are up to five that add most to the score, weightiest first.
	Answers []Evidence
	// Subject and Readiness are what the score grows with. Readiness is zero for ForConcepts.
	Subject, Readiness float64
}

// Reasons takes the score apart.
func (e Expertise) Reasons() []graph.Reason {
	reasons := []graph.Reason{{Name: "subject", Factor: e.Subject, Detail: "the sum over their answers of how close each is to the subject"}}
	if e.Readiness > 0 {
		reasons = append(reasons, graph.Reason{Name: "activity", Factor: e.Readiness, Detail: "how much they have answered lately, and how often best"})
	}
	return graph.Explained(e.Score, "scale", "from evidence to a score below 1", reasons...)
}

// Evidence is an answer behind a score. Its ids are global.
type Evidence struct {
	Answer, Question string
	Best             bool
}

// ranked is a user's number with a score.
type ranked struct {
	user  int32
	score float64
}

// leaders returns the first users by score, and in a tie by id.
func (a *Activity) leaders(candidates []ranked, first int) []ranked {
	order := func(x, y ranked) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Compare(a.users.at(x.user).id, a.users.at(y.user).id)
	}
	var top []ranked
	for _, candidate := range candidates {
		if len(top) < first || first > 0 && order(candidate, top[first-1]) < 0 {
			place, _ := slices.BinarySearchFunc(top, candidate, order)
			top = slices.Insert(top, place, candidate)
			top = top[:min(len(top), first)]
		}
	}
	return top
}

// explain finds the answers behind a score. Weigh gives what an answer adds to it.
func (a *Activity) explain(r ranked, weigh func(help) float64) Expertise {
	u := a.users.at(r.user)
	helps := slices.DeleteFunc(slices.Clone(u.helps), func(h help) bool { return weigh(h) == 0 })
	slices.SortStableFunc(helps, func(x, y help) int { return cmp.Compare(weigh(y), weigh(x)) })
	result := Expertise{User: u.id, Score: r.score, Matches: len(helps)}
	for _, h := range helps {
		result.Subject += weigh(h)
	}
	for _, h := range helps[:min(len(helps), maxEvidence)] {
		result.Answers = append(result.Answers, Evidence{h.id, a.threads.at(h.thread).id, h.best})
	}
	return result
}

// shrink takes evidence from [0, ∞) to [0, 1); half is the amount that gives 0.5.
func shrink(evidence, half float64) float64 { return evidence / (evidence + half) }

// round keeps three decimals, so that a score is the same on every processor.
func round(score float64) float64 { return math.Round(score*1000) / 1000 }
