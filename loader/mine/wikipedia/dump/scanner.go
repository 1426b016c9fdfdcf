package dump

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"
)

// MaxElementBytes is the longest text or tag. Wikipedia's own limit on a page
// is 2 MiB, which escaping makes at most six times longer.
const MaxElementBytes = 16 << 20

var errLongElement = fmt.Errorf("found an element of over %d MiB, which is the limit: is this a MediaWiki XML dump?", MaxElementBytes>>20)

// tag is valid until the scanner moves on.
type tag struct {
	name          string
	attributes    []byte
	closes, empty bool
}

func (t tag) attribute(name string) string {
	_, rest, _ := bytes.Cut(t.attributes, []byte(name+"="))
	if len(rest) == 0 {
		return ""
	}
	value, _, _ := bytes.Cut(rest[1:], rest[:1])
	return unescape(value)
}

// scanner cuts XML into tags and the character data before each.
type scanner struct {
	r            *bufio.Reader
	line         int
	data, markup []byte
}

func newScanner(r io.Reader) *scanner {
	return &scanner{r: bufio.NewReaderSize(r, 64<<10), line: 1}
}

// content is the text between the current tag and the one before it.
func (s *scanner) content() string { return unescape(s.data) }

// next returns io.EOF at an end between tags, and io.ErrUnexpectedEOF at one inside a tag.
func (s *scanner) next() (t tag, err error) {
	s.data = s.data[:0]
	for {
		if s.data, err = s.readUntil(s.data, '<'); err != nil {
			return tag{}, err
		}
		s.data = s.data[:len(s.data)-1]
		if err := s.readMarkup(); err != nil {
			return tag{}, err
		}
		if literal, ok := bytes.CutPrefix(s.markup, []byte("![CDATA[")); ok {
			literal = literal[:len(literal)-len("]]>")]
			s.data = append(s.data, bytes.ReplaceAll(literal, []byte("&"), []byte("&amp;"))...)
		} else if s.markup[0] != '!' && s.markup[0] != '?' {
			return parseTag(s.markup[:len(s.markup)-1]), nil
		}
	}
}

// readMarkup reads from after a "<" to the ">" that ends the tag, comment or CDATA section.
func (s *scanner) readMarkup() (err error) {
	s.markup = s.markup[:0]
	for {
		if s.markup, err = s.readUntil(s.markup, '>'); errors.Is(err, io.EOF) {
			return io.ErrUnexpectedEOF
		}
		if err != nil || !unfinished(s.markup, "![CDATA[", "]]>") && !unfinished(s.markup, "!--", "-->") {
			return err
		}
	}
}

func unfinished(markup []byte, opening, closing string) bool {
	rest, opened := bytes.CutPrefix(markup, []byte(opening))
	return opened && !bytes.HasSuffix(rest, []byte(closing))
}

func (s *scanner) readUntil(dst []byte, delimiter byte) ([]byte, error) {
	for {
		chunk, err := s.r.ReadSlice(delimiter)
		if len(dst)+len(chunk) > MaxElementBytes {
			return dst, errLongElement
		}
		s.line += bytes.Count(chunk, []byte{'\n'})
		if dst = append(dst, chunk...); !errors.Is(err, bufio.ErrBufferFull) {
			return dst, err
		}
	}
}

func parseTag(markup []byte) tag {
	var t tag
	markup, t.closes = bytes.CutPrefix(markup, []byte("/"))
	markup, t.empty = bytes.CutSuffix(markup, []byte("/"))
	if space := bytes.IndexAny(markup, " \t\r\n"); space >= 0 {
		markup, t.attributes = markup[:space], markup[space:]
	}
	t.name = string(markup)
	return t
}

// unescape resolves XML's references. It is several times faster than
// html.UnescapeString on the four that fill wikitext.
func unescape(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	for {
		i := bytes.IndexByte(data, '&')
		if i < 0 {
			text.Write(data)
			return text.String()
		}
		text.Write(data[:i])
		data = data[i:]
		length := max(1, 1+bytes.IndexByte(data[:min(len(data), len("&#x10FFFF;"))], ';'))
		switch string(data[:length]) {
		case "&lt;":
			text.WriteByte('<')
		case "&gt;":
			text.WriteByte('>')
		case "&quot;":
			text.WriteByte('"')
		case "&amp;":
			text.WriteByte('&')
		default:
			text.WriteString(html.UnescapeString(string(data[:length])))
		}
		data = data[length:]
	}
}
