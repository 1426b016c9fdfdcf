package routing

import (
	"context"
	"maps"
	"slices"
	"time"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
)

// The rankers.
const (
	mostAnswers = iota
	mostBest
	mostRecent
	product
	rankerCount
)

var rankerNames = [rankerCount]string{"most answers", "most best answers", "most answers in 60 days", "healthlex"}

const (
	recentSpan = 60 * 24 * time.Hour
	// depth is how many users the product is asked for. The rest tie for last.
	depth = 1000
)

// outcome is the reciprocal rank that each ranker gave in one test.
type outcome [rankerCount]float64

// history is what the rankers know at one moment.
type history struct {
	*record
	index *expertise.Index
	// counts are the scores of the rankers that count, by global id. All who
	// have answered are keys of counts[mostAnswers].
	counts [product]map[string]float64
}

func (r *record) before(now time.Time) history {
	h := history{record: r, counts: [product]map[string]float64{{}, {}, {}}}
	var (
		questions []graph.Question
		numbers   []uint32
	)
	for i, question := range r.Questions {
		if question.Date.Before(now) {
			questions, numbers = append(questions, question), append(numbers, r.Number(i))
		}
	}
	answers := slices.DeleteFunc(slices.Clone(r.answers), func(a graph.Answer) bool { return !a.Date.Before(now) })
	for _, answer := range answers {
		user := graph.GlobalID(r.Source, answer.User)
		h.counts[mostAnswers][user]++
		if answer.Best {
			h.counts[mostBest][user]++
		}
		if now.Sub(answer.Date) <= recentSpan {
			h.counts[mostRecent][user]++
		}
	}
	h.index = expertise.New(expertise.Forum{
		Source: r.Source, Questions: questions, Number: func(i int) uint32 { return numbers[i] }, Answers: slices.Values(answers),
	}).With(r.tags)
	return h
}

func (h history) score(ctx context.Context, tests []test) ([]outcome, error) {
	outcomes := make([]outcome, len(tests))
	for i, t := range tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		author, asker := graph.GlobalID(h.Source, t.author), graph.GlobalID(h.Source, h.Questions[t.question].User)
		for ranker, scores := range append(h.counts[:], h.route(t.question)) {
			outcomes[i][ranker] = h.reciprocalRank(scores, author, asker)
		}
	}
	return outcomes, nil
}

func (h history) route(question int) map[string]float64 {
	var concepts []graph.ConceptNo
	if h.tags.Of != nil {
		concepts = slices.Collect(maps.Keys(maps.Collect(h.tags.Of(h.Number(question)))))
	}
	scores := map[string]float64{}
	for _, e := range h.index.ForText(expertise.Query{Text: expertise.Text(&h.Questions[question]), Concepts: concepts, Probe: h.probes[question]}, depth) {
		scores[e.User] = e.Score
	}
	return scores
}

// reciprocalRank is its expected value among all who have answered, the asker aside.
func (h history) reciprocalRank(scores map[string]float64, author, asker string) float64 {
	above, level, target := 0, 0, scores[author]
	for user := range h.counts[mostAnswers] {
		switch score := scores[user]; {
		case user == asker:
		case score > target:
			above++
		case score == target:
			level++
		}
	}
	sum := 0.0
	for rank := above + 1; rank <= above+level; rank++ {
		sum += 1 / float64(rank)
	}
	return sum / float64(level)
}
