package sheet

// Which of a workbook's worksheets are read.

import (
	"fmt"
	"slices"
	"strings"

	"healthlex/internal/input"
)

// Choose makes the named worksheets the table. It does nothing without names, or to what is no workbook.
func (s *Sheet) Choose(names []string) error {
	w, isWorkbook := s.layout.(*workbook)
	if !isWorkbook || len(names) == 0 {
		return nil
	}
	var chosen []worksheet
	for _, name := range names {
		i := slices.IndexFunc(w.sheets, func(sheet worksheet) bool { return strings.EqualFold(sheet.name, name) })
		if i < 0 {
			return fmt.Errorf("found the worksheets %s, want one named %q", namesOf(w.sheets), name)
		}
		chosen = append(chosen, w.sheets[i])
	}
	w.sheets, w.chosen = chosen, true
	return nil
}

func namesOf(sheets []worksheet) string {
	names := make([]string, len(sheets))
	for i, sheet := range sheets {
		names[i] = sheet.name
	}
	return Quote(names)
}

// header finds each worksheet's own, and returns the best.
func (w *workbook) header(columns []Column, choose chooser, skips map[string]int) (header, error) {
	if len(w.sheets) == 0 {
		return header{}, input.ErrEmpty
	}
	var best *worksheet
	for i := range w.sheets {
		sheet := &w.sheets[i]
		sheet.header = choose(sheet.records[:min(len(sheet.records), maxTitleRows+1)], columns)
		if best == nil || sheet.header.beats(best.header) {
			best = sheet
		}
	}
	if len(w.sheets) > 1 && !w.chosen {
		skips["other worksheets"] = len(w.sheets) - 1
	}
	found := best.header
	for _, r := range best.records {
		if r.line < found.line {
			found.preamble = append(found.preamble, strings.Join(r.cells, "\t"))
		}
	}
	return found, nil
}

// tables returns the worksheets to read. Of several that hold such a table as
// best, one may be the rest of it or an old copy, and only the user knows.
func (w *workbook) tables(best header, columns []Column) ([]worksheet, error) {
	if w.chosen {
		for _, sheet := range w.sheets {
			if err := sheet.header.check(columns); err != nil {
				return nil, fmt.Errorf("worksheet %q: %w", sheet.name, err)
			}
		}
		return w.sheets, nil
	}
	tables := slices.DeleteFunc(slices.Clone(w.sheets), func(sheet worksheet) bool {
		unlike := sheet.header.matches < best.matches && sheet.header.shares(best) < 2
		return unlike || sheet.header.above(sheet.records[len(sheet.records)-1].line)
	})
	if len(tables) > 1 {
		return nil, fmt.Errorf("found such a table on each of the worksheets %s: keep one, or in `load` give a --sheet NAME for each to read", namesOf(tables))
	}
	return tables, nil
}

// shares counts the columns that two headers both have.
func (h header) shares(other header) (n int) {
	for i, at := range h.at {
		if at >= 0 && other.at[i] >= 0 {
			n++
		}
	}
	return n
}

func (w *workbook) rows(best header, columns []Column, yield func(Row) bool) error {
	tables, err := w.tables(best, columns)
	for _, sheet := range tables {
		for _, r := range sheet.records {
			if !sheet.header.above(r.line) && !yield(sheet.header.row(r)) {
				return nil
			}
		}
	}
	return err
}
