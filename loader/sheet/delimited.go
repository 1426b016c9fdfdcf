package sheet

import (
	"io"
	"regexp"
	"strings"

	"healthlex/loader/input"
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
}

type line struct {
	number int
	text   string
	ended  bool
}

var fence = regexp.MustCompile("^```[a-z]*$")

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
	return d, d.lines.Err()
}

// blank is also true of the fence around a table that was pasted from Markdown.
func blank(text string) bool {
	return trim(strings.Trim(text, "\t,;|\" \x1a")) == "" || strings.HasPrefix(text, "```") && fence.MatchString(text)
}

// look reports whether ahead[i] exists, reading on as needed.
func (d *delimited) look(i int) bool {
	for len(d.ahead) <= i && d.lines != nil && d.lines.Scan() {
		d.ahead = append(d.ahead, line{d.lines.Number(), d.lines.Text(), d.lines.Ended()})
	}
	return i < len(d.ahead)
}

// header tries each separator. A header of one cell gets the tab, so that
// commas in a plain list of terms stay in the terms.
func (d *delimited) header(columns []Column, choose chooser) (header, error) {
	var best header
	for _, separator := range []byte(d.separators) {
		var records []record
		for _, l := range d.ahead {
			if !blank(l.text) {
				records = append(records, record{l.number, splitAlone(l, separator)})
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

// splitAlone splits a line without regard to its neighbours.
func splitAlone(l line, separator byte) []string {
	alone := delimited{ahead: []line{l}}
	cells, _, err := alone.split(nil, separator, 0)
	if err != nil {
		return splitPlain(l.text, separator)
	}
	return cells
}

func splitPlain(text string, separator byte) []string {
	cells := strings.Split(text, string(separator))
	for i := range cells {
		cells[i] = trim(cells[i])
	}
	return cells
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

// split appends the cells of the row that starts at ahead[0], and says how many
// lines it takes. Width is the header's, or 0 while that is unknown.
func (d *delimited) split(cells []string, separator byte, width int) ([]string, int, error) {
	at, rest := 0, d.ahead[0].text
	for more := true; more; {
		if opened, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); ok {
			q, closed := d.quoted(opened, at, separator, width)
			if closed {
				cells = append(cells, trim(q.text))
				at = q.at
				_, rest, more = strings.Cut(q.rest, string(separator))
				continue
			}
			if separator != '\t' && !strings.Contains(opened, `"`) {
				return nil, 0, d.unclosed(at, q.at)
			}
		}
		var cell string
		cell, rest, more = strings.Cut(rest, string(separator))
		cells = append(cells, trim(cell))
	}
	if separator == '\t' && at == 0 && len(cells) < width && strings.Count(d.ahead[0].text, "\t") == width-1 {
		// Two bare quotes in different cells looked like a pair.
		return splitPlain(d.ahead[0].text, separator), 1, nil
	}
	return cells, at + 1, nil
}

func (d *delimited) unclosed(from, to int) error {
	switch {
	case d.look(to + 1):
		return input.Errorf(d.ahead[from].number, `found a quote that is not closed: write a cell that holds quotes as "say ""ah"""`)
	case d.lines != nil && d.lines.Err() != nil:
		return d.lines.Err()
	}
	return input.Errorf(d.ahead[from].number, "%w, or a quote on this line is not closed", input.ErrCutOff)
}

// quotedCell is a cell's text, and what follows it on the line ahead[at].
type quotedCell struct {
	text, rest string
	at         int
}

// quoted reads a cell from just after its opening quote. The cell is closed
// only by a quote that ends it. In TSV, where a quote may be plain text, it
// must also not swallow a row's worth of tabs from several lines.
func (d *delimited) quoted(rest string, at int, separator byte, width int) (quotedCell, bool) {
	var text strings.Builder
	tabs, from := 0, at
	for {
		part, after, found := strings.Cut(rest, `"`)
		text.WriteString(part)
		if separator == '\t' {
			tabs += strings.Count(part, "\t")
		}
		switch {
		case at > from && tabs >= max(width-1, 1), text.Len() > input.MaxLineBytes:
			return quotedCell{at: at}, false
		case found && strings.HasPrefix(after, `"`):
			text.WriteByte('"')
			rest = after[1:]
		case found:
			after = strings.TrimLeft(after, " ")
			return quotedCell{text.String(), after, at}, after == "" || after[0] == separator
		case d.look(at + 1):
			at++
			text.WriteByte('\n')
			rest = d.ahead[at].text
		default:
			return quotedCell{at: at}, false
		}
	}
}
