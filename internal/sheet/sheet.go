// Package sheet reads CSV, TSV, Markdown, XLSX and JSON Lines as rows under a
// header, as people save them: with any common separator, a title above the
// header, empty rows, and headers in any case. Cells are never converted to numbers.
package sheet

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"

	"healthlex/internal/input"
)

// Sheet is an open table. Call Bind, then Rows.
type Sheet struct {
	layout  layout
	columns []Column
	found   header
}

// layout is a way of storing rows. The first rows are held in memory, so that
// header can be called again and again before rows is called once.
type layout interface {
	// header counts in skips what it and rows leave out.
	header(columns []Column, choose chooser, skips map[string]int) (header, error)
	// rows calls yield with the rows under h, a cell for each column, until it returns false.
	rows(h header, columns []Column, yield func(Row) bool) error
}

// chooser picks a header from the first rows of a table that keeps its cells in order.
type chooser func(records []record, columns []Column) header

// File yields the rows of a plain or compressed file. Its errors name the file.
func File(path string, encoding input.Encoding, columns ...Column) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		file, err := encoding.Open(path)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer file.Close()
		for row, err := range Read(file, columns...) {
			if !yield(row, input.Named(path, err)) {
				return
			}
		}
	}
}

// Read yields the rows of a stream. An error ends them.
func Read(r io.Reader, columns ...Column) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		s, err := New(r)
		if err == nil {
			err = s.Bind(columns...)
		}
		if err != nil {
			yield(Row{}, err)
			return
		}
		s.Rows()(yield)
	}
}

// NamedAsTable reports whether a path's extension is one that only tables have.
func NamedAsTable(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".tab", ".psv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".jsonl", ".ndjson"}, input.Extension(path))
}

var notes = regexp.MustCompile(`(?i)^(read[-_ ]?me|licen[cs]e|copying|notice|changelog|changes|citation)([-_. ]|$)`)

// NamedAsNotes reports whether a path is that of a README, a licence or the like, and not of a table.
func NamedAsNotes(path string) bool {
	return notes.MatchString(filepath.Base(path)) && !NamedAsTable(path)
}

var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*["}]`)

// IsJSON reports whether a file that starts with head holds JSON objects.
func IsJSON(head []byte) bool { return jsonStart.Match(head) }

// New reads the start of a table, whose kind it knows from the content.
func New(r io.Reader) (*Sheet, error) {
	text := bufio.NewReader(input.Text(r))
	head, err := input.Peek(text, 1024)
	var l layout
	switch {
	case err != nil:
	case input.IsZip(head):
		l, err = newWorkbook(text)
	case input.Foreign(head) != nil:
		err = input.Foreign(head)
	case IsJSON(head):
		l, err = newObjects(text, bytes.TrimSpace(head)[0] == '[')
	default:
		l, err = newDelimited(text)
	}
	if err != nil {
		return nil, err
	}
	return &Sheet{layout: l}, nil
}

// Bind finds the header that holds the most of columns, and all the required
// ones. It may be called again with other columns until Rows is called.
func (s *Sheet) Bind(columns ...Column) error {
	choose := bestHeader
	if slices.ContainsFunc(columns, func(c Column) bool { return c.place() > 0 }) {
		choose = byPlace
	}
	if err := s.bind(columns, choose); err != nil {
		return err
	}
	if more := s.found.numbered(columns); more != nil {
		if err := s.bind(slices.Concat(columns, more), choose); err != nil {
			return err
		}
	}
	return s.found.check(s.columns)
}

func (s *Sheet) bind(columns []Column, choose chooser) error {
	skips := map[string]int{}
	found, err := s.layout.header(columns, choose, skips)
	if n := len(found.preamble); n > 0 {
		skips["rows above the header"] = n
	}
	s.columns, s.found, s.found.skips = columns, found, skips
	return err
}

// BindPlaces is Bind for a table without a header: columns stand in their order,
// and the rows start with the first whose cells satisfy isRow. It reports
// whether there is such a row.
func (s *Sheet) BindPlaces(isRow func(cells []string) bool, columns ...Column) bool {
	return s.bind(columns, firstRow(isRow)) == nil && s.found.isRow
}

// Has reports whether the bound column with this name is in the table.
func (s *Sheet) Has(name string) bool { return s.place(name) >= 0 }

// place returns where in the header the first column with this name stands, or -1.
func (s *Sheet) place(name string) int {
	for i, at := range s.found.at {
		if at >= 0 && s.columns[i].Name == name {
			return at
		}
	}
	return -1
}

// Named reports whether the bound column with this name stands under one of headers.
func (s *Sheet) Named(name string, headers ...string) bool {
	at := s.place(name)
	return at >= 0 && slices.ContainsFunc(headers, func(header string) bool {
		return fold(header) == fold(s.found.cells[at])
	})
}

// Header returns the cells of the header and its line.
func (s *Sheet) Header() (cells []string, line int) { return s.found.cells, s.found.line }

// Preamble returns the text of the rows above the header.
func (s *Sheet) Preamble() []string { return s.found.preamble }

// Skips counts what is left out of the bound table. Rows goes on adding to it.
func (s *Sheet) Skips() map[string]int { return s.found.skips }

// present drops the columns that the header lacks, so that rows spend nothing
// on them. Only text has one header for all its rows.
func (s *Sheet) present() (header, []Column) {
	if _, isText := s.layout.(*delimited); !isText {
		return s.found, s.columns
	}
	found := s.found
	found.at = nil
	var columns []Column
	for i, at := range s.found.at {
		if at >= 0 {
			found.at, columns = append(found.at, at), append(columns, s.columns[i])
		}
	}
	return found, columns
}

// Rows yields the rows under the header, once. Rows whose bound cells are all
// empty are left out, and so are repeats of the header. An error ends them.
func (s *Sheet) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var fault error
		found, columns := s.present()
		err := s.layout.rows(found, columns, func(row Row) bool {
			row.columns = columns
			fault = row.clean(s.found.skips)
			return fault == nil && (filled(row.cells) == 0 || yield(row, nil))
		})
		if err := cmp.Or(fault, err); err != nil {
			yield(Row{}, err)
		}
	}
}
