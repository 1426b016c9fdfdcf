package mesh

import (
	"bytes"
	"encoding/xml"
	"strings"
)

// record is what is used of a descriptor or a supplementary record.
type record struct {
	id, name string
	// kind is a supplementary record's SCRClass.
	kind        string
	treeNumbers []string
	// headings are the descriptors that a supplementary record falls under.
	headings  []string
	concepts  []concept
	relations []relation
}

type concept struct {
	id, scopeNote   string
	preferred       bool
	terms           []term
	registryNumbers []string
	// Only older releases give a CUI and semantic types.
	cui           string
	semanticTypes []string
}

type term struct {
	text, lexicalTag string
	// permuted is IsPermutedTermYN: "Y", "N", or empty where the file does not say.
	permuted string
}

// relation says that the second concept is narrower (NRW) than the first, broader (BRD) or related (REL).
type relation struct{ name, first, second string }

func (r *record) preferredConcept() concept {
	for _, c := range r.concepts {
		if c.preferred {
			return c
		}
	}
	return concept{}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// readRecord reads to the end of the element that start opens. It follows the
// tokens itself, which takes half the time of Decode.
func readRecord(decoder *xml.Decoder, start xml.StartElement) (*record, error) {
	r := &record{kind: attribute(start, "SCRClass")}
	path := append(make([]string, 0, 8), start.Name.Local)
	var text []byte
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			path, text = append(path, token.Name.Local), text[:0]
			r.open(token)
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			if len(path) == 1 {
				return r, nil
			}
			if value := bytes.TrimSpace(text); len(value) > 0 {
				r.take(path[1:], value)
			}
			path, text = path[:len(path)-1], text[:0]
		}
	}
}

func (r *record) open(element xml.StartElement) {
	switch element.Name.Local {
	case "Concept":
		r.concepts = append(r.concepts, concept{preferred: attribute(element, "PreferredConceptYN") == "Y"})
	case "ConceptRelation":
		r.relations = append(r.relations, relation{name: attribute(element, "RelationName")})
	case "Term":
		c := last(r.concepts)
		c.terms = append(c.terms, term{lexicalTag: attribute(element, "LexicalTag"), permuted: attribute(element, "IsPermutedTermYN")})
	}
}

// take keeps the text of the element at path, which starts below the record.
// The same names stand in references to other records, so the whole path counts.
func (r *record) take(path []string, value []byte) {
	element := path[len(path)-1]
	switch path[0] {
	case "DescriptorUI", "SupplementalRecordUI":
		r.id = string(value)
	case "DescriptorName", "SupplementalRecordName":
		r.name = string(value)
	case "TreeNumberList":
		r.treeNumbers = append(r.treeNumbers, string(value))
	case "HeadingMappedToList":
		r.takeHeading(element, string(value))
	case "ConceptList":
		if len(path) > 2 {
			r.takeOfConcept(path[len(path)-2], element, value)
		}
	}
}

// takeHeading leaves out a heading with a qualifier: "analogs & derivatives" of a drug are not that drug.
func (r *record) takeHeading(element, value string) {
	switch {
	case element == "DescriptorUI":
		r.headings = append(r.headings, strings.TrimPrefix(value, "*"))
	case element == "QualifierUI" && len(r.headings) > 0:
		r.headings = r.headings[:len(r.headings)-1]
	}
}

func (r *record) takeOfConcept(parent, element string, value []byte) {
	c := last(r.concepts)
	switch element {
	case "String":
		if parent == "Term" {
			last(c.terms).text = string(value)
		}
	case "ConceptUI":
		c.id = string(value)
	case "ScopeNote":
		c.scopeNote = string(value)
	case "RegistryNumber":
		c.registryNumbers = append(c.registryNumbers, string(value))
	case "ConceptUMLSUI":
		c.cui = string(value)
	case "SemanticTypeUI":
		c.semanticTypes = append(c.semanticTypes, string(value))
	case "Concept1UI":
		last(r.relations).first = string(value)
	case "Concept2UI":
		last(r.relations).second = string(value)
	}
}

// last is the item being read. An element out of its place writes to a spare one.
func last[T concept | term | relation](items []T) *T {
	if len(items) == 0 {
		return new(T)
	}
	return &items[len(items)-1]
}
