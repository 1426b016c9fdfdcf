package input

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
)

// XML returns a decoder of Text(r) that honours the declared encoding.
func XML(r io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(shortTags(Text(r)))
	decoder.CharsetReader = func(label string, text io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return text, nil // Text has decoded it.
		}
		return charset.NewReaderLabel(label, text)
	}
	return decoder
}

// shortTags refuses a run of MaxLineBytes in which no tag starts.
func shortTags(r io.Reader) io.Reader {
	run := 0
	return readerFunc(func(p []byte) (int, error) {
		if run > MaxLineBytes {
			return 0, ErrLongLine
		}
		n, err := r.Read(p)
		if run += n; bytes.IndexByte(p[:n], '<') >= 0 {
			run = 0
		}
		return n, err
	})
}

// NextElement skips to the next start tag.
func NextElement(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		if element, ok := token.(xml.StartElement); ok || err != nil {
			return element, err
		}
	}
}

// XMLError words a decoder's failure and puts it at its line.
func XMLError(decoder *xml.Decoder, err error) error {
	line, _ := decoder.InputPos()
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return At(line, err)
	case strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return Errorf(line, "%w: its XML ends early", ErrCutOff)
	case syntax.Msg == "invalid UTF-8":
		return At(line, ErrNotUTF8)
	}
	return Errorf(line, "found broken XML: %s", syntax.Msg)
}
