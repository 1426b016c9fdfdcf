package graphql

import (
	"healthlex/graph"
	"healthlex/graph/index"
)

func bindSources(f fields) {
	type source = graph.SourceState
	root(f, "Query.sources", costWalk, func(c call) ([]source, error) { return c.ix.Sources(), nil })
	plain(f, "Source.name", func(s source) string { return s.Name })
	plain(f, "Source.title", func(s source) nullable { return unlessEmpty(s.Title) })
	plain(f, "Source.format", func(s source) nullable { return unlessEmpty(string(s.Format)) })
	plain(f, "Source.version", func(s source) nullable { return unlessEmpty(s.Version) })
	plain(f, "Source.licence", func(s source) nullable { return unlessEmpty(s.Licence) })
	plain(f, "Source.status", source.Status)
	field(f, "Source.embedded", 0, func(c call, s source) bool { return c.graph.Embedded(c.ctx, s.Name) })
	plain(f, "Source.classes", func(s source) int { return s.Classes })
	plain(f, "Source.terms", func(s source) int { return s.Terms })
	plain(f, "Source.mappings", func(s source) int { return s.Mappings })
	plain(f, "Source.questions", func(s source) int { return s.Questions })
	plain(f, "Source.answers", func(s source) int { return s.Answers })
	plain(f, "Source.users", func(s source) int { return s.Users })

	root(f, "Query.totals", costRank, func(c call) (*index.Index, error) { return c.ix, nil })
	plain(f, "Totals.concepts", func(ix *index.Index) int { return ix.Vocabulary().Count() })
	plain(f, "Totals.questions", func(ix *index.Index) int { return ix.QuestionTotal() })
	plain(f, "Totals.decisions", func(ix *index.Index) int { return len(ix.Log()) })
	plain(f, "Totals.users", func(ix *index.Index) (n int) {
		for _, s := range ix.Sources() {
			n += s.Users
		}
		return n
	})

	root(f, "Query.viewer", 0, func(c call) (nullable, error) { return present(c.viewer, c.viewer.Name != ""), nil })
	plain(f, "Viewer.name", func(v Viewer) string { return v.Name })
	plain(f, "Viewer.feed", func(v Viewer) nullable { return unlessEmpty(v.Feed) })
	plain(f, "Viewer.curator", func(v Viewer) bool { return v.Curator })
}
