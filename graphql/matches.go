package graphql

import (
	"cmp"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
)

func bindMatches(f fields) {
	root(f, "Query.search", costRank, search)
	encoding(f, "Query.translate", func(c call) ([]*match, error) {
		scope, err := c.conceptScope()
		if err != nil {
			return nil, err
		}
		ranker := c.ranker()
		return c.matches(scope, func(text string, opts index.MatchOptions) ([]graph.Match, error) {
			return ranker.Translate(c.ctx, text, opts)
		})
	})
	field(f, "Match.concept", 0, func(c call, m *match) *unbuilt { return c.unbuilt(m.Concept) })
	plain(f, "Match.term", func(m *match) string { return m.Term })
	plain(f, "Match.scope", func(m *match) string { return enumName(m.Scope.String()) })
	plain(f, "Match.score", func(m *match) float64 { return graph.Rounded(m.Score) })
	fallible(f, "Match.reasons", costWalk, func(_ call, m *match) ([]graph.Reason, error) {
		explained, err := m.explained()
		if err != nil {
			return nil, coded(err)
		}
		return explained[m.place].Reasons, nil
	})
	plain(f, "ScoreReason.name", func(r graph.Reason) string { return r.Name })
	plain(f, "ScoreReason.factor", func(r graph.Reason) float64 { return r.Factor })
	plain(f, "ScoreReason.detail", func(r graph.Reason) string { return r.Detail })
}

// match is one of a ranking, which is made again with reasons if any are asked for.
type match struct {
	graph.Match
	place     int
	explained func() ([]graph.Match, error)
}

func search(c call) ([]*match, error) {
	scope, errScope := c.conceptScope()
	group, errGroup := c.group()
	within, errWithin := c.conceptNos("within")
	if err := cmp.Or(errScope, errGroup, errWithin); err != nil {
		return nil, err
	}
	if group != "" {
		ofGroup, _ := c.ix.Scope(nil, []string{group}, nil) // the group has been checked
		scope = scope.Intersect(ofGroup)
	}
	if c.Has("within") {
		scope = scope.Within(c.ix.Select(within, c.Bool("narrower")))
	}
	return c.matches(scope, func(text string, opts index.MatchOptions) ([]graph.Match, error) { return c.ix.Search(text, opts), nil })
}

func (c call) matches(scope index.Scope, rank func(string, index.MatchOptions) ([]graph.Match, error)) ([]*match, error) {
	text, errText := c.text(maxPhraseBytes)
	lang, errLang := c.lang()
	if err := cmp.Or(errText, errLang); err != nil {
		return nil, err
	}
	options := index.MatchOptions{First: c.first(), Lang: lang, Scope: scope}
	explained := sync.OnceValues(func() ([]graph.Match, error) {
		options.Explain = true
		return rank(text, options)
	})
	found, err := rank(text, options)
	matches, room := make([]*match, len(found)), make([]match, len(found))
	for place, m := range found {
		room[place], matches[place] = match{m, place, explained}, &room[place]
	}
	return matches, coded(err)
}
