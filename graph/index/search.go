package index

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/search"
	"healthlex/graph/query/terms"
	"healthlex/graph/query/translate"
	"healthlex/internal/english"
)

// MatchOptions narrows a search or a translation.
type MatchOptions struct {
	First int
	// Lang, unless empty, keeps to the terms of one language.
	Lang  string
	Scope Scope
	// Explain asks for each match's reasons.
	Explain bool
}

func (o MatchOptions) forTerms() terms.Options {
	return terms.Options{First: o.First, Lang: o.Lang, Keep: o.Scope.keep, Foreign: o.Scope.foreign, Explain: o.Explain}
}

// Search finds concepts as a person types: by a code, by the start of a term,
// or, where those do not settle it, by what the text may mean as a phrase.
func (ix *Index) Search(text string, opts MatchOptions) []graph.Match {
	options := search.Options{Options: opts.forTerms(), Everyday: translate.IsEveryday}
	options.Translate = func(first int) []graph.Match {
		asPhrase := opts
		asPhrase.First = first
		return ix.Translate(text, asPhrase)
	}
	return ix.withCoded(text, opts, ix.search().Search(ix.baseVocab, text, options))
}

// withCoded adds to matches the concepts that the text is a code of. They come first,
// unless the code is bare and a word of a term too: "B12" is a vitamin before it is a row of ICD-10.
func (ix *Index) withCoded(text string, opts MatchOptions, matches []graph.Match) []graph.Match {
	if !strings.ContainsAny(text, ":0123456789") || opts.First <= 0 {
		return matches
	}
	coded, why := ix.coded(text)
	if coded = slices.DeleteFunc(coded, func(no graph.ConceptNo) bool { return !opts.Scope.has(no) }); len(coded) == 0 {
		return matches
	}
	matches = slices.DeleteFunc(matches, func(m graph.Match) bool { return slices.Contains(coded, m.Concept) })
	score := 1 / float64(len(coded))
	if len(matches) > 0 && !strings.Contains(text, ":") && slices.Contains(english.FoldedWords(matches[0].Term), english.Fold(strings.TrimSpace(text))) {
		score *= matches[0].Score
	}
	for _, no := range coded[:min(len(coded), opts.First)] {
		matches = append(matches, graph.Match{Concept: no, Term: ix.vocab.Concept(no).Name, Score: score})
		if opts.Explain {
			matches[len(matches)-1].Reasons = []graph.Reason{{Name: "code", Factor: score, Detail: why}}
		}
	}
	slices.SortStableFunc(matches, func(a, b graph.Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches[:min(len(matches), opts.First)]
}

func (ix *Index) coded(code string) (concepts []graph.ConceptNo, why string) {
	if no, found := ix.vocab.Find(code); found {
		return []graph.ConceptNo{no}, "the text is a code of the concept"
	}
	return slices.Clone(ix.vocab.Citers(code)), "the text is a code that the concept cites, as others may"
}

// Translate ranks concepts for a whole phrase by its words alone, and so never waits for the encoder.
func (ix *Index) Translate(text string, opts MatchOptions) []graph.Match {
	return ix.translate().Translate(ix.baseVocab, text, opts.forTerms())
}
