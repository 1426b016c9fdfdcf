package graphql

import (
	"cmp"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/expertise"
	"healthlex/graphql/engine"
)

func bindUsers(f fields) {
	root(f, "Query.user", 0, func(c call) (nullable, error) { return present(c.ix.User(c.String("id"))), nil })
	plain(f, "User.id", func(u index.User) string { return u.ID })
	plain(f, "User.source", func(u index.User) string { return u.Source })
	plain(f, "User.role", func(u index.User) string { return enumName(u.Role.String()) })
	plain(f, "User.score", func(u index.User) nullable { return present(graph.Rounded(u.Score), u.Scored) })
	plain(f, "User.joined", func(u index.User) nullable { return timestamp(u.Joined) })

	field(f, "User.topics", costWalk, func(c call, u index.User) []expertise.Topic { return firstOf(c, c.ix.Expertise().Topics(u.ID)) })
	field(f, "Topic.concept", 0, func(c call, t expertise.Topic) concept { return c.concept(t.Concept) })
	plain(f, "Topic.score", func(t expertise.Topic) float64 { return graph.Rounded(t.Score) })
	plain(f, "Topic.answerCount", func(t expertise.Topic) int { return t.Answers })

	field(f, "User.timeline", costWalk, func(c call, u index.User) []expertise.Month { return c.ix.Expertise().Timeline(u.ID) })
	plain(f, "Month.month", func(m expertise.Month) string { return m.Start.Format("2006-01") })
	plain(f, "Month.questions", func(m expertise.Month) int { return m.Questions })
	plain(f, "Month.answers", func(m expertise.Month) int { return m.Answers })

	encoding(f, "Query.experts", experts)
	field(f, "Concept.experts", costRank, func(c call, x concept) []expertise.Expertise {
		return c.ix.Expertise().ForConcepts([]graph.ConceptNo{x.No}, c.first())
	})
	field(f, "Expertise.user", 0, func(c call, e expertise.Expertise) nullable { return present(c.ix.User(e.User)) })
	plain(f, "Expertise.score", func(e expertise.Expertise) float64 { return graph.Rounded(e.Score) })
	plain(f, "Expertise.reasons", expertise.Expertise.Reasons)
	plain(f, "Expertise.answerCount", func(e expertise.Expertise) int { return e.Matches })
	field(f, "Expertise.answers", 0, func(c call, e expertise.Expertise) []graph.Answer {
		return known(each(e.Answers, func(a expertise.Evidence) string { return a.Answer }), c.ix.Answer)
	})
}

func experts(c call) ([]expertise.Expertise, error) {
	text, errText := c.text(maxTextBytes)
	concepts, errConcepts := c.conceptNos("concepts")
	switch err := cmp.Or(errText, errConcepts); {
	case err != nil:
		return nil, err
	case c.Has("text"):
		found, err := c.ranker().Experts(c.ctx, text, concepts, c.first())
		return found, coded(err)
	case len(concepts) > 0:
		return c.ix.Expertise().ForConcepts(concepts, c.first()), nil
	default:
		return nil, engine.Errorf(engine.BadInput, "give experts some concepts, a text, or both")
	}
}
