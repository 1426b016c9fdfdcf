// Package ontology holds what the readers of OBO, OWL, SKOS, FHIR and Babelon share:
// what properties and synonym types mean, which name is best, and how retired ids are followed.
package ontology

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
)

// Ontology is a vocabulary as a file states it.
type Ontology struct {
	// ID is that of an OBO ontology, such as "hp", "doid/subsets/rare" or an address.
	ID                      string
	Title, Version, Licence string
	// Restricted and Supplement are those of graph.Source.
	Restricted, Supplement bool
	Terms                  []Term
	// Mappings are those whose subject is not among Terms.
	Mappings []graph.Mapping
	// TypeLabels describes synonym types, by notation.Code of their id.
	TypeLabels map[string]string
	// Langs are the languages to keep, as the user names them, or none for all. A
	// text with no tag is in the first, unless English says that it is English, and kept.
	Langs   []string
	English bool
	// remark is a comment that speaks of the licence.
	remark      string
	equivalents map[string][]string
}

var (
	mentionsLicence = regexp.MustCompile(`(?i)licen[cs]e`)
	releaseDate     = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	fileExtension   = regexp.MustCompile(`\.(owl|obo|json)$`)
)

// Annotate notes a property of the ontology itself, if it is one that a source shows.
func (o *Ontology) Annotate(property, value string) {
	switch notation.LocalName(property) {
	case "title":
		o.Title = value
	case "license":
		o.Licence = value
	case "versionInfo":
		o.Version = cmp.Or(o.Version, value)
	case "comment", "remark":
		if mentionsLicence.MatchString(value) {
			o.remark = value
		}
	}
}

// Equate notes that two classes mean the same. Either may be of another ontology.
func (o *Ontology) Equate(a, b string) {
	if o.equivalents == nil {
		o.equivalents = map[string][]string{}
	}
	o.equivalents[a], o.equivalents[b] = append(o.equivalents[a], b), append(o.equivalents[b], a)
}

// Facts returns the ontology's own live classes, and counts the rest in skips.
// The source is named by the last part of the id, so that a subset does not
// take the place of the whole.
func (o *Ontology) Facts(format graph.Format, skips graph.Skips) *graph.Facts {
	facts := &graph.Facts{Mappings: o.Mappings, Classes: make([]graph.Class, 0, len(o.Terms)), Source: graph.Source{
		Name: o.name(), Format: format, Title: o.Title, Version: Release(o.Version), Licence: cmp.Or(o.Licence, o.remark),
		Restricted: o.Restricted || slices.ContainsFunc(o.Terms, isLicensed), Supplement: o.Supplement,
	}}
	maker := classMaker{o, skips, map[string]variant{}, map[string]graph.Synonym{}}
	o.English = o.English || len(o.Langs) > 0 && slices.ContainsFunc(o.Terms, maker.namedTwice)
	own, successors := o.ownPrefix(), Successors{}
	for _, t := range o.Terms {
		for _, id := range t.AltIDs {
			successors.Add(id, t.ID)
		}
	}
	for _, t := range o.Terms {
		switch {
		case !strings.HasPrefix(t.ID, own):
			skips["classes imported from other ontologies"]++
		case t.Obsolete:
			skips["obsolete classes"]++
			if len(t.ReplacedBy) > 0 {
				successors[t.ID] = slices.Min(t.ReplacedBy)
			}
		default:
			for _, code := range o.equivalents[t.ID] {
				t.Add(Text{Use: exactMatch, Value: code})
			}
			facts.Classes = append(facts.Classes, maker.class(&t))
			for _, x := range t.Xrefs {
				if x.Relation == graph.ExactMatch {
					facts.Mappings = append(facts.Mappings, graph.Mapping{Subject: t.ID, Object: notation.Code(x.Code)})
				}
			}
		}
	}
	successors.Alias(facts.Classes)
	return facts
}

// name is the last part of the id. The OWL tools write TEMP for an ontology that has none.
func (o *Ontology) name() string {
	name := fileExtension.ReplaceAllString(notation.LocalName(strings.TrimRight(o.ID, "/#")), "")
	if name == "TEMP" {
		return ""
	}
	return name
}

// ownPrefix is "HP:" for the ontology hp. It is "", so that all classes are the
// ontology's own, unless the commonest prefix is named after the ontology.
func (o *Ontology) ownPrefix() string {
	name := o.ID
	if _, local, ok := strings.Cut(name, notation.OBOBase); ok {
		name = local
	}
	if end := strings.IndexAny(name, "/.-"); end >= 0 {
		name = name[:end]
	}
	if name == "" {
		return ""
	}
	counts, most := map[string]int{}, 0
	for _, t := range o.Terms {
		prefix, _, _ := strings.Cut(t.ID, ":")
		counts[prefix]++
		most = max(most, counts[prefix])
	}
	for _, prefix := range slices.Sorted(maps.Keys(counts)) {
		if counts[prefix] == most && strings.EqualFold(prefix, name) {
			return prefix + ":"
		}
	}
	return ""
}

// isLicensed reports whether a term belongs to a vocabulary that may not be passed on.
func isLicensed(t Term) bool {
	return strings.HasPrefix(t.ID, notation.SNOMEDCT+":") || strings.HasPrefix(t.ID, "MEDDRA:")
}

// Release shortens a version to its date, where it holds one.
func Release(version string) string { return cmp.Or(releaseDate.FindString(version), version) }
