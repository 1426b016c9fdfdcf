package graphql

import (
	"healthlex/graph"
	"healthlex/graphql/engine"
)

func bindAnswers(f fields) {
	field(f, "Question.answers", 0, func(c call, q question) []graph.Answer { return firstOf(c, c.ix.Answers(q)) })
	field(f, "Question.answerCount", 0, func(c call, q question) int { return len(c.ix.Answers(q)) })

	plain(f, "Answer.id", func(a graph.Answer) string { return a.ID })
	plain(f, "Answer.best", func(a graph.Answer) bool { return a.Best })
	plain(f, "Answer.date", func(a graph.Answer) nullable { return timestamp(a.Date) })
	field(f, "Answer.author", 0, func(c call, a graph.Answer) nullable { return present(c.ix.User(a.User)) })
	field(f, "Answer.question", 0, func(c call, a graph.Answer) question { return c.findQuestion(a.Question) })
	field(f, "Answer.body", costFetch, func(c call, a graph.Answer) engine.Later { return c.answerBody(a.ID) })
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
