// Package bioportal reads the CSV that BioPortal and other OntoPortal sites offer of an ontology.
package bioportal

import (
	"errors"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/sheet"
	"healthlex/loader/format/ontology"
)

// columns are the eight that every such file starts with. One for each of the
// ontology's properties follows, under its label, which may repeat a header.
var columns = []sheet.Column{
	{Name: "Class ID", Required: true, First: true}, {Name: "Preferred Label", Required: true, First: true},
	{Name: "Synonyms", First: true}, {Name: "Definitions", First: true}, {Name: "Obsolete", Holds: sheet.Values, First: true},
	{Name: "CUI", First: true}, {Name: "Semantic Types", First: true}, {Name: "Parents", First: true},
	oboProperty("database_cross_reference", "hasDbXref"), oboProperty("has_alternative_id", "hasAlternativeId"),
	oboProperty("has_exact_synonym", "hasExactSynonym"), oboProperty("has_broad_synonym", "hasBroadSynonym"),
	oboProperty("has_narrow_synonym", "hasNarrowSynonym"), oboProperty("has_related_synonym", "hasRelatedSynonym"),
	{Name: "term replaced by", Aliases: []string{"http://purl.obolibrary.org/obo/IAO_0100001"}, First: true},
	{Name: "exact match", Aliases: []string{"has exact match", "http://www.w3.org/2004/02/skos/core#exactMatch"}, First: true},
}

func oboProperty(label, name string) sheet.Column {
	return sheet.Column{Name: label, Aliases: []string{name, "http://www.geneontology.org/formats/oboInOwl#" + name}, First: true}
}

var scopes = []graph.Scope{graph.Exact, graph.Broad, graph.Narrow, graph.Related}

// Recognises reports whether s is such a file.
func Recognises(s *sheet.Sheet) bool { return s.Bind(columns...) == nil }

// Read returns the ontology's live classes. Acronym is the file's stem, by
// which its own classes are told from those that it imports.
func Read(s *sheet.Sheet, acronym string) (*graph.Facts, graph.Skips, error) {
	if err := s.Bind(columns...); err != nil {
		return nil, nil, err
	}
	o, skips := ontology.Ontology{ID: acronym}, graph.Skips{}
	err := s.Each(skips, func(row sheet.Row) error {
		if strings.HasPrefix(row.Get("Class ID"), notation.TypeBase) {
			skips["semantic types listed as classes"]++
			return nil
		}
		t, err := term(row)
		o.Terms = append(o.Terms, t)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	facts := o.Facts(graph.FormatBioPortal, skips)
	facts.Source.Name = ""
	return facts, skips, nil
}

func term(row sheet.Row) (t ontology.Term, err error) {
	values := func(column string) []string { return sheet.Split(row.Get(column)) }
	codes := func(column string) []string {
		ids := slices.DeleteFunc(values(column), func(id string) bool { return strings.HasPrefix(id, "http://www.w3.org/") })
		for i, id := range ids {
			ids[i] = notation.Code(id)
		}
		return ids
	}
	t = ontology.Term{ID: notation.Code(row.Get("Class ID")), Parents: codes("Parents"), AltIDs: codes("has_alternative_id"), ReplacedBy: codes("term replaced by")}
	if t.ID == "" {
		return t, errors.New("found a class without its Class ID")
	}
	t.Add(ontology.Text{Use: ontology.Name, Value: row.Get("Preferred Label")})
	t.Add(ontology.Text{Use: ontology.Definition, Value: strings.Join(values("Definitions"), "\n")})
	for _, code := range append(codes("CUI"), codes("database_cross_reference")...) {
		t.Cite(code)
	}
	for _, code := range codes("exact match") {
		t.Annotate("skos:exactMatch", code)
	}
	for _, address := range values("Semantic Types") {
		t.Cite(notation.TypePrefix + notation.LocalName(address))
	}
	// Synonyms holds those of every scope, and the properties tell them apart.
	scoped := map[string]bool{}
	for _, scope := range scopes {
		for _, text := range values("has_" + scope.String() + "_synonym") {
			t.Add(ontology.Text{Use: ontology.SynonymOf(scope), Value: text})
			scoped[text] = true
		}
	}
	for _, text := range values("Synonyms") {
		if !scoped[text] {
			t.Add(ontology.Text{Use: ontology.ExactSynonym, Value: text})
		}
	}
	t.Obsolete, err = row.Bool("Obsolete")
	return t, err
}
