package owl

import (
	"cmp"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/loader/format/ontology"
	"healthlex/loader/format/rdf"
)

// isBuiltIn reports whether an IRI is part of how ontologies are written. The
// semantic types that BioPortal appends to a vocabulary are too.
func isBuiltIn(iri string) bool {
	return slices.ContainsFunc([]string{"http://www.w3.org/", oboInOwl, notation.TypeBase}, func(start string) bool { return strings.HasPrefix(iri, start) })
}

// isClass reports whether a node is a named class of the file's subject matter.
func (n *node) isClass() bool {
	stated := n.role == class
	for s := range n.all(rdfs + "subClassOf") {
		if strings.HasPrefix(s.value, skos) {
			return false
		}
		stated = stated || n.role == untyped
	}
	return stated && n.iri != "" && !isBuiltIn(n.iri)
}

// id is a node's IRI, unless an export says what that stands for.
func (n *node) id() string { return cmp.Or(n.first(notation.IDProperty).value, n.iri) }

// axiom is a statement about which an owl:Axiom says more.
type axiom struct {
	subject              *node
	property, value, tag string
}

func axiomsOf(all []*node) map[axiom][]*node {
	axioms := map[axiom][]*node{}
	for _, n := range all {
		if subject := n.first(owl + "annotatedSource").object; subject != nil {
			target := n.first(owl + "annotatedTarget")
			about := axiom{subject, n.first(owl + "annotatedProperty").value, target.value, target.tag}
			axioms[about] = append(axioms[about], n)
		}
	}
	return axioms
}

func (d *document) term(n *node) ontology.Term {
	t := ontology.Term{ID: notation.Code(n.id())}
	obsolete := n.deprecated
	for _, s := range n.statements {
		named := s.object != nil && s.value != ""
		switch {
		case s.use != ontology.Unused:
			d.annotate(&t, n, s)
		case s.value == oboInOwl+"ObsoleteClass":
			obsolete = true
		case isBuiltIn(s.value):
		case named && (s.iri == skos+"broader" || s.iri == rdfs+"subClassOf"):
			t.Parents = append(t.Parents, notation.Code(s.object.id()))
		case named && s.iri == owl+"equivalentClass":
			d.Equate(t.ID, notation.Code(s.value))
		case !d.foundry && (s.iri == rdfs+"subClassOf" || s.iri == owl+"equivalentClass" || s.iri == owl+"intersectionOf"):
			// The Foundry's releases are reasoned, and state every parent.
			t.Parents = appendConjuncts(t.Parents, s.object)
		}
	}
	t.Obsolete, t.Texts = t.Obsolete || obsolete, withoutPlainCopies(t.Texts)
	if namespace, local := split(n.iri); d.format == graph.FormatOWL && namespace == d.namespace && !n.has(ontology.Use.IsName) {
		t.Add(ontology.Text{Use: ontology.Name, Value: wordsOf(local)})
	}
	return t
}

// annotate notes a statement once for each axiom that describes it, as OBO has a line for each.
func (d *document) annotate(t *ontology.Term, n *node, s statement) {
	text := ontology.Text{Use: s.use, Value: s.value, Tag: s.tag}
	if s.object != nil && (s.use.IsTerm() || s.use.IsDefinition()) {
		// SKOS-XL, and oboInOwl at first, give a text a node of its own.
		text.Marks = notation.Marks(s.object.first(notation.MarksProperty).value)
		for form := range s.object.forms() {
			text.Value, text.Tag = form.value, form.tag
			t.Add(text)
		}
		return
	}
	if s.object != nil {
		text.Value = s.object.id()
	}
	axioms := d.axioms[axiom{n, s.iri, s.value, s.tag}]
	if len(axioms) == 0 {
		t.Add(text)
	}
	for _, a := range axioms {
		if s.use == ontology.Xref {
			t.Cite(s.value, a.values(oboInOwl+"source")...)
			continue
		}
		text.Type = d.synonymType(a)
		t.Add(text)
	}
}

func (n *node) forms() iter.Seq[statement] {
	if n.first(xl+"literalForm", rdf.Namespace+"value").value == "" {
		return n.all(rdfs + "label")
	}
	return n.all(xl+"literalForm", rdf.Namespace+"value")
}

func (n *node) values(property string) (values []string) {
	for s := range n.all(property) {
		values = append(values, s.value)
	}
	return values
}

// synonymType also takes the comment by which older releases of HPO mark a lay synonym.
func (d *document) synonymType(axiom *node) string {
	s := axiom.first(oboInOwl + "hasSynonymType")
	if s.object != nil {
		d.TypeLabels[notation.Code(s.value)] = s.object.first(rdfs + "label").value
	} else if s.value == "" && slices.Contains(axiom.values(rdfs+"comment"), "layperson") {
		return "layperson"
	}
	return s.value
}

// appendConjuncts adds the named classes of an intersection, however nested.
// Those inside a union or a restriction are no parents, and are not reached.
func appendConjuncts(parents []string, expression *node) []string {
	for pending := []*node{expression}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if n == nil || n.walked {
			continue
		}
		n.walked = true
		for s := range n.all(owl+"intersectionOf", rdf.Namespace+"first", rdf.Namespace+"rest") {
			if s.value == "" {
				pending = append(pending, s.object)
			} else if s.object != nil && !isBuiltIn(s.value) {
				parents = append(parents, notation.Code(s.value))
			}
		}
	}
	return parents
}

// withoutPlainCopies drops the plain labels that a marked SKOS-XL label repeats.
func withoutPlainCopies(texts []ontology.Text) []ontology.Text {
	marked := map[ontology.Text]bool{}
	for _, t := range texts {
		if t.Marks != "" {
			t.Marks = ""
			marked[t] = true
		}
	}
	return slices.DeleteFunc(texts, func(t ontology.Text) bool { return marked[t] })
}

func split(iri string) (namespace, local string) {
	local = notation.LocalName(iri)
	return iri[:len(iri)-len(local)], local
}

var (
	// spelt matches a local name of words and at most one small number, unlike an id.
	spelt     = regexp.MustCompile(`^[\pL_ '-]*(\d{1,2}[\pL_ '-]*)?$`)
	hasWord   = regexp.MustCompile(`\pL{3}`)
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu}|\d)|(\d|\p{Lu})(\p{Lu}\p{Ll}{2})`)
)

// wordsOf spells out the name that Protégé shows for a class without a label:
// Type2Diabetes or type_2_diabetes. It is empty for a mere id.
func wordsOf(local string) string {
	local, err := url.PathUnescape(local)
	if err != nil || !spelt.MatchString(local) || !hasWord.MatchString(local) {
		return ""
	}
	if strings.ContainsAny(local, "_ ") {
		return strings.ReplaceAll(local, "_", " ")
	}
	for wordStart.MatchString(local) {
		local = wordStart.ReplaceAllString(local, "$1$3 $2$4")
	}
	return local
}
