package obographs

import (
	"encoding/json"
	"fmt"

	"healthlex/internal/input"
)

// decoder steps through JSON without holding it whole. Its errors have a line.
type decoder struct{ *input.JSON }

// object calls member with each key; member must consume the value.
func (d decoder) object(member func(key string) error) error {
	return d.within('{', func() error {
		token, err := d.Token()
		if err != nil {
			return d.failure(err)
		}
		key, _ := token.(string)
		return member(key)
	})
}

// array calls element for each one; element must consume it.
func (d decoder) array(element func() error) error { return d.within('[', element) }

// within takes null for an empty object or array.
func (d decoder) within(opening json.Delim, item func() error) error {
	token, err := d.Token()
	if err != nil || token == nil {
		return d.failure(err)
	}
	if token != opening {
		return d.failure(fmt.Errorf("found %s, want %v: is this OBO Graphs JSON?", input.Excerpt(fmt.Sprint(token)), opening))
	}
	for d.More() {
		d.Line()
		if err := item(); err != nil {
			return err
		}
	}
	_, err = d.Token()
	return d.failure(err)
}

// each decodes the elements of an array one by one.
func each[T node | edge | equivalents](d decoder, visit func(T)) error {
	return d.array(func() error {
		var element T
		if err := d.Decode(&element); err != nil {
			return d.failure(err)
		}
		visit(element)
		return nil
	})
}

// skip passes a value of any size.
func (d decoder) skip() error {
	for depth := 0; ; {
		token, err := d.Token()
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		if err := d.failure(err); err != nil || depth == 0 {
			return err
		}
	}
}

func (d decoder) failure(err error) error { return d.Failure(err, "OBO Graphs") }
