// Package sssom reads a mapping set in the Simple Standard for Sharing
// Ontological Mappings (SSSOM/TSV).
package sssom

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/format/ontology"
)

// Columns are the columns that are read. A mapping of a plain text has no subject_id.
var Columns = []sheet.Column{
	{Name: "subject_id"},
	{Name: "predicate_id", Required: true},
	{Name: "object_id", Required: true},
	{Name: "predicate_modifier"},
	{Name: "confidence"},
	{Name: "reviewer_agreement"},
}

const noTermFound = "sssom:NoTermFound"

// A mapping whose confidence is below likely is left out. An exact one joins
// concepts, so below sure it counts as only close.
const likely, sure = 0.5, 0.8

// Read returns the mappings, and what it left out. SKOS concepts keep their IRIs
// as codes, so a mapping whose prefix is not well known is also given by IRI.
// External is the YAML of a set that keeps it in a file of its own, or empty.
func Read(s *sheet.Sheet, external string) (*graph.Facts, graph.Skips, error) {
	if err := s.Bind(Columns...); err != nil {
		return nil, nil, err
	}
	set := set{denied: map[graph.Mapping]bool{}, skips: graph.Skips{}}
	if err := cmp.Or(set.read(external), set.read(uncomment(s.Preamble()))); err != nil {
		return nil, nil, err
	}
	for row, err := range s.Rows() {
		if err == nil {
			err = input.At(row.Line, set.add(row))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return &graph.Facts{
		Source:   graph.Source{Format: graph.FormatSSSOM, Title: set.Title, Version: ontology.Release(set.Version), Licence: set.Licence},
		Mappings: slices.DeleteFunc(set.mappings, func(m graph.Mapping) bool { return set.denied[m] }),
	}, set.skips, nil
}

type set struct {
	metadata
	mappings []graph.Mapping
	// denied are the mappings that one row denies, whatever another says.
	denied map[graph.Mapping]bool
	skips  graph.Skips
}

func (s *set) add(row sheet.Row) error {
	subject, object, relation := row.Get("subject_id"), row.Get("object_id"), relationOf(row.Get("predicate_id"))
	confidence, errConfidence := number(row, "confidence", 0)
	agreement, errAgreement := number(row, "reviewer_agreement", -1)
	if err := cmp.Or(errConfidence, errAgreement); err != nil {
		return err
	}
	if s.Confidence != nil {
		confidence = min(confidence, *s.Confidence)
	}
	switch {
	case subject == "" || object == "" || subject == noTermFound || object == noTermFound:
		s.skips["mappings without a subject or object"]++
	case relation == "":
		s.skips["mappings whose predicate is no match or xref"]++
	case strings.EqualFold(row.Get("predicate_modifier"), "Not"), agreement < 0:
		s.skips["negated or rejected mappings"]++
		for _, m := range slices.Concat(s.spell(subject, relation, object), s.spell(object, relation.Inverse(), subject)) {
			s.denied[m] = true
		}
	case confidence < likely:
		s.skips[fmt.Sprintf("mappings with a confidence below %v", likely)]++
	case relation == graph.ExactMatch && (confidence < sure || agreement == 0):
		s.skips["doubtful exact matches, kept as close ones"]++
		relation = graph.CloseMatch
		fallthrough
	default:
		s.mappings = append(s.mappings, s.spell(subject, relation, object)...)
	}
	return nil
}

// spell gives a mapping by CURIEs and, where that differs, by IRIs.
func (s *set) spell(subject string, relation graph.Relation, object string) []graph.Mapping {
	shortSubject, longSubject := s.codes(subject)
	shortObject, longObject := s.codes(object)
	return slices.Compact([]graph.Mapping{
		{Subject: shortSubject, Object: shortObject, Relation: relation},
		{Subject: longSubject, Object: longObject, Relation: relation},
	})
}

// relationOf is empty for a predicate that does not compare meanings.
func relationOf(predicate string) graph.Relation {
	switch notation.LocalName(predicate) {
	case "equivalentClass", "sameAs":
		return graph.ExactMatch
	case "subClassOf":
		return graph.BroadMatch
	}
	return ontology.UseOf(predicate).Relation()
}

// number reads a cell from least to 1. One without a value is 1.
func number(row sheet.Row, column string, least float64) (float64, error) {
	cell := row.Get(column)
	if cell == "" || sheet.IsNull(cell) {
		return 1, nil
	}
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || math.IsNaN(x) || x < least || x > 1 {
		return 0, fmt.Errorf("found the %s %q, want a number from %v to 1", column, input.Excerpt(cell), least)
	}
	return x, nil
}
