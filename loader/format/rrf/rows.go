package rrf

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"healthlex/internal/input"
)

// Rows hands add each row of a table that is so many columns wide. RRF has no
// quoting, and every field ends with "|". Add must clone the fields that it keeps.
func Rows(file io.Reader, table Table, width int, add func(fields []string) error) error {
	lines := input.NewLines(file)
	var fields []string
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		fields = appendFields(fields[:0], strings.TrimSuffix(line, "|"))
		var err error
		switch whole := lines.Ended() || strings.HasSuffix(line, "|") && len(fields) >= width; {
		case !whole && (lines.Number() > 1 || len(fields) > 1):
			err = fmt.Errorf("%w: it ends within a row", input.ErrCutOff)
		case len(fields) != width:
			err = fmt.Errorf("found %d columns, want %d: is this %s.RRF, and whole?", len(fields), width, table)
		default:
			err = add(fields)
		}
		if err != nil {
			return input.At(lines.Number(), err)
		}
	}
	return lines.Err()
}

// appendFields looks at each byte itself, which is quicker than a search where most fields are short or empty.
func appendFields(fields []string, row string) []string {
	start := 0
	for i := range len(row) {
		if row[i] == '|' {
			fields, start = append(fields, row[start:i]), i+1
		}
	}
	return append(fields, row[start:])
}

// firstPart is the suffix of the first file of a split table.
const firstPart = "aa"

// A part is one file of a split table, such as MRREL.RRF.ab. The cuts may fall
// anywhere, even within a letter, so it reads as its whole rows and keeps its two ends.
type part struct {
	// head runs to the first line end, unless this is the first part; tail follows the last.
	head, tail []byte
	inHead     bool
	chunks     *bufio.Scanner
	ready      []byte
}

func newPart(suffix string, file io.Reader) *part {
	p := &part{inHead: suffix != firstPart, chunks: bufio.NewScanner(file)}
	p.chunks.Buffer(make([]byte, 64<<10), input.MaxLineBytes)
	p.chunks.Split(p.split)
	return p
}

func (p *part) split(data []byte, atEOF bool) (int, []byte, error) {
	first, last := bytes.IndexByte(data, '\n'), bytes.LastIndexByte(data, '\n')
	switch {
	case first >= 0 && p.inHead:
		p.head, p.inHead = bytes.Clone(data[:first+1]), false
		return first + 1, data[first : first+1], nil // the line end alone keeps the lines' numbers
	case last >= 0:
		return last + 1, data[:last+1], nil
	case atEOF:
		p.tail = bytes.Clone(data)
	}
	return 0, nil, nil
}

func (p *part) Read(to []byte) (int, error) {
	if len(p.ready) == 0 && p.chunks.Scan() {
		p.ready = p.chunks.Bytes()
	}
	switch err := p.chunks.Err(); {
	case len(p.ready) > 0:
		n := copy(to, p.ready)
		p.ready = p.ready[n:]
		return n, nil
	case errors.Is(err, bufio.ErrTooLong):
		return 0, input.ErrLongLine
	case err != nil:
		return 0, err
	}
	return 0, io.EOF
}

// seams returns the rows that a table's parts, by suffix, were cut in.
func seams(table Table, parts map[string]*part) (io.Reader, error) {
	var rows []byte
	for i, suffix := range slices.Sorted(maps.Keys(parts)) {
		if want := string([]byte{'a' + byte(i/26), 'a' + byte(i%26)}); suffix != want {
			return nil, fmt.Errorf("found %[1]s.RRF.%[2]s without %[1]s.RRF.%[3]s: load the folder that holds all the parts", table, suffix, want)
		}
		rows = append(append(rows, parts[suffix].head...), parts[suffix].tail...)
	}
	return bytes.NewReader(rows), nil
}
