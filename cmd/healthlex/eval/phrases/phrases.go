// Package phrases scores translation on a table of phrases with the concepts they mean.
package phrases

import (
	"fmt"
	"strings"
	"unicode"

	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Case is a phrase with the CUIs or codes, any of which is right for it.
type Case struct {
	Phrase string
	IDs    []string
}

// Read reads a table with the columns phrase and cuis.
func Read(path string, encoding input.Encoding) ([]Case, error) {
	var cases []Case
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "phrase", Aliases: []string{"text", "term"}, Required: true},
		sheet.Column{Name: "cuis", Aliases: []string{"cui", "concepts", "concept", "codes", "code"}, Required: true},
	) {
		if err != nil {
			return nil, err
		}
		c := Case{row.Get("phrase"), strings.FieldsFunc(strings.Join(row.List("cuis"), " "), separatesIDs)}
		if c.Phrase == "" || len(c.IDs) == 0 {
			return nil, input.Named(path, input.Errorf(row.Line, "found an empty cell, want a phrase and at least one CUI or code"))
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want phrases with their CUIs", path)
	}
	return cases, nil
}

func separatesIDs(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
