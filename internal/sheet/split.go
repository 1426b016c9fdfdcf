package sheet

import (
	"strings"

	"healthlex/internal/input"
)

// split appends the cells of the row that starts at ahead[0], and says how many
// lines it takes. Width is the header's, or 0 while that is unknown.
func (d *delimited) split(cells []string, separator byte, width int) ([]string, int, error) {
	at, rest := 0, d.ahead[0].text
	if d.drawn {
		return append(cells, splitDrawn(rest)...), 1, nil
	}
	for more := true; more; {
		if opened, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); ok {
			q, closed := d.quoted(opened, at, separator, width)
			if closed {
				cells = append(cells, cellOf(q.text))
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
		cells = append(cells, cellOf(cell))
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

// splitAlone splits a line without regard to its neighbours.
func (d *delimited) splitAlone(l line, separator byte) []string {
	alone := delimited{ahead: []line{l}, drawn: d.drawn}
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

// cellOf also unwraps ="007", the formula by which exports make a spreadsheet keep zeros.
func cellOf(text string) string {
	text = trim(text)
	if inner, ok := strings.CutPrefix(text, `="`); ok && inner != "" && strings.IndexByte(inner, '"') == len(inner)-1 {
		return trim(inner[:len(inner)-1])
	}
	return text
}
