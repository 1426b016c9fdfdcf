package table

// The columns that hold terms.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// names returns a row's terms, its label first, and how many of them can be its label.
func (r *reader) names(row sheet.Row, lang string) (names []graph.Synonym, labels int, err error) {
	kind, err := describe(graph.Synonym{Lang: lang, Register: r.termRegister, Preferred: !r.marksPreferred && !r.continued}, row)
	if err != nil {
		return nil, 0, err
	}
	var abbreviations []string
	if kind.Abbreviation, err = row.Bool("abbreviation"); err != nil {
		abbreviations = r.lists.read(row, "abbreviation") // the column holds them, not a flag
	}
	// A line break in this column only wraps a long term.
	terms, lay, synonyms := sheet.Split(row.Get("term")), r.lists.read(row, "lay"), r.lists.read(row, "synonyms")
	names = appendNames(make([]graph.Synonym, 0, len(terms)+len(lay)+len(synonyms)), terms, kind)
	names = appendNames(names, lay, graph.Synonym{Lang: lang, Register: graph.Consumer, Preferred: !r.continued})
	labels = len(names)
	names = appendNames(names, synonyms, graph.Synonym{Lang: lang, Register: r.Register})
	return appendNames(names, abbreviations, graph.Synonym{Lang: lang, Register: r.Register, Abbreviation: true}), labels, nil
}

// describe gives a term the register, scope and flags of its row.
func describe(s graph.Synonym, row sheet.Row) (graph.Synonym, error) {
	var errs [4]error
	if name := row.Get("register"); name != "" {
		s.Register, errs[0] = graph.ParseRegister(name)
	}
	if name := row.Get("scope"); name != "" {
		s.Scope, errs[1] = graph.ParseScope(name)
	}
	if isSynonymRow(row) {
		s.Preferred = false
	}
	if row.Get("preferred") != "" {
		s.Preferred, errs[2] = row.Bool("preferred")
	}
	s.Hidden, errs[3] = row.Bool("hidden")
	return s, orIgnore(cmp.Or(errs[:]...))
}

// synonymTypes are the words under "term type" for a term that is not its class's name.
var synonymTypes = strings.Fields("sy syn synonym alias alt alternative alternate et ab acr abbreviation acronym")

func isSynonymRow(row sheet.Row) bool { return isAmong(synonymTypes, row.Get("term type")) }

// orIgnore adds to a complaint about a cell the flag for a column that means something else.
func orIgnore(err error) error {
	if err == nil {
		return nil
	}
	if placed, ok := errors.AsType[*input.Error](err); ok {
		err = placed.Err
	}
	return fmt.Errorf("%w: mend it, or leave the column out with --column ignore=HEADER", err)
}

// appendNames adds texts as synonyms like kind, of which only the first can be preferred.
func appendNames(names []graph.Synonym, texts []string, kind graph.Synonym) []graph.Synonym {
	for _, kind.Text = range texts {
		names = append(names, kind)
		kind.Preferred = false
	}
	return names
}
