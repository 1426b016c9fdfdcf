package ranktest

import (
	"iter"

	"healthlex/graph"
	"healthlex/graph/query/terms"
)

// An overlayable index can be given other synonyms for some concepts.
type overlayable[Index any] interface {
	With(terms.Overlay) Index
}

// Bound is an index of terms together with the vocabulary that holds their texts.
type Bound[Index overlayable[Index], Options any] struct {
	index Index
	vocab Vocabulary
	find  func(Index, terms.Vocabulary, string, Options) []graph.Match
}

// Binder turns a package's constructor and query into a maker of Bounds.
func Binder[Index overlayable[Index], Options any](
	build func(iter.Seq[*graph.Concept], func(graph.ConceptNo) int) Index,
	find func(Index, terms.Vocabulary, string, Options) []graph.Match,
) func(vocab Vocabulary, popularity func(graph.ConceptNo) int) Bound[Index, Options] {
	return func(vocab Vocabulary, popularity func(graph.ConceptNo) int) Bound[Index, Options] {
		return Bound[Index, Options]{build(vocab.Concepts(), popularity), vocab, find}
	}
}

// Find runs the query.
func (b Bound[Index, Options]) Find(text string, opts Options) []graph.Match {
	return b.find(b.index, b.vocab, text, opts)
}

// With overlays the index.
func (b Bound[Index, Options]) With(changed []*graph.Concept) Bound[Index, Options] {
	b.index = b.index.With(terms.Overlay{}.With(changed))
	return b
}
