package fhir

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"

	"healthlex/internal/input"
)

// maxDepth is how deeply elements may nest.
const maxDepth = 200

var (
	errDeep = fmt.Errorf("found elements nested over %d deep, which is the limit", maxDepth)
	errMore = errors.New("found more after the end of the resource: save each resource as a file, or all in a Bundle")
)

// element is a part of a resource, alike from JSON and from XML. The items of a
// JSON array are elements of one name, as they are in XML.
type element struct {
	name, value string
	children    []element
}

func (e element) all(name string) iter.Seq[element] {
	return func(yield func(element) bool) {
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// child returns the first with a name, or an empty element.
func (e element) child(name string) element {
	for child := range e.all(name) {
		return child
	}
	return element{}
}

func (e element) get(name string) string { return e.child(name).value }

func readJSON(r io.Reader) (element, error) {
	d := input.NewJSON(r)
	d.UseNumber()
	found, err := appendJSON(nil, d, "", 0)
	if err == nil {
		if _, err = d.Token(); errors.Is(err, io.EOF) && len(found) == 1 {
			found[0].name = found[0].get("resourceType")
			return found[0], nil
		}
		err = errMore
	}
	return element{}, d.Failure(err, "a FHIR resource")
}

// appendJSON reads one value.
func appendJSON(elements []element, d *input.JSON, name string, depth int) ([]element, error) {
	if d.Line(); depth > maxDepth {
		return nil, errDeep
	}
	token, err := d.Token()
	switch token {
	case nil:
		return elements, err
	case json.Delim('['):
		for err == nil && d.More() {
			elements, err = appendJSON(elements, d, name, depth+1)
		}
	case json.Delim('{'):
		e := element{name: name}
		for err == nil && d.More() {
			if token, err = d.Token(); err == nil {
				e.children, err = appendJSON(e.children, d, fmt.Sprint(token), depth+1)
			}
		}
		elements = append(elements, e)
	default:
		return append(elements, element{name: name, value: fmt.Sprint(token)}), nil
	}
	if err == nil {
		_, err = d.Token()
	}
	return elements, err
}

func readXML(r io.Reader) (element, error) {
	d := input.XML(r)
	var open []element
	for {
		token, err := d.Token()
		if err != nil {
			return element{}, input.XMLError(d, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := element{name: token.Name.Local}
			for _, attribute := range token.Attr {
				if attribute.Name.Local == "value" {
					e.value = attribute.Value
				}
			}
			if open = append(open, e); len(open) > maxDepth {
				return element{}, input.XMLError(d, errDeep)
			}
		case xml.EndElement:
			e := open[len(open)-1]
			if open = open[:len(open)-1]; len(open) > 0 {
				open[len(open)-1].children = append(open[len(open)-1].children, e)
			} else if _, err := input.NextElement(d); errors.Is(err, io.EOF) {
				return e, nil
			} else {
				return element{}, input.XMLError(d, errMore)
			}
		}
	}
}
