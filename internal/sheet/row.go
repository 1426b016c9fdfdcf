package sheet

import (
	"regexp"
	"slices"
	"strings"

	"healthlex/internal/formula"
	"healthlex/internal/input"
)

// Row is one row of a table.
type Row struct {
	// Line is where the row starts, from 1; in a workbook, the row's number.
	Line    int
	columns []Column
	cells   []string
	// lists holds the cells that were JSON arrays, by column.
	lists map[int][]string
	// The whole row is a record under a header, or else a JSON object.
	header, record []string
	object         map[string]any
}

// Get returns the trimmed cell of the named column, or "" where the table lacks it.
func (r Row) Get(name string) string {
	if i := indexOf(r.columns, name); i >= 0 {
		return r.cells[i]
	}
	return ""
}

// A list of texts as Python and JSON print one.
const printedText = `'[^'\\]*'|"[^"\\]*"`

var (
	printedList = regexp.MustCompile(`^\[\s*((` + printedText + `)\s*,?\s*)*\]$`)
	printedItem = regexp.MustCompile(printedText)
)

// List returns the values of a cell, which are separated by "|" or by line
// breaks, or are the elements of a JSON array or of a list printed as ['a', 'b'].
// `\|` is a "|" within a value. Those of numbered columns follow.
func (r Row) List(name string) (values []string) {
	for i, cell := range r.cells {
		if cell != "" && r.columns[i].Name == name {
			values = append(values, r.list(i)...)
		}
	}
	return values
}

// IsArray reports whether the named column's cell is a JSON array or a printed list.
func (r Row) IsArray(name string) bool {
	_, isArray := r.lists[indexOf(r.columns, name)]
	return isArray || isPrintedList(r.Get(name))
}

func isPrintedList(cell string) bool {
	return strings.HasPrefix(cell, "[") && printedList.MatchString(cell)
}

func (r Row) list(column int) []string {
	if list, ok := r.lists[column]; ok {
		return list
	}
	cell := r.cells[column]
	if !isPrintedList(cell) {
		return Split(strings.ReplaceAll(cell, "\n", " |"))
	}
	var values []string
	for _, quoted := range printedItem.FindAllString(cell, -1) {
		if value := trim(quoted[1 : len(quoted)-1]); value != "" {
			values = append(values, value)
		}
	}
	return values
}

// Split returns the values that "|" separates in a cell. `\|` is a "|" within a value.
func Split(cell string) []string {
	if cell == "" {
		return nil
	}
	values := make([]string, 0, strings.Count(cell, "|")+1)
	// No text file holds a NUL, so one can stand for an escaped bar.
	for value := range strings.SplitSeq(strings.ReplaceAll(cell, `\|`, "\x00"), "|") {
		if value = trim(value); value != "" {
			values = append(values, strings.ReplaceAll(value, "\x00", "|"))
		}
	}
	return values
}

// Unescaped returns the row without the apostrophes that formula.Escape added.
func (r Row) Unescaped() Row {
	r.cells = slices.Clone(r.cells)
	for i, cell := range r.cells {
		r.cells[i] = formula.Unescape(cell)
	}
	return r
}

// Texts returns the elements of a JSON array, or else the whole cell if it is not empty.
func (r Row) Texts(name string) []string {
	if list, ok := r.lists[indexOf(r.columns, name)]; ok || r.Get(name) == "" {
		return list
	}
	return []string{r.Get(name)}
}

// Bool reads a flag. An empty cell is false.
func (r Row) Bool(name string) (bool, error) {
	switch strings.ToLower(r.Get(name)) {
	case "true", "t", "yes", "y", "1", "1.0", "x", "✓", "wahr", "vrai", "verdadero", "是":
		return true, nil
	case "", "false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso", "否":
		return false, nil
	}
	return false, input.Errorf(r.Line, "found %q in column %s, want yes or no", input.Excerpt(r.Get(name)), name)
}
