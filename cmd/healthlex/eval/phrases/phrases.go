// Package phrases scores translation on a table of phrases with the concepts they mean.
package phrases

import (
	"fmt"
	"strings"
	"unicode"

	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Case is a phrase with the CUIs, codes or names of concepts, any of which is right for it.
type Case struct {
	Phrase     string
	IDs, Names []string
}

// Read reads a table with the columns phrase, and cuis or names.
func Read(path string, encoding input.Encoding) ([]Case, error) {
	var cases []Case
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "phrase", Aliases: []string{"text", "term"}, Required: true},
		sheet.Column{Name: "cuis", Aliases: []string{"cui", "concepts", "concept", "codes", "code"}},
		sheet.Column{Name: "names", Aliases: []string{"name"}},
	) {
		if err != nil {
			return nil, err
		}
		c := Case{row.Get("phrase"), strings.FieldsFunc(strings.Join(row.List("cuis"), " "), separatesIDs), nil}
		if len(c.IDs) == 0 {
			c.Names = row.List("names")
		}
		if c.Phrase == "" || len(c.IDs)+len(c.Names) == 0 {
			return nil, input.Named(path, input.Errorf(row.Line, "found an empty cell, want a phrase and at least one CUI or code in the column cuis, or a term in the column names"))
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want phrases with their CUIs", path)
	}
	return cases, nil
}

func separatesIDs(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
