package index

import (
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/simplify"
)

// Annotator finds the concepts in a text.
func (ix *Index) Annotator() *annotate.Annotator { return ix.annotator() }

// Simplify explains the jargon in a text. Lang, that of the lay names, may be empty.
func (ix *Index) Simplify(text, lang string, scope Scope) simplify.Result {
	return simplify.Text(text, ix.annotator(), ix.vocab, simplify.Options{Lang: lang, Keep: scope.keep, Foreign: scope.foreign})
}
