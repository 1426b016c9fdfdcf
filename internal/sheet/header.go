package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"healthlex/internal/input"
)

// maxTitleRows is how many rows may stand above the header, empty rows and
// "#" comments aside.
const maxTitleRows = 30

// header is a row taken as the names of the columns.
type header struct {
	line  int
	cells []string
	// at gives each wanted column's place in cells, or -1.
	at       []int
	matches  int
	preamble []string
	// isRow is true where the table has no header, and line is that of its first row.
	isRow bool

	// skips counts what is left out of the table under this header.
	skips map[string]int

	separator byte
}

// match places columns in cells. A cell serves one column: chosen headers
// take theirs first, then names, then aliases.
func match(line int, cells []string, columns []Column) header {
	h := header{line: line, cells: cells, at: slices.Repeat([]int{-1}, len(columns))}
	free := make([]string, len(cells))
	for i, cell := range cells {
		free[i] = fold(cell)
	}
	take := func(column int, name string) {
		if i := slices.Index(free, fold(name)); i >= 0 && free[i] != "" && h.at[column] < 0 {
			h.at[column], free[i] = i, ""
			h.matches++
		}
	}
	for i, c := range columns {
		take(i, c.Header)
	}
	for i, c := range columns {
		if c.Header == "" {
			take(i, c.Name)
		}
	}
	for i, c := range columns {
		for _, alias := range c.Aliases {
			if c.Header == "" {
				take(i, alias)
			}
		}
	}
	return h
}

// numbered returns a column for each free cell that goes on with the list of one of columns, by number.
func (h header) numbered(columns []Column) (more []Column) {
	for at, cell := range h.cells {
		i := slices.IndexFunc(columns, func(c Column) bool { return c.numbers(cell) })
		if i >= 0 && !slices.Contains(h.at, at) {
			more = append(more, Column{Name: columns[i].Name, Holds: columns[i].Holds, Header: cell})
		}
	}
	slices.SortStableFunc(more, func(a, b Column) int { return cmp.Compare(numberOf(a.Header), numberOf(b.Header)) })
	return more
}

// beats reports whether h is a likelier header than one met before it.
func (h header) beats(earlier header) bool {
	if earlier.at == nil || h.matches != earlier.matches {
		return earlier.at == nil || h.matches > earlier.matches
	}
	return filled(h.cells) > filled(earlier.cells) && filled(earlier.cells) == 1
}

type record struct {
	line  int
	cells []string
}

// bestHeader chooses among the first rows of a table. One matching cell under
// a row that is just as wide is taken for data, not for a header under a title.
func bestHeader(records []record, columns []Column) header {
	var best header
	widest := 0
	for _, r := range records {
		h, width := match(r.line, r.cells, columns), filled(r.cells)
		if (h.matches > 1 || width > widest || widest <= 1) && h.beats(best) {
			best = h
		}
		if !strings.HasPrefix(r.cells[0], "#") {
			widest = max(widest, width)
		}
	}
	return best
}

func firstRow(isRow func(cells []string) bool) chooser {
	return func(records []record, columns []Column) header {
		for _, r := range records {
			if isRow(r.cells) {
				h := header{line: r.line, cells: make([]string, len(r.cells)), matches: len(columns), isRow: true}
				for i := range columns {
					h.at = append(h.at, i)
				}
				return h
			}
		}
		return header{}
	}
}

// byPlace takes the first row for data, and finds only the columns that have a place.
func byPlace(records []record, columns []Column) header {
	h := header{line: records[0].line, cells: make([]string, len(records[0].cells)), isRow: true}
	for _, c := range columns {
		at := c.place() - 1
		if at >= len(h.cells) {
			at = -1
		} else if at >= 0 {
			h.matches++
		}
		h.at = append(h.at, at)
	}
	return h
}

// above reports whether a line comes before the rows.
func (h header) above(line int) bool { return line < h.line || line == h.line && !h.isRow }

func (h header) check(columns []Column) error {
	for i, c := range columns {
		if h.at[i] < 0 {
			if c.Required && h.isRow {
				return input.Errorf(h.line, "found %d columns and none that is %s: give every --column a number, from #1", len(h.cells), c.wanted())
			}
			if c.Required {
				return input.Errorf(h.line, "found the columns %s, want one named %s", Quote(h.cells), c.wanted())
			}
			continue
		}
		name := fold(h.cells[h.at[i]])
		if !h.isRow && !c.First && slices.ContainsFunc(h.cells[h.at[i]+1:], func(cell string) bool { return fold(cell) == name }) {
			return input.Errorf(h.line, "found two columns named %q: rename or remove one", h.cells[h.at[i]])
		}
	}
	if h.matches == 0 {
		return input.Errorf(h.line, "found the columns %s, want a header with some of %s", Quote(h.cells), names(columns))
	}
	return nil
}

// Quote lists the cells of a header for an error message.
func Quote(cells []string) string {
	const most = 12
	var quoted []string
	for _, cell := range cells[:min(len(cells), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", input.Excerpt(cell)))
	}
	if len(cells) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// row picks the wanted cells of a record. A repeat of the header, which joining
// files leaves, comes out empty.
func (h header) row(r record) Row {
	row := Row{Line: r.line, cells: make([]string, len(h.at)), header: h.cells, record: r.cells}
	if len(h.cells) > 1 && slices.EqualFunc(r.cells, h.cells, strings.EqualFold) {
		return row
	}
	for i, at := range h.at {
		if at >= 0 && at < len(r.cells) {
			row.cells[i] = r.cells[at]
		}
	}
	return row
}
