package propensity

import (
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/loader/format/corpus"
)

// Asked is the loaded questions as a consumer corpus, or nil. MedQuAD's count
// only if there are no others: they were made from templates.
func Asked(ix *index.Index) corpus.Corpus {
	templated := map[string]bool{}
	for _, s := range ix.Sources() {
		templated[s.Name] = s.Format == graph.FormatMedQuAD
	}
	var asked, made []graph.Question
	for _, q := range ix.Questions() {
		if templated[q.Source] {
			made = append(made, *q.Question)
		} else {
			asked = append(asked, *q.Question)
		}
	}
	if asked == nil {
		asked = made
	}
	return corpus.Questions(asked)
}
