package sheet

import (
	"io"
	"regexp"
	"strings"

	"healthlex/internal/input"
)

// maxHeadLines bounds the comments and empty rows above a header.
const maxHeadLines = 5000

// delimited is CSV or TSV. encoding/csv cannot read it: with or without
// LazyQuotes, a term that starts with a bare quote swallows the rows after it.
type delimited struct {
	// lines is nil where ahead is all there is.
	lines *input.Lines
	// ahead are the lines read and not yet consumed.
	ahead []line
	// separators are the candidates, likeliest first.
	separators string
	// drawn says that the rows are the lines with a bar, and any others prose.
	drawn bool
}

type line struct {
	number int
	text   string
	ended  bool
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([[:punct:]\t])"?[,;\t]*$`)

func newDelimited(r io.Reader) (*delimited, error) {
	d := &delimited{lines: input.NewLines(r), separators: "\t,;|"}
	if d.look(0) {
		if m := separatorLine.FindStringSubmatch(d.ahead[0].text); m != nil {
			d.separators, d.ahead = m[1], d.ahead[1:]
		}
	}
	for i, rows := 0, 0; rows <= maxTitleRows && i < maxHeadLines && d.look(i); i++ {
		if text := d.ahead[i].text; !blank(text) && text[0] != '#' {
			rows++
		}
	}
	if d.drawn = isDrawn(d.ahead); d.drawn {
		d.separators = "|"
	}
	return d, d.lines.Err()
}

func (d *delimited) isProse(l line) bool { return d.drawn && !strings.Contains(l.text, "|") }

// look reports whether ahead[i] exists, reading on as needed.
func (d *delimited) look(i int) bool {
	for len(d.ahead) <= i && d.lines != nil && d.lines.Scan() {
		d.ahead = append(d.ahead, line{d.lines.Number(), d.lines.Text(), d.lines.Ended()})
	}
	return i < len(d.ahead)
}

// header tries each separator. A header of one cell gets the tab, so that
// commas in a plain list of terms stay in the terms.
func (d *delimited) header(columns []Column, choose chooser, _ map[string]int) (header, error) {
	var best header
	for _, separator := range []byte(d.separators) {
		var records []record
		for _, l := range d.ahead {
			if !blank(l.text) && !d.isProse(l) {
				records = append(records, record{l.number, d.splitAlone(l, separator)})
			}
		}
		if len(records) == 0 {
			return header{}, input.ErrEmpty
		}
		h := choose(records, columns)
		if h.beats(best) || h.matches == best.matches && h.line == best.line && len(h.cells) > len(best.cells) {
			h.separator = separator
			best = h
		}
	}
	for _, l := range d.ahead {
		if l.number < best.line && !blank(l.text) {
			best.preamble = append(best.preamble, l.text)
		}
	}
	return best, nil
}

func (d *delimited) rows(h header, _ []Column, yield func(Row) bool) error {
	for len(d.ahead) > 0 && h.above(d.ahead[0].number) {
		d.ahead = d.ahead[1:]
	}
	var cells []string
	whole, short := 0, 0
	for d.look(0) {
		first := d.ahead[0]
		if blank(first.text) && !strings.Contains(first.text, `"`) {
			d.ahead = d.ahead[1:]
			continue
		}
		if d.isProse(first) {
			h.skips["lines outside the table"]++
			d.ahead = d.ahead[1:]
			continue
		}
		split, used, err := d.split(cells[:0], h.separator, len(h.cells))
		if err != nil {
			return err
		}
		cells = split
		switch {
		case len(cells) > len(h.cells) && filled(cells[len(h.cells):]) > 0:
			return input.Errorf(first.number, "found %d cells under a header of %d: put quotes around a cell that holds %q", len(cells), len(h.cells), h.separator)
		case len(cells) >= len(h.cells):
			whole++
		case !d.ahead[used-1].ended && short == 0 && whole > 0:
			return input.Errorf(first.number, "%w: its last row has %d of %d cells and no line end (add one if the row is whole)", input.ErrCutOff, len(cells), len(h.cells))
		default:
			short++
		}
		if used == len(d.ahead) {
			d.ahead = d.ahead[:0] // keeps its room for the next line
		} else {
			d.ahead = d.ahead[used:]
		}
		if !yield(h.row(record{first.number, cells})) {
			return nil
		}
	}
	return d.lines.Err()
}
