package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is that of the text files which do not state their own. It is the value of a flag.
type Encoding struct {
	name    string
	charset encoding.Encoding
}

// UTF8 is the zero Encoding.
var UTF8 Encoding

// Set takes any name of the WHATWG Encoding Standard.
func (e *Encoding) Set(name string) error {
	charset, err := htmlindex.Get(name)
	if err != nil {
		return fmt.Errorf("found the encoding %q, want a name such as windows-1252, macintosh, gb18030, shift_jis or utf-16le", name)
	}
	if *e = (Encoding{name, charset}); charset == unicode.UTF8 {
		*e = UTF8
	}
	return nil
}

func (e Encoding) String() string { return e.name }

// Type is the word for the flag's value.
func (Encoding) Type() string { return "name" }

// Open is the package's Open, followed by Decode.
func (e Encoding) Open(path string) (io.ReadCloser, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	return readCloser{e.Decode(file), file.Close}, nil
}

// Decode returns the text of r as UTF-8. A byte-order mark and XML's declaration
// of another encoding than UTF-8 come first, and a workbook or the like stays as it is.
func (e Encoding) Decode(r io.Reader) io.Reader {
	if e.charset == nil {
		return r
	}
	buffered := bufio.NewReader(r)
	if _, err := Peek(buffered, 1); err != nil {
		return readerFunc(func([]byte) (int, error) { return 0, err })
	}
	if head, _ := buffered.Peek(buffered.Buffered()); IsZip(head) || Foreign(head) != nil || declaresEncoding(head) {
		return buffered
	}
	text := transform.NewReader(buffered, unicode.BOMOverride(e.charset.NewDecoder()))
	return readerFunc(func(p []byte) (int, error) {
		n, err := text.Read(p)
		// A decoder writes this character for bytes that its encoding lacks.
		if at := bytes.Index(p[:n], []byte(string(utf8.RuneError))); at >= 0 {
			return at, fmt.Errorf("found bytes that are not %s text: is --encoding right?", e.name)
		}
		return n, err
	})
}

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

func declaresEncoding(head []byte) bool {
	m := xmlEncoding.FindSubmatch(head)
	return m != nil && !strings.EqualFold(string(m[1]), "utf-8")
}
