package export

// A FHIR R4 Bundle of a CodeSystem, a ValueSet of its exported codes, and a ConceptMap to other systems.

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/release"
)

const (
	conceptProperties = "http://hl7.org/fhir/concept-properties#"
	skosBase          = "http://www.w3.org/2004/02/skos/core#"
)

// uses are the concepts of notation.TermUses, by register.
var uses = [...]fhirConcept{
	graph.UnknownRegister: {Code: "synonym", Display: "Synonym"},
	graph.Professional:    {Code: "professional", Display: "Professional term"},
	graph.Consumer:        {Code: "consumer", Display: "Consumer term"},
}

var fhirProperties = []propertyKind{
	{"parent", conceptProperties + "parent", "A concept that this is a kind of. Every chain of these is true.", "code"},
	{"inactive", conceptProperties + "inactive", "The concept is retired.", "boolean"},
	{"isReplacedBy", "http://purl.org/dc/terms/isReplacedBy", "The concept to use in place of a retired one.", "code"},
	{"unchainedParent", notation.PropertyBase + "unchainedParent", "A parent that lies outside, or through which a chain can be false.", "string"},
	{"otherAncestor", notation.PropertyBase + "otherAncestor", "An ancestor that is no direct parent.", "string"},
	{"otherTerm", notation.PropertyBase + "otherTerm", "A term that is hidden, or does not mean exactly the concept.", "string"},
	{"layDefinition", notation.PropertyBase + "layDefinition", "A definition for patients.", "string"},
	{"semanticGroup", notation.PropertyBase + "semanticGroup", "The main UMLS semantic group.", "string"},
	{"hasSTY", notation.TypeProperty, "A UMLS semantic type.", "string"},
	{"hasAlternativeId", oboInOwlBase + "hasAlternativeId", "Another id that finds the concept.", "string"},
	{"hasDbXref", oboInOwlBase + "hasDbXref", "A code that is cited.", "string"},
	{"exactMatch", skosBase + "exactMatch", "A code that means the same.", "string"},
	{"closeMatch", skosBase + "closeMatch", "A code that means nearly the same.", "string"},
	{"broadMatch", skosBase + "broadMatch", "A code that means more.", "string"},
	{"narrowMatch", skosBase + "narrowMatch", "A code that means less.", "string"},
	{"relatedMatch", skosBase + "relatedMatch", "A code that is related.", "string"},
}

func (e *Export) writeFHIR(w io.Writer, concepts []*concept) error {
	system := e.codeSystem(concepts)
	values := e.valueSet(system)
	resources := []resource{system, values, {
		ResourceType: "CodeSystem", ID: "term-use", URL: notation.TermUses, Name: "TermUse", Title: "Who uses a term", Status: "active",
		CaseSensitive: true, Content: "complete", Concept: uses[:],
	}}
	if m := e.conceptMap(concepts, system, values); len(m.Group) > 0 {
		resources = append(resources, m)
	}
	b := bundle{ResourceType: "Bundle", Type: "collection"}
	for _, r := range resources {
		b.Entry = append(b.Entry, entry{r.URL, r})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(b)
}

func (e *Export) resource(kind string) resource {
	r := resource{
		ResourceType: kind, ID: e.id(), URL: e.iri(kind), Version: e.Version, Name: strings.ToUpper(e.id()[:1]) + e.id()[1:],
		Title: e.title(), Status: "active", Date: e.issued(), Copyright: e.rights(),
	}
	if r.Date == "" {
		r.Status = "draft"
	}
	return r
}

// fhirCode is the id that the API gives, where FHIR allows that.
func fhirCode(id string) string {
	if graph.IsCUI(id) {
		return id
	}
	return plainID(id)
}

func (e *Export) codeSystem(concepts []*concept) resource {
	r := e.resource("CodeSystem")
	r.Language, r.CaseSensitive, r.HierarchyMeaning, r.Content, r.Property = graph.English, true, "is-a", "complete", fhirProperties
	if !e.IsWhole() {
		r.Content = "fragment"
	}
	for _, c := range concepts {
		r.Concept = append(r.Concept, newFHIRConcept(c))
	}
	for _, retired := range e.retired {
		c := fhirConcept{Code: fhirCode(retired.ID), Display: retired.Name, Property: []property{{Code: "inactive", ValueBoolean: true}}}
		if retired.ReplacedBy != "" {
			c.Property = append(c.Property, property{Code: "isReplacedBy", ValueCode: fhirCode(retired.ReplacedBy)})
		}
		r.Concept = append(r.Concept, c)
	}
	return r
}

func marksExtension(s, said graph.Synonym) []extension {
	if marks := notation.MarksOf(s, said); marks != "" {
		return []extension{{notation.MarksProperty, string(marks)}}
	}
	return nil
}

func newFHIRConcept(from *concept) fhirConcept {
	c := fhirConcept{Code: fhirCode(from.ID), Display: from.Name(), Definition: from.Definition(graph.Professional)}
	c.Extension = marksExtension(from.Terms[0].Synonym, graph.Synonym{Lang: graph.English, Register: graph.Professional, Preferred: true})
	state := func(name string, values ...string) {
		for _, value := range values {
			c.Property = append(c.Property, property{Code: notation.LocalName(name), ValueString: value})
		}
	}
	for _, p := range from.chained {
		c.Property = append(c.Property, property{Code: "parent", ValueCode: fhirCode(p.ID)})
	}
	from.eachOwnLink(func(name, id string) { state(name, fhirCode(id)) })
	from.eachOwnText(func(name, text string) { state(name, text) })
	for _, t := range from.Terms[1:] {
		c.addTerm(t)
	}
	for _, d := range from.translations() {
		use := coding{"http://terminology.hl7.org/CodeSystem/designation-usage", "definition", "Definition"}
		c.Designation = append(c.Designation, designation{Language: d.Lang, Use: use, Value: d.Text})
	}
	state("hasSTY", from.Types...)
	state("hasAlternativeId", each(from.Aliases, fhirCode)...)
	state("hasDbXref", from.Cited...)
	state("exactMatch", each(from.matchCodes(), fhirCode)...)
	for _, m := range from.Mappings {
		state(predicate(m.Relation), fhirCode(m.Code))
	}
	return c
}

// addTerm makes a designation only of what may be shown in the concept's place.
func (c *fhirConcept) addTerm(t release.Term) {
	if t.Hidden || t.Scope != graph.Exact {
		c.Property = append(c.Property, property{Extension: marksExtension(t.Synonym, graph.Synonym{Lang: graph.English}), Code: "otherTerm", ValueString: t.Text})
		return
	}
	use := uses[t.Register]
	c.Designation = append(c.Designation, designation{
		marksExtension(t.Synonym, graph.Synonym{Lang: t.Lang, Register: t.Register}), t.Lang, coding{notation.TermUses, use.Code, use.Display}, t.Text,
	})
}

// valueSet lists its codes only where they are a part of the system.
func (e *Export) valueSet(system resource) resource {
	r, codes := e.resource("ValueSet"), inclusion{System: system.URL, Version: system.Version}
	if !e.IsWhole() {
		// Two parts of one release may be on one server.
		r.ID += fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(e.within())))
		r.URL += strings.TrimPrefix(r.ID, e.id())
		for _, c := range system.Concept[:len(e.concepts)] {
			codes.Concept = append(codes.Concept, fhirConcept{Code: c.Code, Display: c.Display})
		}
	}
	r.Compose = &composition{Include: []inclusion{codes}}
	return r
}
