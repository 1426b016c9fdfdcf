package graphql

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
)

// maxCiters is the most concepts that one code leads to.
const maxCiters = 1000

func bindMappings(f fields) {
	root(f, "Query.mapped", costWalk, func(c call) ([]concept, error) {
		citers := c.ix.Vocabulary().Citers(c.String("code"))
		return each(citers[:min(len(citers), maxCiters)], c.concept), nil
	})
	field(f, "Concept.mappings", costWalk, mappings)
	field(f, "Concept.mapsTo", 0, func(c call, x concept) []concept { return each(c.ix.Vocabulary().MapsWith(x.No), c.concept) })
	plain(f, "Mapping.code", func(m vocabulary.Mapping) string { return m.Code })
	plain(f, "Mapping.prefix", vocabulary.Mapping.Prefix)
	plain(f, "Mapping.relation", func(m vocabulary.Mapping) string { return enumName(string(m.Relation)) })
	plain(f, "Mapping.sources", func(m vocabulary.Mapping) []string { return m.Sources })

	field(f, "Concept.joins", costWalk, func(c call, x concept) []vocabulary.Verdict { return c.ix.Vocabulary().Joins(x.No) })
	plain(f, "Join.classes", func(v vocabulary.Verdict) []graph.Code { return []graph.Code{v.First, v.Second} })
	plain(f, "Join.reasons", func(v vocabulary.Verdict) []string { return v.For })
	plain(f, "Join.objections", func(v vocabulary.Verdict) []string { return v.Against })
}

func mappings(c call, x concept) []vocabulary.Mapping {
	prefix := notation.Prefix(strings.TrimSuffix(strings.TrimSpace(c.String("prefix")), ":"))
	return slices.DeleteFunc(c.ix.Vocabulary().Mappings(x.No), func(m vocabulary.Mapping) bool {
		return prefix != "" && !strings.EqualFold(m.Prefix(), prefix)
	})
}
