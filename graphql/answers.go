package graphql

import (
	"strings"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graphql/engine"
)

func bindAnswers(f fields) {
	field(f, "Question.answers", 0, func(c call, q question) []graph.Answer { return firstOf(c, c.ix.Answers(q)) })
	field(f, "Question.answerCount", 0, func(c call, q question) int { return len(c.ix.Answers(q)) })

	plain(f, "Answer.id", func(a graph.Answer) string { return a.ID })
	plain(f, "Answer.source", func(a graph.Answer) string { source, _, _ := strings.Cut(a.ID, ":"); return source })
	plain(f, "Answer.best", func(a graph.Answer) bool { return a.Best })
	plain(f, "Answer.date", func(a graph.Answer) nullable { return timestamp(a.Date) })
	field(f, "Answer.author", 0, func(c call, a graph.Answer) nullable { return present(c.ix.User(a.User)) })
	field(f, "Answer.question", 0, func(c call, a graph.Answer) question { return c.findQuestion(a.Question) })
	field(f, "Answer.body", costFetch, func(c call, a graph.Answer) engine.Later { return c.answerBody(a.ID) })

	encoding(f, "Query.answers", findAnswers)
	plain(f, "ScoredAnswer.answer", func(a index.ScoredAnswer) graph.Answer { return a.Stored })
	plain(f, "ScoredAnswer.passage", func(a index.ScoredAnswer) string { return a.Passage })
	plain(f, "ScoredAnswer.score", func(a index.ScoredAnswer) float64 { return graph.Rounded(a.Score) })
	plain(f, "ScoredAnswer.reasons", index.ScoredAnswer.Reasons)

	fallible(f, "User.answers", costWalk, answersBy)
	bindConnection[graph.Answer](f, "Answer")
}

func findAnswers(c call) ([]index.ScoredAnswer, error) {
	text, err := c.text(maxTextBytes)
	if err != nil {
		return nil, err
	}
	passages, err := c.graph.Passages(c.ctx)
	if err != nil {
		return nil, coded(err)
	}
	found, err := c.ranker().Answers(c.ctx, passages, text, c.first())
	return found, coded(err)
}

func answersBy(c call, u index.User) (*connection[graph.Answer], error) {
	total := func() int { return c.ix.AnswerCount(u) }
	return newConnection(c, []string{"answers", u.ID}, total, func(after *cursor) ([]edge[graph.Answer], bool) {
		var position *index.AnswerPosition
		if after != nil {
			date, _ := time.Parse(time.RFC3339Nano, after.Name) // a made-up cursor is a place among the undated
			position = &index.AnswerPosition{ID: after.ID, Date: date}
		}
		page, more := c.ix.AnswersBy(u, c.first(), position)
		return each(page, func(a graph.Answer) edge[graph.Answer] {
			return edge[graph.Answer]{a, cursor{ID: a.ID, Name: a.Date.Format(time.RFC3339Nano)}}
		}), more
	})
}

// answerBodies gathers the answers whose text a request wants, so that one round trip fetches them all.
type answerBodies struct {
	wanted  []string
	fetched map[string]string
	err     error
}

func (r *request) answerBody(id string) engine.Later {
	b := &r.bodies
	b.wanted = append(b.wanted, id)
	return func() (nullable, error) {
		if b.wanted != nil {
			b.fetched, b.err = r.graph.AnswerBodies(r.ctx, b.wanted)
			b.wanted = nil
		}
		body, found := b.fetched[id]
		return present(body, found), coded(b.err)
	}
}
