package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the longest line, row of a table, JSON value and XML tag with its text.
const MaxLineBytes = 16 << 20

// ErrLongLine is the error for a line past MaxLineBytes.
var ErrLongLine = fmt.Errorf("found a line or value of over %d MiB, which is the limit", MaxLineBytes>>20)

// Text returns r as UTF-8 without a byte-order mark. UTF-16 is known by its
// mark. Other bytes pass unchanged, for Lines, JSON or XML to refuse.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Lines reads text a line at a time, after the manner of bufio.Scanner. A line
// ends with LF, CRLF or CR.
type Lines struct {
	scanner *bufio.Scanner
	number  int
	ended   bool
	// searched is how much of the line being read is known to hold no line end.
	searched int
	err      error
}

// NewLines reads the lines of Text(r).
func NewLines(r io.Reader) *Lines {
	l := &Lines{scanner: bufio.NewScanner(Text(r))}
	l.scanner.Buffer(make([]byte, bufferBytes), MaxLineBytes)
	l.scanner.Split(l.split)
	return l
}

// split is a bufio.SplitFunc. It withholds what is left after a failed read,
// so that the failure is reported and not the half line before it.
func (l *Lines) split(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data[l.searched:], "\r\n")
	if end >= 0 {
		end += l.searched
	}
	l.searched = 0
	switch {
	case end < 0 && atEOF && len(data) > 0 && l.scanner.Err() == nil:
		l.ended = false
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end+1 == len(data) && !atEOF:
		l.searched = max(len(data)-1, 0)
		return 0, nil, nil
	}
	l.ended = true
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

// Scan moves to the next line. It returns false at the end or at an error.
func (l *Lines) Scan() bool {
	if l.err != nil {
		return false
	}
	if !l.scanner.Scan() {
		err := l.scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = ErrLongLine
		}
		l.err = At(l.number+1, err)
		return false
	}
	l.number++
	if line := l.scanner.Bytes(); !utf8.Valid(line) {
		l.err = At(l.number, ErrNotUTF8)
	} else if bytes.IndexByte(line, 0) >= 0 {
		l.err = Errorf(l.number, "found a NUL byte, want text: if the file is UTF-16 without a byte-order mark, add --encoding utf-16le")
	}
	return l.err == nil
}

// Text is the current line without its end.
func (l *Lines) Text() string { return l.scanner.Text() }

// Number is the current line's number, from 1.
func (l *Lines) Number() int { return l.number }

// Ended reports whether the current line has a line end. Only the last can lack one.
func (l *Lines) Ended() bool { return l.ended }

// Err is the *Error that stopped Scan, or nil at the end of the text.
func (l *Lines) Err() error { return l.err }
