package input

import (
	"errors"
	"fmt"
)

// Causes that every reader may report.
var (
	ErrEmpty   = errors.New("the file is empty")
	ErrCutOff  = errors.New("the file is cut off")
	ErrNotUTF8 = errors.New(`found bytes that are not UTF-8 text: name the file's encoding, such as --encoding windows-1252 or --encoding gb18030, or save it as UTF-8 (in Excel, "CSV UTF-8")`)
)

// Error is a fault at a place in a file. Readers of streams give the line, and
// whoever opened the file adds its name with Named.
type Error struct {
	Name string
	// Line counts from 1; 0 means the file as a whole.
	Line int
	Err  error
}

func (e *Error) Error() string {
	switch {
	case e.Name == "":
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an Error at a line.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// At puts err at a line, unless it is nil or has a place already.
func At(line int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	return &Error{Line: line, Err: err}
}

// Named puts err in the named file, unless it is nil or names a file already.
func Named(name string, err error) error {
	placed, ok := errors.AsType[*Error](err)
	switch {
	case err == nil, ok && placed.Name != "":
		return err
	case ok:
		return &Error{Name: name, Line: placed.Line, Err: placed.Err}
	}
	return &Error{Name: name, Err: err}
}

// Excerpt shortens text for an error message.
func Excerpt(text string) string {
	short := fmt.Sprintf("%.60s", text)
	if len(short) < len(text) {
		return short + "…"
	}
	return text
}
