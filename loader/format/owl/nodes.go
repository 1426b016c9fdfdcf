package owl

import (
	"iter"
	"slices"
	"strings"

	"healthlex/graph/notation"
	"healthlex/loader/format/ontology"
	"healthlex/loader/format/rdf"
)

const (
	skos     = "http://www.w3.org/2004/02/skos/core#"
	xl       = "http://www.w3.org/2008/05/skos-xl#"
	owl      = "http://www.w3.org/2002/07/owl#"
	rdfs     = "http://www.w3.org/2000/01/rdf-schema#"
	dc       = "http://purl.org/dc/elements/1.1/"
	dct      = "http://purl.org/dc/terms/"
	oboInOwl = "http://www.geneontology.org/formats/oboInOwl#"
	// useGuidelines is where BioPortal's files from UMLS state their restriction level.
	useGuidelines = "http://creativecommons.org/ns#useGuidelines"
)

// structure lists the properties that are kept though ontology.UseOf has no use for them.
var structure = []string{
	skos + "broader", rdfs + "subClassOf", owl + "equivalentClass", owl + "intersectionOf", rdf.Namespace + "first", rdf.Namespace + "rest",
	xl + "literalForm", rdf.Namespace + "value", notation.MarksProperty, notation.IDProperty,
	owl + "annotatedSource", owl + "annotatedProperty", owl + "annotatedTarget", oboInOwl + "hasSynonymType", oboInOwl + "source", rdfs + "comment",
	dc + "title", dct + "title", dct + "license", dc + "license", dct + "rights", dc + "rights", useGuidelines,
	owl + "versionIRI", owl + "versionInfo", owl + "imports",
}

// role is what a node's types make it. Of several, the highest holds.
type role uint8

const (
	untyped role = iota
	individual
	notConcept
	describesFile
	class
	concept
)

var roles = map[string]role{
	skos + "Concept": concept, owl + "Class": class, rdfs + "Class": class, owl + "DeprecatedClass": class,
	skos + "ConceptScheme": describesFile, owl + "Ontology": describesFile, owl + "NamedIndividual": individual,
	skos + "Collection": notConcept, skos + "OrderedCollection": notConcept, xl + "Label": notConcept,
	rdf.Namespace + "Property": notConcept, owl + "ObjectProperty": notConcept,
	owl + "DatatypeProperty": notConcept, owl + "AnnotationProperty": notConcept,
}

// nodes gathers triples by subject, since they may come in any order.
type nodes struct {
	byTerm map[rdf.Term]*node
	order  []*node
	// properties has each one met, and nil for those that are not kept.
	properties map[string]*property
}

type node struct {
	// iri is empty for a blank node.
	iri        string
	statements []statement
	role       role
	deprecated bool
	// walked marks a part of a class expression that has given its classes.
	walked bool
}

type property struct {
	iri string
	use ontology.Use
}

type statement struct {
	*property
	// object is nil for a literal. Value is a literal's text, or the object's IRI.
	object     *node
	value, tag string
}

func (all *nodes) node(term rdf.Term) *node {
	n := all.byTerm[term]
	if n == nil {
		n = &node{}
		if term.Value = strings.Clone(term.Value); term.Kind != rdf.Blank {
			n.iri = term.Value
		}
		all.byTerm[term], all.order = n, append(all.order, n)
	}
	return n
}

func (all *nodes) property(iri string) *property {
	p, met := all.properties[iri]
	if !met {
		iri = strings.Clone(iri)
		if use := ontology.UseOf(iri); use != ontology.Unused || slices.Contains(structure, iri) {
			p = &property{iri, use}
		}
		all.properties[iri] = p
	}
	return p
}

func (all *nodes) add(t rdf.Triple) {
	switch t.Predicate {
	case rdf.Type:
		if role, known := roles[t.Object.Value]; known {
			n := all.node(t.Subject)
			n.role, n.deprecated = max(n.role, role), n.deprecated || t.Object.Value == owl+"DeprecatedClass"
		}
	case skos + "narrower":
		t = rdf.Triple{Subject: t.Object, Predicate: skos + "broader", Object: t.Subject}
	}
	p := all.property(t.Predicate)
	if p == nil || t.Subject.Kind == rdf.Literal {
		return
	}
	n, s := all.node(t.Subject), statement{property: p}
	if t.Object.Kind == rdf.Literal {
		s.value, s.tag = strings.Clone(t.Object.Value), strings.Clone(t.Object.Lang)
	} else {
		s.object = all.node(t.Object)
		s.value = s.object.iri
	}
	n.statements = append(n.statements, s)
}

// all yields the node's statements with any of the properties.
func (n *node) all(properties ...string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		for _, s := range n.statements {
			if slices.Contains(properties, s.iri) && !yield(s) {
				return
			}
		}
	}
}

// first returns the first statement with any of the properties, or one without a value.
func (n *node) first(properties ...string) statement {
	for s := range n.all(properties...) {
		return s
	}
	return statement{}
}

func (n *node) has(is func(ontology.Use) bool) bool {
	return slices.ContainsFunc(n.statements, func(s statement) bool { return is(s.use) })
}
