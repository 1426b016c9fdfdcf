package embeddings

import (
	"fmt"

	"healthlex/loader/input"
	"healthlex/loader/sheet"
)

// Pair is a professional term and a lay synonym of it.
type Pair struct {
	Term, Lay string
}

// ReadPairs reads a table with the columns term and lay. A lay cell may list
// several synonyms, or none: that term is then only asked about.
func ReadPairs(path string) ([]Pair, error) {
	var pairs []Pair
	for row, err := range sheet.File(path,
		sheet.Column{Name: "term", Aliases: []string{"professional", "professional term"}, Required: true},
		sheet.Column{Name: "lay", Aliases: []string{"lay term", "consumer", "consumer term"}, Required: true},
	) {
		if err != nil {
			return nil, err
		}
		term, lays := row.Get("term"), row.List("lay")
		if term == "" {
			return nil, input.Named(path, input.Errorf(row.Line, "found the lay term %q alone, want a professional term beside it", input.Excerpt(row.Get("lay"))))
		}
		if len(lays) == 0 {
			lays = []string{""}
		}
		for _, lay := range lays {
			pairs = append(pairs, Pair{term, lay})
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s: found no pairs under the header", path)
	}
	return pairs, nil
}
