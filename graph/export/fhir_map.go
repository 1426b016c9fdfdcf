package export

import (
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
)

// equivalences has R4's word for each relation. It wants a comment with "narrower".
var equivalences = map[graph.Relation]target{
	graph.ExactMatch:   {Equivalence: "equivalent"},
	graph.CloseMatch:   {Equivalence: "relatedto", Comment: "A close match."},
	graph.BroadMatch:   {Equivalence: "wider"},
	graph.NarrowMatch:  {Equivalence: "narrower", Comment: "The target covers only a part of the concept."},
	graph.RelatedMatch: {Equivalence: "relatedto"},
	graph.Cited:        {Equivalence: "relatedto", Comment: "Cited by a source that does not say how it compares."},
}

func (e *Export) conceptMap(concepts []*concept, system, values resource) resource {
	r, groups := e.resource("ConceptMap"), map[string][]element{}
	r.SourceCanonical, r.URL, r.ID = values.URL, r.URL+strings.TrimPrefix(values.ID, r.ID), values.ID
	for _, c := range concepts {
		for _, x := range c.codes() {
			uri, own := e.systemOf(x.Code)
			if uri == "" {
				continue
			}
			t := equivalences[x.Relation]
			t.Code = own
			elements := groups[uri]
			if code := fhirCode(c.ID); len(elements) == 0 || elements[len(elements)-1].Code != code {
				elements = append(elements, element{Code: code, Display: c.Name()})
			}
			if last := &elements[len(elements)-1]; !slices.ContainsFunc(last.Target, func(other target) bool { return other.Code == t.Code }) {
				last.Target = append(last.Target, t)
			}
			groups[uri] = elements
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(groups)) {
		r.Group = append(r.Group, group{system.URL, system.Version, uri, groups[uri]})
	}
	return r
}

// codes are those of other systems that a concept is or cites, the closest first.
func (c *concept) codes() (all []graph.Xref) {
	if c.CUI != "" {
		all = append(all, graph.Xref{Code: c.CUI, Relation: graph.ExactMatch})
	}
	for _, class := range c.Classes {
		if class.Source != graph.Curators {
			all = append(all, graph.Xref{Code: class.Code, Relation: graph.ExactMatch})
		}
	}
	for _, m := range c.Mappings {
		all = append(all, m.Xref)
	}
	for _, cui := range c.Cited {
		all = append(all, graph.Xref{Code: cui, Relation: graph.Cited})
	}
	return all
}

// systemOf splits a code as FHIR does. The URI is empty for what is no plain code.
func (e *Export) systemOf(code string) (uri, local string) {
	if graph.IsCUI(code) {
		return notation.FHIRSystem(notation.UMLS), code
	}
	prefix, local, _ := strings.Cut(code, ":")
	switch uri = notation.FHIRSystem(prefix); {
	case plainIRI.MatchString(code):
		return "urn:ietf:rfc:3986", code
	case !plainCURIE.MatchString(code):
		return "", ""
	case uri != "":
		return uri, local
	case strings.HasPrefix(e.ids.starts[prefix], oboBase):
		return oboBase + strings.ToLower(prefix) + ".owl", code
	default:
		return "urn:healthlex:system:" + prefix, local
	}
}
