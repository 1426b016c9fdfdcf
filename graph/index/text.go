package index

import (
	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/search"
	"healthlex/graph/query/translate"
	"healthlex/graph/semtype"
)

// SearchOptions narrows a search.
type SearchOptions struct {
	First int
	// Lang and Group, a semantic group's id, may be empty.
	Lang, Group string
	// Within, unless nil, keeps to the concepts that have questions in it.
	Within *Selection
}

// Search finds concepts as a person types.
func (ix *Index) Search(text string, opts SearchOptions) []graph.Match {
	options := search.Options{First: opts.First, Lang: opts.Lang}
	if opts.Group != "" || opts.Within != nil {
		options.Keep = func(no graph.ConceptNo) bool {
			return (opts.Within == nil || opts.Within.Count(no) > 0) && ix.inGroup(no, opts.Group)
		}
	}
	return ix.search().Search(ix.baseVocab, text, options)
}

// Translate ranks concepts for a whole phrase. Lang may be empty.
func (ix *Index) Translate(text string, first int, lang string) []graph.Match {
	return ix.translate().Translate(ix.baseVocab, text, translate.Options{First: first, Lang: lang})
}

// Annotator finds the concepts in a text.
func (ix *Index) Annotator() *annotate.Annotator { return ix.annotator() }

func (ix *Index) inGroup(no graph.ConceptNo, group string) bool {
	return group == "" || ix.vocab.GroupSet(no)&semtype.SetOf(group) != 0
}
