package index

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/search"
	"healthlex/graph/query/terms"
	"healthlex/graph/query/translate"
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

// withCoded adds to matches the concept whose code the text is. It comes first,
// unless the code is bare and a term too: "B12" is a vitamin before it is a row of ICD-10.
func (ix *Index) withCoded(text string, opts MatchOptions, matches []graph.Match) []graph.Match {
	if !strings.ContainsAny(text, ":0123456789") || opts.First <= 0 {
		return matches
	}
	no, found := ix.vocab.Find(text)
	if !found || !opts.Scope.has(no) {
		return matches
	}
	matches = slices.DeleteFunc(matches, func(m graph.Match) bool { return m.Concept == no })
	coded, at := graph.Match{Concept: no, Term: ix.vocab.Concept(no).Name, Score: 1}, 0
	if len(matches) > 0 && !strings.Contains(text, ":") && strings.EqualFold(matches[0].Term, strings.TrimSpace(text)) {
		coded.Score, at = matches[0].Score, 1
	}
	if opts.Explain {
		coded.Reasons = []graph.Reason{{Name: "code", Factor: coded.Score, Detail: "the text is a code of the concept"}}
	}
	matches = slices.Insert(matches, at, coded)
	return matches[:min(len(matches), opts.First)]
}

// Translate ranks concepts for a whole phrase.
func (ix *Index) Translate(text string, opts MatchOptions) []graph.Match {
	return ix.translate().Translate(ix.baseVocab, text, opts.forTerms())
}
