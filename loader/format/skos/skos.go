// Package skos reads SKOS concept schemes, with plain or SKOS-XL labels, in
// Turtle, N-Triples or RDF/XML.
package skos

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/loader/format/rdf"
)

const (
	core = "http://www.w3.org/2004/02/skos/core#"
	xl   = "http://www.w3.org/2008/05/skos-xl#"
	owl  = "http://www.w3.org/2002/07/owl#"
	rdfs = "http://www.w3.org/2000/01/rdf-schema#"
	dc   = "http://purl.org/dc/elements/1.1/"
	dct  = "http://purl.org/dc/terms/"
)

// xmlStart tells a tag from an IRI, which holds no space.
var xmlStart = regexp.MustCompile(`^\s*<([?!]|[\w:.-]+\s)`)

// Read returns the concepts that have a name in one of langs, and what it left
// out. A label without a language is in the first of langs, or in English.
func Read(r io.Reader, langs language.Filter) (*graph.Facts, graph.Skips, error) {
	text := bufio.NewReader(input.Text(r))
	head, err := input.Peek(text, 512)
	if err != nil {
		return nil, nil, err
	}
	parse := rdf.ReadTurtle
	if xmlStart.Match(head) {
		parse = rdf.ReadXML
	}
	s := scheme{langs: langs, nodes: map[rdf.Term]*node{}, languages: map[string]string{}, skips: graph.Skips{}}
	if err := parse(text, s.add); err != nil {
		return nil, nil, err
	}
	facts := s.facts()
	if len(facts.Classes)+len(facts.Mappings)+len(s.skips) == 0 {
		return nil, nil, errors.New("found RDF without SKOS concepts: for an OWL ontology, load its OBO or OBO Graphs JSON release")
	}
	return facts, s.skips, nil
}

// scheme gathers triples by subject, since they may come in any order.
type scheme struct {
	langs language.Filter
	nodes map[rdf.Term]*node
	order []*node
	// languages remembers what each tag parses to; "" for a tag that does not.
	languages map[string]string
	skips     graph.Skips
}

// role is what a node's types make it. Of several, the highest holds.
type role uint8

const (
	untyped role = iota
	notConcept
	describesFile
	concept
)

var roles = map[string]role{
	core + "Concept": concept, core + "ConceptScheme": describesFile, owl + "Ontology": describesFile,
	core + "Collection": notConcept, core + "OrderedCollection": notConcept, xl + "Label": notConcept,
	rdf.Namespace + "Property": notConcept, owl + "ObjectProperty": notConcept,
	owl + "DatatypeProperty": notConcept, owl + "AnnotationProperty": notConcept,
}

// use is what a text is for. Among names, and among definitions, the lowest is best.
type use uint8

const (
	prefLabel use = iota
	plainLabel
	altLabel
	hiddenLabel
	definition
	scopeNote
	literalForm
	title
	licence
	rights
	version
	// marks describe a SKOS-XL label.
	marks
)

var uses = map[string]use{
	core + "prefLabel": prefLabel, core + "altLabel": altLabel, core + "hiddenLabel": hiddenLabel, rdfs + "label": plainLabel,
	xl + "prefLabel": prefLabel, xl + "altLabel": altLabel, xl + "hiddenLabel": hiddenLabel, xl + "literalForm": literalForm,
	core + "definition": definition, core + "scopeNote": scopeNote, rdf.Namespace + "value": literalForm,
	dc + "title": title, dct + "title": title, dct + "license": licence, dct + "rights": rights,
	owl + "versionInfo": version, notation.MarksProperty: marks,
}

type text struct {
	use         use
	value, lang string
	// holder, if set, is the node whose literalForm is the text.
	holder *node
	marks  notation.Marks
}

type node struct {
	// code is empty for a blank node.
	code                 string
	role                 role
	deprecated           bool
	texts                []text
	parents, successors  []*node
	matches, cuis, types []string
}

func (s *scheme) node(term rdf.Term) *node {
	n := s.nodes[term]
	if n == nil {
		n = &node{}
		if term.Value = strings.Clone(term.Value); term.Kind != rdf.Blank {
			n.code = notation.Code(term.Value)
		}
		s.nodes[term], s.order = n, append(s.order, n)
	}
	return n
}

func (s *scheme) add(t rdf.Triple) {
	if use, ok := uses[t.Predicate]; ok {
		s.addText(s.node(t.Subject), use, t.Object)
		return
	}
	switch t.Predicate {
	case rdf.Type:
		if role, ok := roles[t.Object.Value]; ok {
			n := s.node(t.Subject)
			n.role = max(n.role, role)
		}
	case core + "broader":
		n := s.node(t.Subject)
		n.parents = append(n.parents, s.node(t.Object))
	case core + "narrower":
		n := s.node(t.Object)
		n.parents = append(n.parents, s.node(t.Subject))
	case core + "exactMatch":
		if t.Object.Kind != rdf.Blank {
			n := s.node(t.Subject)
			n.matches = append(n.matches, strings.Clone(notation.Code(t.Object.Value)))
		}
	case core + "closeMatch":
		if cui, ok := notation.CUI(t.Object.Value); ok {
			n := s.node(t.Subject)
			n.cuis = append(n.cuis, strings.Clone(cui))
		}
	case notation.TypeProperty:
		if id, ok := strings.CutPrefix(t.Object.Value, notation.TypeBase); ok {
			n := s.node(t.Subject)
			n.types = append(n.types, strings.Clone(id))
		}
	case owl + "deprecated":
		s.node(t.Subject).deprecated = t.Object.Value == "true" || t.Object.Value == "1"
	case dct + "isReplacedBy":
		n := s.node(t.Subject)
		n.successors = append(n.successors, s.node(t.Object))
	}
}

func (s *scheme) addText(n *node, use use, object rdf.Term) {
	if object.Kind != rdf.Literal && use != licence {
		n.texts = append(n.texts, text{use: use, holder: s.node(object)})
		return
	}
	n.texts = append(n.texts, text{use: use, value: strings.Clone(object.Value), lang: s.language(object.Lang)})
}

func (s *scheme) language(tag string) string {
	if tag == "" {
		return s.firstLanguage()
	}
	lang, known := s.languages[tag]
	if !known {
		// A tag that names no language leaves "", and its labels are counted.
		lang, _ = language.Parse(tag)
		s.languages[strings.Clone(tag)] = lang
	}
	return lang
}

func (s *scheme) firstLanguage() string {
	if len(s.langs) > 0 {
		return s.langs[0]
	}
	return graph.English
}
