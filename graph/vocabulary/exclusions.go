package vocabulary

import (
	"slices"

	"healthlex/graph"
)

// Exclusions holds the forbidden term keys of each CUI; "" forbids them all.
// They are the Consumer Health Vocabulary's, so they bind its own file and its atoms in UMLS.
type Exclusions map[string][]string

// ExclusionsOf gathers those of all sources.
func ExclusionsOf(sources []*graph.Facts) Exclusions {
	e := Exclusions{}
	for _, facts := range sources {
		for _, x := range facts.Exclusions {
			e[x.CUI] = append(e[x.CUI], graph.Key(x.Term))
		}
	}
	return e
}

// Allow returns the synonyms that a class keeps.
func (e Exclusions) Allow(class graph.Class, format graph.Format) []graph.Synonym {
	keys := e[class.Code]
	if len(keys) == 0 {
		return class.Synonyms
	}
	return slices.DeleteFunc(slices.Clone(class.Synonyms), func(s graph.Synonym) bool {
		return FromCHV(format, s) && (slices.Contains(keys, "") || slices.Contains(keys, graph.Key(s.Text)))
	})
}

// FromCHV reports whether a synonym in a source of some format is the Consumer Health Vocabulary's.
func FromCHV(format graph.Format, s graph.Synonym) bool {
	return format == graph.FormatCHV || format == graph.FormatRRF && s.Register == graph.Consumer
}
