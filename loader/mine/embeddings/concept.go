package embeddings

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
	"healthlex/loader/mine/embeddings/phrase"
)

// concept is what a vocabulary says of one meaning in the corpus's language.
type concept struct {
	code string
	// labels are the names to find synonyms for, and others the professional
	// synonyms that stand in where no label is frequent.
	labels, others []string
	// lay are its exact consumer synonyms; names are all of every kind.
	lay, names []string
}

// readConcepts also returns the names that may guide segmentation. Those leave
// out what curators added, so that a review never changes the embedding.
func readConcepts(v *vocabulary.Vocabulary, lang string, withheld func(c *graph.Concept, name string) bool) (concepts []concept, dictionary []string) {
	if v == nil {
		return nil, nil
	}
	for source := range v.Concepts() {
		var c concept
		for _, a := range source.Synonyms {
			if !inLanguage(a.Synonym, lang) || withheld != nil && withheld(source, a.Text) {
				continue
			}
			c.add(a, source)
			if a.Source != graph.Curators {
				dictionary = append(dictionary, a.Text)
			}
		}
		if len(c.names) > 0 {
			concepts = append(concepts, c)
		}
	}
	return concepts, dictionary
}

// inLanguage knows Chinese by its script, since tables often name no language.
func inLanguage(s graph.Synonym, lang string) bool {
	return s.Lang == lang || lang == phrase.Chinese && s.Lang == graph.English && text.IsHan(s.Text)
}

func (c *concept) add(a graph.Assertion, source *graph.Concept) {
	c.names = append(c.names, a.Text)
	if c.code == "" {
		c.code = a.Code
	}
	isLabel := a.Preferred || slices.ContainsFunc(source.Codes, func(code graph.Code) bool { return code.Label == a.Text })
	switch {
	case a.Scope != graph.Exact:
	case a.Register == graph.Consumer:
		c.lay = append(c.lay, a.Text)
	case a.Hidden || a.Abbreviation:
	case isLabel:
		c.labels = append(c.labels, a.Text)
	case a.Register == graph.Professional:
		c.others = append(c.others, a.Text)
	}
}
