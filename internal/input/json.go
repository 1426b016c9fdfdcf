package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// JSON decodes a stream of UTF-8, and knows the line that it has reached. Call
// Line at each value: one that runs on for MaxLineBytes is refused.
type JSON struct {
	*json.Decoder
	text io.Reader
	// offset is how far reading has come, and reached how far decoding had at the last call of Line.
	offset, reached int64
	// breaks are the offsets of the line feeds that Line has not yet passed.
	breaks []int64
	passed int
}

// NewJSON decodes Text(r).
func NewJSON(r io.Reader) *JSON {
	j := &JSON{text: transform.NewReader(Text(r), encoding.UTF8Validator)}
	j.Decoder = json.NewDecoder(readerFunc(j.read))
	return j
}

func (j *JSON) read(p []byte) (int, error) {
	if j.offset-j.reached > MaxLineBytes {
		return 0, At(j.passed+1, ErrLongLine)
	}
	n, err := j.text.Read(p)
	for line := range bytes.Lines(p[:n]) {
		if j.offset += int64(len(line)); line[len(line)-1] == '\n' {
			j.breaks = append(j.breaks, j.offset-1)
		}
	}
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = ErrNotUTF8
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = At(j.lastLine(), err)
	}
	return n, err
}

// Line is the line that decoding has reached.
func (j *JSON) Line() int {
	j.reached = j.InputOffset()
	for len(j.breaks) > 0 && j.breaks[0] < j.reached {
		j.breaks = j.breaks[1:]
		j.passed++
	}
	return j.passed + 1
}

func (j *JSON) lastLine() int { return j.passed + len(j.breaks) + 1 }

// Failure words a decoder's error, if there is one, and puts it at the line
// where its value starts. Want names what the file should hold.
func (j *JSON) Failure(err error, want string) error {
	line := j.Line()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return Errorf(j.lastLine(), "%w: its JSON ends early", ErrCutOff)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field != "" {
			return Errorf(line, "found a JSON %s at %q, want %s", wrong.Value, wrong.Field, want)
		}
		return Errorf(line, "found a JSON %s, want %s", wrong.Value, want)
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Errorf(line, "found broken JSON, want %s: %w", want, err)
	}
	return At(line, err)
}
