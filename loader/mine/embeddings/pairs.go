package embeddings

import (
	"context"
	"fmt"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/read"
)

// Pair is a professional term and a lay synonym of it.
type Pair struct {
	Term, Lay string
}

// ReadPairs reads a table with the columns term and lay. A lay cell may list
// several synonyms, or none: that term is then only asked about.
func ReadPairs(path string, encoding input.Encoding) ([]Pair, error) {
	var pairs []Pair
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "term", Aliases: []string{"professional", "professional term"}, Required: true},
		sheet.Column{Name: "lay", Aliases: []string{"lay term", "consumer", "consumer term"}, Required: true},
	) {
		if err != nil {
			return nil, err
		}
		term, lays := input.Tidy(row.Get("term")), row.List("lay")
		if term == "" {
			return nil, input.Named(path, input.Errorf(row.Line, "found the lay term %q alone, want a professional term beside it", input.Excerpt(row.Get("lay"))))
		}
		if len(lays) == 0 {
			lays = []string{""}
		}
		for _, lay := range lays {
			pairs = append(pairs, Pair{term, input.Tidy(lay)})
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s: found no pairs under the header", path)
	}
	return pairs, nil
}

// ReadGold reads a table as ReadPairs does or, failing that, a vocabulary: each
// of its labels in a language is paired with that concept's exact lay synonyms.
func ReadGold(ctx context.Context, path string, encoding input.Encoding, lang string) ([]Pair, error) {
	pairs, notTable := ReadPairs(path, encoding)
	if notTable == nil {
		return pairs, nil
	}
	results, err := read.Path(ctx, path, read.Options{Encoding: encoding})
	if err != nil {
		return nil, fmt.Errorf("as a table of pairs: %w\nas a vocabulary: %w", notTable, err)
	}
	var sources []*graph.Facts
	for _, result := range results {
		if result.Facts.Source.Format == graph.FormatTable {
			return nil, notTable
		}
		sources = append(sources, result.Facts)
	}
	concepts, _ := readConcepts(vocabulary.Resolve(sources), lang, nil)
	for _, c := range concepts {
		for _, lay := range c.lay {
			if len(c.labels) > 0 && normal(lay) != normal(c.labels[0]) {
				pairs = append(pairs, Pair{c.labels[0], lay})
			}
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s: found no lay synonyms in language %q", path, lang)
	}
	return pairs, nil
}
