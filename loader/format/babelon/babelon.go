// Package babelon reads the translations of an ontology from a Babelon table.
package babelon

import (
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
	"healthlex/loader/format/ontology"
)

// Columns are the columns that are read.
var Columns = []sheet.Column{
	{Name: "subject_id", Required: true},
	{Name: "predicate_id", Required: true},
	{Name: "translation_language", Required: true},
	{Name: "translation_value", Required: true},
	{Name: "translation_status"},
	{Name: "translation_precision"},
	{Name: "source_version"},
}

var inexact = map[string]ontology.Use{"BROADER": ontology.BroadSynonym, "NARROWER": ontology.NarrowSynonym, "CLOSE": ontology.RelatedSynonym}

// Read returns a supplement with the accepted translations into langs, and what it left out.
func Read(s *sheet.Sheet, langs []string) (*graph.Facts, graph.Skips, error) {
	if err := s.Bind(Columns...); err != nil {
		return nil, nil, err
	}
	o := ontology.Ontology{Langs: langs, Supplement: true}
	places, skips := map[string]int{}, graph.Skips{}
	for row, err := range s.Rows() {
		if err != nil {
			return nil, nil, err
		}
		id, status := notation.Code(row.Get("subject_id")), strings.ToUpper(row.Get("translation_status"))
		text := ontology.Text{Use: useOf(row), Value: row.Get("translation_value"), Tag: row.Get("translation_language")}
		switch {
		case id == "" || text.Value == "" || text.Value == "NOT_TRANSLATED" || status == "NOT_TRANSLATED":
			skips["rows without a subject or a translation"]++
		case status != "" && status != "OFFICIAL":
			skips["translations whose status is not OFFICIAL"]++
		case !text.Use.IsTerm() && !text.Use.IsDefinition():
			skips["translations of what is no name, synonym or definition"]++
		default:
			if _, err := language.Parse(text.Tag); err != nil {
				return nil, nil, input.At(row.Line, err)
			}
			if _, met := places[id]; !met {
				places[id], o.Terms = len(o.Terms), input.Append(o.Terms, ontology.Term{ID: id})
			}
			o.Terms[places[id]].Add(text)
			o.Version = max(o.Version, row.Get("source_version"))
		}
	}
	return o.Facts(graph.FormatBabelon, skips), skips, nil
}

// useOf makes a synonym of a name that is not translated exactly.
func useOf(row sheet.Row) ontology.Use {
	use := ontology.UseOf(row.Get("predicate_id"))
	if scoped, found := inexact[strings.ToUpper(row.Get("translation_precision"))]; found && (use.IsName() || use == ontology.ExactSynonym) {
		return scoped
	}
	return use
}
