package rdf

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"healthlex/internal/input"
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// ReadXML visits the triples of a document in RDF/XML. It follows
// https://www.w3.org/TR/rdf-syntax-grammar/, but does not reify statements or
// number rdf:li, and keeps only the text of an XML literal.
func ReadXML(r io.Reader, visit func(Triple)) error {
	p := xmlParser{emitter{visit: visit}, input.XML(r)}
	if err := p.document(); err != nil {
		return input.XMLError(p.decoder, err)
	}
	return nil
}

type xmlParser struct {
	emitter
	decoder *xml.Decoder
}

// element is a start tag with what it inherits.
type element struct {
	name       string
	base, lang string
	// syntax holds RDF's own attributes, such as "about"; properties are the others.
	syntax     map[string]string
	properties []xml.Attr
}

func newElement(parent element, start xml.StartElement) element {
	e := element{name: start.Name.Space + start.Name.Local, base: parent.base, lang: parent.lang, syntax: map[string]string{}}
	for _, a := range start.Attr {
		switch space, local := a.Name.Space, a.Name.Local; {
		case space == xmlNamespace && local == "lang":
			e.lang = a.Value
		case space == xmlNamespace && local == "base":
			e.base = resolve(parent.base, a.Value)
		case space == xmlNamespace, space == "xmlns", local == "xmlns":
		case space == "", space == Namespace && local != "type" && local != "value":
			e.syntax[local] = a.Value
		default:
			e.properties = append(e.properties, a)
		}
	}
	return e
}

func (p *xmlParser) document() error {
	for {
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			return errors.New("found no XML element, want <rdf:RDF>")
		}
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.Directive:
			p.declareEntities(token)
		case xml.StartElement:
			if token.Name.Space == "" {
				return fmt.Errorf("found <%s>, want <rdf:RDF>", token.Name.Local)
			}
			root := newElement(element{}, token)
			if root.name == Namespace+"RDF" {
				_, err = p.content(root, func(e element) error { _, err := p.node(e); return err })
			} else {
				_, err = p.node(root)
			}
			return err
		}
	}
}

// Entities abbreviate namespaces, so a short limit stops only those that multiply each other.
const maxEntityBytes = 500

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+(?:"([^"]*)"|'([^']*)')`)
	entityReference   = regexp.MustCompile(`&[^;&\s]+;`)
)

func (p *xmlParser) declareEntities(doctype xml.Directive) {
	entities := map[string]string{}
	for _, m := range entityDeclaration.FindAllStringSubmatch(string(doctype), -1) {
		if len(m[2]+m[3]) > maxEntityBytes {
			continue
		}
		value := entityReference.ReplaceAllStringFunc(m[2]+m[3], func(reference string) string {
			return cmp.Or(entities[strings.Trim(reference, "&;")], reference)
		})
		if len(value) <= maxEntityBytes {
			entities[m[1]] = value
		}
	}
	p.decoder.Entity = entities
}

// content reads up to parent's end tag and returns its text. Each child element
// goes to child, which must consume it; with no child, their text is included.
func (p *xmlParser) content(parent element, child func(element) error) (string, error) {
	if p.depth++; p.depth > MaxDepth {
		return "", errDeep
	}
	defer func() { p.depth-- }()
	var text strings.Builder
	for {
		token, err := p.decoder.Token()
		switch token := token.(type) {
		case xml.EndElement:
			return text.String(), nil
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if child != nil {
				err = child(newElement(parent, token))
			} else {
				var inner string
				inner, err = p.content(parent, nil)
				text.WriteString(inner)
			}
		}
		if err != nil {
			return "", err
		}
	}
}

// named is the node that an element names with the attribute, or with rdf:nodeID.
func (e element) named(attribute string) (Term, bool) {
	if reference, ok := e.syntax[attribute]; ok {
		return Term{Value: resolve(e.base, reference)}, true
	}
	label, ok := e.syntax["nodeID"]
	return Term{Kind: Blank, Value: label}, ok
}

func (p *xmlParser) node(e element) (Term, error) {
	subject, named := e.named("about")
	if id, ok := e.syntax["ID"]; ok {
		subject = Term{Value: resolve(e.base, "#"+id)}
	} else if !named {
		subject = p.blank()
	}
	if e.name != Namespace+"Description" {
		p.visit(Triple{subject, Type, Term{Value: e.name}})
	}
	return subject, p.describe(subject, e)
}

// describe states e's attributes and children as properties of subject.
func (p *xmlParser) describe(subject Term, e element) error {
	for _, a := range e.properties {
		predicate, object := a.Name.Space+a.Name.Local, Term{Literal, a.Value, e.lang}
		if predicate == Type {
			object = Term{Value: resolve(e.base, a.Value)}
		}
		p.visit(Triple{subject, predicate, object})
	}
	_, err := p.content(e, func(property element) error {
		object, err := p.object(property)
		if err == nil {
			p.visit(Triple{subject, property.name, object})
		}
		return err
	})
	return err
}

// object reads a property element.
func (p *xmlParser) object(e element) (Term, error) {
	if object, ok := e.named("resource"); ok {
		return object, p.describe(object, e)
	}
	parseType := e.syntax["parseType"]
	if parseType == "Resource" || len(e.properties) > 0 {
		object := p.blank()
		return object, p.describe(object, e)
	}
	if parseType != "" && parseType != "Collection" {
		text, err := p.content(e, nil)
		return Term{Kind: Literal, Value: text}, err
	}
	var nodes []Term
	text, err := p.content(e, func(child element) error {
		node, err := p.node(child)
		nodes = append(nodes, node)
		return err
	})
	switch {
	case parseType == "Collection":
		return p.list(nodes), err
	case len(nodes) > 0:
		return nodes[0], err
	case e.syntax["datatype"] != "":
		return Term{Kind: Literal, Value: text}, err
	}
	return Term{Literal, text, e.lang}, err
}
