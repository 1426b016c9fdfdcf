package graphql

import (
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/annotate"
)

type question = *index.Question

// selection is a connection of questions, which also has facets.
type selection struct {
	*connection[question]
	*index.Selection
}

func (r *request) findQuestion(id string) question {
	q, _ := r.ix.Question(id)
	return q
}

func bindQuestions(f fields) {
	root(f, "Query.question", 0, func(c call) (question, error) { return c.findQuestion(c.String("id")), nil })
	encoding(f, "Query.questions", func(c call) (selection, error) {
		concepts, err := c.conceptNos("concepts")
		if err != nil {
			return selection{}, err
		}
		return selectQuestions(c, concepts)
	})
	fallible(f, "Concept.questions", costWalk, func(c call, x concept) (selection, error) {
		return selectQuestions(c, []graph.ConceptNo{x.No})
	})
	field(f, "Concept.questionCount", 0, func(c call, x concept) int { return c.ix.QuestionCount(x.No, c.Bool("narrower")) })
	bindConnection[question](f, "Question")
	plain(f, "QuestionEdge.score", func(e edge[question]) float64 { return graph.Rounded(e.cursor.Score) })

	fallible(f, "QuestionConnection.facets", costRank, func(c call, s selection) ([]index.Facet, error) {
		group, err := c.group()
		return s.Facets(c.first(), group), err
	})
	root(f, "Query.mostAsked", costScan, func(c call) ([]index.Facet, error) {
		return c.ix.MostAsked(c.first(), func(x concept) bool { return !c.Bool("withoutLayName") || x.LayName == "" }), nil
	})
	field(f, "Facet.concept", 0, func(c call, x index.Facet) *unbuilt { return c.unbuilt(x.Concept) })
	plain(f, "Facet.count", func(x index.Facet) int { return x.Count })

	encoding(f, "Query.similarQuestions", func(c call) ([]index.ScoredQuestion, error) {
		text, err := c.text(maxTextBytes)
		if err != nil {
			return nil, err
		}
		found, err := c.ranker().Similar(c.ctx, text, c.first(), c.answered())
		return found, coded(err)
	})
	plain(f, "ScoredQuestion.question", func(q index.ScoredQuestion) question { return q.Question })
	plain(f, "ScoredQuestion.score", func(q index.ScoredQuestion) float64 { return graph.Rounded(q.Score) })
	plain(f, "ScoredQuestion.reasons", func(q index.ScoredQuestion) []graph.Reason { return q.Reasons() })

	bindQuestion(f)
	bindAnswers(f)
}

func selectQuestions(c call, concepts []graph.ConceptNo) (selection, error) {
	s := c.ix.Select(concepts, c.Bool("narrower"))
	selectors := append(each(concepts, c.ix.Vocabulary().ID), "questions", strconv.FormatBool(c.Bool("narrower")))
	if answered := c.answered(); answered != nil {
		s, selectors = s.Answered(*answered), append(selectors, "answered "+strconv.FormatBool(*answered))
	}
	text, err := c.text(maxTextBytes)
	if err == nil && strings.TrimSpace(text) != "" {
		var results []index.ScoredQuestion
		results, err = c.ranker().Results(c.ctx, text)
		s, selectors = s.Among(results), append(selectors, "text "+text)
	}
	if err != nil {
		return selection{}, coded(err)
	}
	slices.Sort(selectors)
	paging, err := newConnection(c, slices.Compact(selectors), s.Total, func(after *cursor) ([]edge[question], bool) {
		page, more := s.Page(c.first(), after.position())
		return each(page, func(q index.ScoredQuestion) edge[question] {
			return edge[question]{q.Question, cursor{ID: q.ID, Score: q.Score}}
		}), more
	})
	return selection{paging, s}, err
}

func (c *cursor) position() *index.Position {
	if c == nil {
		return nil
	}
	return &index.Position{ID: c.ID, Score: c.Score, Learnt: c.Learnt}
}

func bindQuestion(f fields) {
	plain(f, "Question.id", func(q question) string { return q.ID })
	plain(f, "Question.source", func(q question) string { return q.Source })
	plain(f, "Question.subject", func(q question) string { return q.Subject })
	plain(f, "Question.body", func(q question) string { return q.Body })
	plain(f, "Question.topic", func(q question) nullable { return unlessEmpty(q.Topic) })
	plain(f, "Question.date", func(q question) nullable { return timestamp(q.Date) })
	field(f, "Question.asker", 0, func(c call, q question) nullable { return present(c.ix.User(graph.GlobalID(q.Source, q.User))) })
	field(f, "Question.subjectMentions", costWalk, func(c call, q question) []*mention { return c.mentions(q.Subject, annotate.Options{}) })
	field(f, "Question.bodyMentions", costWalk, func(c call, q question) []*mention { return c.mentions(q.Body, annotate.Options{}) })

	field(f, "Question.tags", 0, func(c call, q question) []index.Tag { return c.ix.Tags(q.No) })
	field(f, "Question.concepts", 0, func(c call, q question) []*unbuilt {
		return each(c.ix.Tags(q.No), func(t index.Tag) *unbuilt { return c.unbuilt(t.Concept) })
	})
	field(f, "Tag.concept", 0, func(c call, t index.Tag) *unbuilt { return c.unbuilt(t.Concept) })
	plain(f, "Tag.weight", func(t index.Tag) float64 { return graph.Rounded(float64(t.Weight)) })
}
