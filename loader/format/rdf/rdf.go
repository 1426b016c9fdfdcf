// Package rdf streams the triples of RDF 1.1 documents in Turtle, N-Triples and
// RDF/XML. It is lenient where a fault changes no meaning, and drops datatypes.
//
// Its tests compare it with rdflib. spdx/gordf cannot take its place: that reads
// only RDF/XML, and drops language tags and leaves entities unexpanded.
package rdf

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// Namespace starts the IRIs of RDF's own vocabulary.
const Namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

// Type is the predicate that Turtle writes as "a".
const Type = Namespace + "type"

// MaxDepth is how deeply nodes may nest.
const MaxDepth = 200

var errDeep = fmt.Errorf("found nodes nested over %d deep, which is the limit", MaxDepth)

// Kind says what a Term is.
type Kind uint8

// The kinds.
const (
	IRI Kind = iota
	Blank
	Literal
)

// Term is a subject or an object.
type Term struct {
	Kind Kind
	// Value is an IRI, a blank node's label within its document, or a literal's text.
	Value string
	// Lang is a literal's language tag, if it has one.
	Lang string
}

// Triple is one statement.
type Triple struct {
	Subject   Term
	Predicate string
	Object    Term
}

// emitter is what both syntaxes need to state triples.
type emitter struct {
	visit  func(Triple)
	blanks int
	depth  int
}

// blank makes a node whose label no document can spell.
func (e *emitter) blank() Term {
	e.blanks++
	return Term{Kind: Blank, Value: " " + strconv.Itoa(e.blanks)}
}

// list states a collection and returns its head.
func (e *emitter) list(items []Term) Term {
	rest := Term{Value: Namespace + "nil"}
	for i := len(items) - 1; i >= 0; i-- {
		cell := e.blank()
		e.visit(Triple{cell, Namespace + "first", items[i]})
		e.visit(Triple{cell, Namespace + "rest", rest})
		rest = cell
	}
	return rest
}

// resolve makes a reference absolute. Without a base it stays as written, so
// that a code does not depend on where the file lies.
func resolve(base, reference string) string {
	end := strings.IndexAny(reference, ":/?#")
	if base == "" || end > 0 && reference[end] == ':' {
		return reference
	}
	base, _, _ = strings.Cut(base, "#")
	path, fragment, hasFragment := strings.Cut(reference, "#")
	// net/url would percent-encode letters that an IRI may hold, so plain names avoid it.
	switch {
	case path == "":
	case end != 0 && !strings.Contains(path, "./") && path[0] != '.' && strings.Count(base, "/") > 2 && !strings.Contains(base, "?"):
		base = base[:strings.LastIndexByte(base, '/')+1] + path
	default:
		from, err := url.Parse(base)
		if err == nil {
			from, err = from.Parse(path)
		}
		if err != nil {
			return reference
		}
		base = from.String()
	}
	if hasFragment {
		return base + "#" + fragment
	}
	return base
}
