// Package owl reads OWL ontologies and SKOS concept schemes in Turtle, N-Triples
// or RDF/XML. One reader serves both, since files mix their properties freely.
// It takes what a file states, and runs no reasoner.
package owl

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/order"
	"healthlex/loader/format/ontology"
	"healthlex/loader/format/rdf"
)

// xmlStart tells a tag from an IRI, which holds no space.
var xmlStart = regexp.MustCompile(`^\s*<([?!]|[\w:.-]+\s)`)

var otherSyntaxes = []struct {
	name  string
	start *regexp.Regexp
}{
	{"OWL's functional syntax", regexp.MustCompile(`^\s*(#[^\r\n]*\s+)*(Prefix\s*\([^\r\n]*=\s*<|Ontology\s*\(\s*<)`)},
	{"OWL's Manchester syntax", regexp.MustCompile(`^\s*(#[^\r\n]*\s+)*(Prefix:\s+[\w.-]*:|Ontology:)\s*<`)},
	{"OWL/XML", regexp.MustCompile(`^\s*((<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE[^\[]*\[[^\]]*\]\s*>)\s*)*<(owl:)?Ontology\s`)},
	{"JSON-LD", regexp.MustCompile(`^\s*[\[{](?s:.*?)"@(id|context|graph)"\s*:(?s:.*?)(2002/07/owl#|skos/core#)`)},
}

// OtherSyntax names the syntax of OWL that a file starts in, if it is one that is not read.
func OtherSyntax(head []byte) string {
	for _, syntax := range otherSyntaxes {
		if syntax.start.Match(head) {
			return syntax.name
		}
	}
	return ""
}

// Read returns the classes or concepts that have a name in one of langs, and what it left out.
func Read(r io.Reader, langs []string) (*graph.Facts, graph.Skips, error) {
	text := bufio.NewReaderSize(input.Text(r), 16<<10)
	head, err := input.Peek(text, text.Size())
	if err != nil {
		return nil, nil, err
	}
	if syntax := OtherSyntax(head); syntax != "" {
		return nil, nil, fmt.Errorf("found %s, want RDF/XML or Turtle: convert it with `robot convert --input FILE --output NEW.owl`, or with Save as in Protégé", syntax)
	}
	parse := rdf.ReadTurtle
	if xmlStart.Match(head) {
		parse = rdf.ReadXML
	}
	all := nodes{byTerm: map[rdf.Term]*node{}, properties: map[string]*property{}}
	if err := parse(text, all.add); err != nil {
		return nil, nil, err
	}
	d := newDocument(all.order, langs)
	facts := d.facts()
	if len(facts.Classes)+len(facts.Mappings)+len(d.skips) == 0 {
		return nil, nil, errors.New("found RDF without OWL classes or SKOS concepts")
	}
	return facts, d.skips, nil
}

// document is a file's nodes on their way to being an ontology.
type document struct {
	ontology.Ontology
	nodes  []*node
	format graph.Format
	// foundry is set for an ontology of the OBO Foundry, which is read as its OBO release is.
	foundry bool
	// namespace is the commonest among the classes.
	namespace string
	axioms    map[axiom][]*node
	skips     graph.Skips
}

// newDocument takes a file for OWL if it has more classes than concepts. In a
// concept scheme, classes only describe its form.
func newDocument(all []*node, langs []string) *document {
	d := &document{nodes: all, format: graph.FormatSKOS, axioms: axiomsOf(all), skips: graph.Skips{}}
	d.Langs, d.TypeLabels = langs, map[string]string{}
	classes, concepts, namespaces := 0, 0, map[string]int{}
	for _, n := range all {
		switch {
		case n.isClass():
			classes++
			namespace, _ := split(n.iri)
			if namespaces[namespace]++; cmp.Or(namespaces[namespace]-namespaces[d.namespace], strings.Compare(d.namespace, namespace)) > 0 {
				d.namespace = namespace
			}
		case n.role == concept, n.role == untyped && n.has(isPreferredName):
			concepts++
		}
	}
	if classes > concepts {
		d.format = graph.FormatOWL
	}
	d.describe()
	return d
}

func isPreferredName(u ontology.Use) bool { return u == ontology.PreferredName }

// describe notes what the ontology or the concept scheme says of itself.
func (d *document) describe() {
	var about node
	for _, n := range d.nodes {
		if n.role != describesFile {
			continue
		}
		about.statements = append(about.statements, n.statements...)
		if d.format == graph.FormatOWL && !d.foundry && strings.Contains(n.iri, notation.OBOBase) {
			d.ID, d.foundry, d.English = n.iri, true, true
		}
	}
	first := d.FirstLanguage()
	inFirst := func(s statement) bool { return s.tag == "" || strings.HasPrefix(strings.ToLower(s.tag), first) }
	slices.SortFunc(about.statements, func(a, b statement) int {
		return cmp.Or(order.TrueFirst(inFirst(a), inFirst(b)), strings.Compare(a.value, b.value))
	})
	value := func(properties ...string) string { return about.first(properties...).value }
	for s := range about.all(rdfs + "comment") {
		d.Annotate(s.iri, s.value)
	}
	d.Title = cmp.Or(value(dc+"title", dct+"title"), value(skos+"prefLabel"), value(rdfs+"label"))
	d.Licence = cmp.Or(value(dct+"license", dc+"license"), value(dct+"rights", dc+"rights"))
	if d.Version = cmp.Or(value(owl+"versionInfo"), value(owl+"versionIRI")); d.foundry {
		d.Version = cmp.Or(value(owl+"versionIRI"), d.Version)
	}
	d.Restricted = restrictionLevel.MatchString(value(useGuidelines))
	for s := range about.all(owl + "imports") {
		if !isBuiltIn(s.value) {
			d.skips["imported ontologies, which must be loaded by themselves"]++
		}
	}
}

var restrictionLevel = regexp.MustCompile(`restriction level [1-9]`)

func (d *document) facts() *graph.Facts {
	for _, n := range d.nodes {
		switch isTerm := d.isTerm(n); {
		case isTerm && n.iri == "":
			d.skips["concepts without an IRI"]++
		case isTerm:
			d.Terms = input.Append(d.Terms, d.term(n))
		case n.iri != "" && n.role != describesFile:
			if n.role == individual && n.has(ontology.Use.IsName) {
				d.skips["individuals"]++
			}
			d.align(n)
		}
	}
	return d.Facts(d.format, d.skips)
}

// isTerm also takes a node with a preferred label and no type, as many files leave it out.
func (d *document) isTerm(n *node) bool {
	switch {
	case n.role == concept:
		return true
	case d.format == graph.FormatOWL:
		return n.isClass() || n.role == untyped && n.iri != "" && n.has(isPreferredName)
	}
	return (n.role <= individual || n.isClass()) && n.has(isPreferredName)
}

// align keeps the matches of what the file only names, as a file of alignments does.
func (d *document) align(n *node) {
	for _, s := range n.statements {
		relation := s.use.Relation()
		if s.iri == owl+"equivalentClass" {
			relation = graph.ExactMatch
		}
		if relation != "" && relation != graph.Cited && s.value != "" && n.role != notConcept {
			d.Mappings = append(d.Mappings, graph.Mapping{Subject: notation.Code(n.iri), Object: notation.Code(s.value), Relation: relation})
		}
	}
}
