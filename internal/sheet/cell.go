package sheet

import (
	"regexp"
	"strings"

	"healthlex/internal/input"
)

// Content is what a column holds, which tells what its cells may mean.
type Content uint8

// The contents.
const (
	// Text is kept as typed, "NA" and "null" too.
	Text Content = iota
	// Values are dates, flags and the like, among which a word for null means none.
	Values
	// IDs are Values that must be whole: two that a spreadsheet has rounded would become one.
	IDs
)

// IsNull reports whether a cell is what people, databases, R or pandas write for "none".
func IsNull(cell string) bool {
	switch cell {
	case "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NaT", "NULL", "Null", "null", "None", "none", `\N`, "-", "–", "—":
		return true
	}
	return false
}

// NullsRead is the reason under which such cells are counted.
const NullsRead = "cells such as NA or NULL, read as empty"

// isFailure reports whether a cell is what a spreadsheet shows for a formula that failed.
func isFailure(cell string) bool {
	switch cell {
	case "#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!":
		return true
	}
	return false
}

// rounded needs the plus sign, since 1E50 is a code of ICD-11.
var rounded = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)

// clean empties and counts the cells that stand for nothing.
func (r Row) clean(skips map[string]int) error {
	for i, cell := range r.cells {
		switch column := &r.columns[i]; {
		case cell == "":
		case column.Name == Ignore:
			r.cells[i] = ""
		case strings.HasPrefix(cell, uncomputed):
			return input.Errorf(r.Line, "found a formula without its value in cell %s: open the workbook in a spreadsheet and save it, which computes the values", cell[len(uncomputed):])
		case isFailure(cell):
			r.cells[i] = ""
			skips["spreadsheet errors such as #N/A, read as empty"]++
		case column.Holds != Text && IsNull(cell):
			r.cells[i] = ""
			skips[NullsRead]++
		case column.Holds == IDs && strings.Contains(cell, "+") && rounded.MatchString(cell):
			return input.Errorf(r.Line, "found %q in column %s, an id that a spreadsheet has taken for a number and rounded: import the column as text, and save it again", cell, column.Name)
		}
	}
	return nil
}

// trim also removes the invisible characters that pasting and joining files leave.
func trim(cell string) string {
	cell = strings.TrimSpace(cell)
	if cell != "" && (cell[0] >= 0x80 || cell[len(cell)-1] >= 0x80) {
		return strings.TrimSpace(strings.Trim(cell, "\ufeff\u200b"))
	}
	return cell
}

func filled(cells []string) int {
	n := 0
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}
