// Package ontology holds what the OBO, OBO Graphs and SKOS readers share: what
// synonym types mean, and how retired ids are followed.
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

// Ontology is an OBO ontology as either of its file formats states it.
type Ontology struct {
	// ID is such as "hp", "doid/subsets/rare" or an address.
	ID                      string
	Title, Version, Licence string
	Terms                   []Term
	// TypeLabels describes synonym types, by notation.Code of their id.
	TypeLabels map[string]string
	// remark is a comment that speaks of the licence.
	remark string
}

// Term is a class with its ids as notation.Code spells them.
type Term struct {
	ID, Name, Definition string
	NameMarks            notation.Marks
	Synonyms             []Synonym
	Xrefs, ExactMatches  []string
	Parents              []string
	AltIDs, ReplacedBy   []string
	Obsolete             bool
}

// Synonym is a synonym with the id of its type, if it has one.
type Synonym struct {
	Text  string
	Scope graph.Scope
	Type  string
	Marks notation.Marks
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

// Annotate notes a property of the term, if it is one that the graph uses.
func (t *Term) Annotate(property, value string) {
	switch {
	case strings.HasSuffix(property, "exactMatch"):
		t.ExactMatches = append(t.ExactMatches, notation.Code(value))
	case strings.HasSuffix(property, "hasAlternativeId"):
		t.AltIDs = append(t.AltIDs, notation.Code(value))
	case strings.HasSuffix(property, "0100001") && notation.Code(property) == "IAO:0100001": // term replaced by
		t.ReplacedBy = append(t.ReplacedBy, notation.Code(value))
	}
}

// Facts returns the ontology's own live classes, and counts the rest in skips.
// The source is named by the last part of the id, so that a subset does not
// take the place of the whole.
func (o *Ontology) Facts(format graph.Format, skips graph.Skips) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{
		Name:    o.name(),
		Format:  format,
		Title:   o.Title,
		Version: Release(o.Version),
		Licence: cmp.Or(o.Licence, o.remark),
	}}
	facts.Classes = make([]graph.Class, 0, len(o.Terms))
	own, kinds := o.ownPrefix(), o.synonymKinds()
	successors := Successors{}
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
			facts.Classes = append(facts.Classes, t.class(kinds, skips))
			for _, match := range t.ExactMatches {
				facts.Mappings = append(facts.Mappings, graph.Mapping{Subject: t.ID, Object: match})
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

// The OMO ids are those of the OBO Metadata Ontology's synonym types.
var (
	layType          = regexp.MustCompile(`(?i)layperson|layman|\blay\b|consumer|OMO:0003003`)
	professionalType = regexp.MustCompile(`(?i)\bprofessional\b`)
	abbreviationType = regexp.MustCompile(`(?i)abbrev|acronym|OMO:0003000|OMO:0003012`)
	hiddenType       = regexp.MustCompile(`(?i)obsolete|deprecated|discarded|misspel|dubious|exclude|OMO:0003002|OMO:0003006`)
)

// synonymKinds gives, for each type in use, a synonym with the type's traits and no text.
func (o *Ontology) synonymKinds() map[string]graph.Synonym {
	kinds := map[string]graph.Synonym{}
	for _, t := range o.Terms {
		for _, s := range t.Synonyms {
			if _, known := kinds[s.Type]; known {
				continue
			}
			id := notation.Code(s.Type)
			words := id[strings.LastIndexAny(id, "/#")+1:] + " " + o.TypeLabels[id]
			kind := graph.Synonym{Lang: graph.English, Abbreviation: abbreviationType.MatchString(words), Hidden: hiddenType.MatchString(words)}
			if layType.MatchString(words) {
				kind.Register = graph.Consumer
			} else if professionalType.MatchString(words) {
				kind.Register = graph.Professional
			}
			kinds[s.Type] = kind
		}
	}
	return kinds
}

func (t Term) class(kinds map[string]graph.Synonym, skips graph.Skips) graph.Class {
	class := graph.Class{Code: t.ID, Label: t.Name, Definition: t.Definition, Parents: t.Parents}
	class.Synonyms = make([]graph.Synonym, 0, len(t.Synonyms)+1)
	class.Synonyms = append(class.Synonyms, t.NameMarks.Apply(graph.Synonym{Text: t.Name, Lang: graph.English, Register: graph.Professional, Preferred: true}))
	for _, s := range t.Synonyms {
		synonym := kinds[s.Type]
		synonym.Text, synonym.Scope = s.Text, s.Scope
		class.Synonyms = append(class.Synonyms, s.Marks.Apply(synonym))
	}
	for _, xref := range slices.Concat(t.Xrefs, t.ExactMatches) {
		if cui, ok := notation.CUI(xref); ok {
			class.CUIs = append(class.CUIs, cui)
		} else if id, ok := strings.CutPrefix(xref, notation.TypePrefix); ok {
			class.SemanticTypes = append(class.SemanticTypes, id)
		} else if notation.ClaimsCUI(xref) {
			skips["malformed CUIs"]++
		}
	}
	return class
}

// Release shortens a version to its date, where it holds one.
func Release(version string) string { return cmp.Or(releaseDate.FindString(version), version) }
