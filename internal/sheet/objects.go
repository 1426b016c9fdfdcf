package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"healthlex/internal/input"
)

// headObjects is how many JSON objects are taken to show a file's keys.
const headObjects = 1000

// objects is JSON Lines, or one JSON array of objects. Keys are its header.
type objects struct {
	decoder *input.JSON
	// inArray is true until the closing bracket of an array is read.
	inArray bool
	head    []object
}

type object struct {
	line   int
	values map[string]any
}

func newObjects(r io.Reader, array bool) (*objects, error) {
	o := &objects{decoder: input.NewJSON(r), inArray: array}
	o.decoder.UseNumber()
	if array {
		if _, err := o.decoder.Token(); err != nil {
			return nil, o.failure(err)
		}
	}
	for len(o.head) < headObjects {
		next, err := o.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		o.head = append(o.head, next)
	}
	return o, nil
}

func (o *objects) next() (object, error) {
	more := o.decoder.More()
	next := object{line: o.decoder.Line()}
	if !more && o.inArray {
		if _, err := o.decoder.Token(); err != nil {
			return object{}, o.failure(err)
		}
		o.inArray = false
		return o.next()
	}
	err := o.decoder.Decode(&next.values)
	if err == nil || errors.Is(err, io.EOF) && !o.inArray {
		return next, err
	}
	return object{}, o.failure(err)
}

func (o *objects) failure(err error) error { return o.decoder.Failure(err, "one object on each line") }

func (o *objects) header(columns []Column, _ chooser, _ map[string]int) (header, error) {
	if len(o.head) == 0 {
		return header{}, input.ErrEmpty
	}
	seen, keys := map[string]bool{}, map[string]string{}
	for _, object := range o.head {
		for key := range object.values {
			seen[key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(seen)) {
		keys[fold(key)] = key
	}
	return match(o.head[0].line, slices.Sorted(maps.Values(keys)), columns), nil
}

// rows matches each object's own keys, since optional ones may first show late in a file.
func (o *objects) rows(_ header, columns []Column, yield func(Row) bool) error {
	var h header
	for {
		next, err := o.take()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if h.at == nil || !next.hasKeys(h.cells) {
			h = match(next.line, slices.Sorted(maps.Keys(next.values)), columns)
		}
		row, err := next.row(h, columns)
		if err != nil {
			return err
		}
		if !yield(row) {
			return nil
		}
	}
}

func (o *objects) take() (object, error) {
	if len(o.head) == 0 {
		return o.next()
	}
	next := o.head[0]
	o.head = o.head[1:]
	return next, nil
}

func (o object) hasKeys(keys []string) bool {
	for _, key := range keys {
		if _, ok := o.values[key]; !ok {
			return false
		}
	}
	return len(keys) == len(o.values)
}

func (o object) row(h header, columns []Column) (Row, error) {
	row := Row{Line: o.line, cells: make([]string, len(h.at)), object: o.values}
	for i, at := range h.at {
		if at < 0 || columns[i].Name == Ignore {
			continue
		}
		elements, isList := o.values[h.cells[at]].([]any)
		if !isList {
			elements = []any{o.values[h.cells[at]]}
		}
		texts, ok := scalars(elements)
		if !ok {
			return Row{}, input.Errorf(o.line, "found nested JSON under %q, want text or a list of texts", h.cells[at])
		}
		row.cells[i] = strings.Join(texts, "|")
		if isList {
			if row.lists == nil {
				row.lists = map[int][]string{}
			}
			row.lists[i] = texts
		}
	}
	return row, nil
}

// scalars returns the values that are not empty as text, or false if one is nested.
func scalars(values []any) (texts []string, ok bool) {
	for _, value := range values {
		switch value := value.(type) {
		case nil:
		case string:
			if text := trim(value); text != "" {
				texts = append(texts, text)
			}
		case json.Number, bool:
			texts = append(texts, fmt.Sprint(value))
		default:
			return nil, false
		}
	}
	return texts, true
}
