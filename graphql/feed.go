package graphql

import (
	"errors"
	"time"

	"healthlex/graph"
	"healthlex/graph/feed"
	"healthlex/graph/index"
	"healthlex/graphql/engine"
	"healthlex/internal/input"
)

const needsFeed = "adding posts needs a feed's token: make one with `healthlex token add NAME --feed SOURCE`, and send it as Authorization: Bearer"

// addedPosts is what was sent, by global ids, and what came of it.
type addedPosts struct {
	questions, answers, users []string
	feed.Report
}

func bindFeed(f fields) {
	root(f, "Mutation.addPosts", costScan, addPosts)
	field(f, "AddedPosts.questions", 0, func(c call, p *addedPosts) []question { return standing(p.questions, c.ix.Question) })
	field(f, "AddedPosts.answers", 0, func(c call, p *addedPosts) []graph.Answer { return standing(p.answers, c.ix.Answer) })
	field(f, "AddedPosts.users", 0, func(c call, p *addedPosts) []index.User { return standing(p.users, c.ix.User) })
	plain(f, "AddedPosts.added", func(p *addedPosts) int { return p.Added.Posts() })
	plain(f, "AddedPosts.changed", func(p *addedPosts) int { return p.Changed.Posts() })
	plain(f, "AddedPosts.forgotten", func(p *addedPosts) int { return p.Forgotten.Posts() })
}

func standing[T any](ids []string, find func(string) (T, bool)) []T {
	items := []T{}
	for _, id := range ids {
		if item, found := find(id); found {
			items = append(items, item)
		}
	}
	return items
}

func addPosts(c call) (_ *addedPosts, err error) {
	if c.viewer.Feed == "" {
		return nil, engine.Errorf(engine.Forbidden, needsFeed)
	}
	sent := sentPosts{Addition: feed.Addition{Facts: &graph.Facts{Source: graph.Source{Name: c.viewer.Feed, Format: graph.FormatForum}}}}
	if sent.read(c.Args); sent.err != nil {
		return nil, sent.err
	}
	if sent.Facts, err = feed.Tidy(sent.Facts); err != nil {
		return nil, engine.Errorf(engine.BadInput, "%v", err)
	}
	ix, report, err := c.graph.Append(c.ctx, sent.Addition)
	switch {
	case errors.Is(err, feed.ErrNoQuestion):
		return nil, engine.Errorf(engine.NotFound, "%v", err)
	case errors.Is(err, feed.ErrInvalid):
		return nil, engine.Errorf(engine.BadInput, "%v", err)
	case err != nil:
		return nil, coded(err)
	}
	c.ix, sent.result.Report = ix, report
	return &sent.result, nil
}

// sentPosts reads the arguments, and keeps the first fault.
type sentPosts struct {
	feed.Addition
	result addedPosts
	err    error
}

func (s *sentPosts) read(args engine.Args) {
	facts := s.Facts
	global := func(item engine.Args) string { return graph.GlobalID(facts.Source.Name, input.Tidy(item.String("id"))) }
	for _, q := range args.Objects("questions") {
		facts.Questions, s.result.questions = append(facts.Questions, graph.Question{
			ID: q.String("id"), Subject: s.text(q, "subject"), Body: s.text(q, "body"), Topic: q.String("topic"),
			Communities: q.Strings("communities"), User: q.String("user"), Date: s.date(q, "date"),
		}), append(s.result.questions, global(q))
	}
	for _, a := range args.Objects("answers") {
		facts.Answers, s.result.answers = append(facts.Answers, graph.Answer{
			ID: a.String("id"), Question: a.String("question"), Body: s.text(a, "body"), User: a.String("user"), Date: s.date(a, "date"), Best: a.Bool("best"),
		}), append(s.result.answers, global(a))
	}
	for _, u := range args.Objects("users") {
		facts.Users, s.result.users = append(facts.Users, graph.User{
			ID: u.String("id"), Joined: s.date(u, "joined"), Physician: u.Bool("physician"), Communities: u.Strings("communities"),
		}), append(s.result.users, global(u))
		if u.Has("physician") && !u.Bool("physician") {
			s.Laypeople = append(s.Laypeople, input.Tidy(u.String("id")))
		}
	}
}

func (s *sentPosts) text(item engine.Args, name string) string {
	text := item.String(name)
	if len(text) > maxTextBytes && s.err == nil {
		s.err = engine.Errorf(engine.LimitExceeded, "the %s of %.100q has %d bytes, and the limit is %d", name, item.String("id"), len(text), maxTextBytes)
	}
	return text
}

func (s *sentPosts) date(item engine.Args, name string) time.Time {
	text, layout := item.String(name), time.RFC3339
	if len(text) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	date, err := time.Parse(layout, text)
	if text != "" && err != nil && s.err == nil {
		s.err = engine.Errorf(engine.BadInput, "found the date %.40q in %.100q, want one such as 2026-03-01 or 2026-03-01T14:30:00Z", text, item.String("id"))
	}
	return date
}
