// Package omop reads the vocabulary tables of the OMOP Common Data Model, as
// OHDSI's Athena or a database exports them.
package omop

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
)

// table is a kind of file. One without add is known, so that a whole download loads, and not read.
type table struct {
	columns []sheet.Column
	add     func(*Release, sheet.Row) error
}

var invalidReason = sheet.Column{Name: "invalid_reason", Holds: sheet.Values}

var tables = []table{
	{append(sheet.IDColumns("concept_id", "vocabulary_id"), sheet.Column{Name: "concept_name", Required: true}, sheet.Column{Name: "concept_code", Holds: sheet.IDs},
		sheet.Column{Name: "domain_id"}, invalidReason), (*Release).addConcept},
	{append(sheet.IDColumns("concept_id", "language_concept_id"), sheet.Column{Name: "concept_synonym_name", Required: true}), (*Release).addSynonym},
	{append(sheet.IDColumns("concept_id_1", "concept_id_2", "relationship_id"), invalidReason), (*Release).addRelationship},
	{sheet.IDColumns("vocabulary_id", "vocabulary_concept_id"), nil},
	{sheet.IDColumns("domain_id", "domain_concept_id"), nil},
	{sheet.IDColumns("concept_class_id", "concept_class_concept_id"), nil},
	{sheet.IDColumns("relationship_id", "relationship_concept_id"), nil},
	{sheet.IDColumns("ancestor_concept_id", "descendant_concept_id"), nil},
	{sheet.IDColumns("drug_concept_id", "ingredient_concept_id"), nil},
	{sheet.IDColumns("source_code", "target_concept_id"), nil},
}

func bind(s *sheet.Sheet) int {
	return slices.IndexFunc(tables, func(t table) bool { return s.Bind(t.columns...) == nil })
}

// Recognises reports whether s is one of the vocabulary tables.
func Recognises(s *sheet.Sheet) bool { return bind(s) >= 0 }

var (
	conceptName = regexp.MustCompile(`(?i)^concept\.`)
	besideNames = regexp.MustCompile(`(?i)^concept_(synonym|relationship)\.`)
)

// Completes reports whether a file is read with the named one, if it lies beside it.
func Completes(named, other string) bool {
	return conceptName.MatchString(named) && besideNames.MatchString(other)
}

type conceptID = uint64

type concept struct {
	name, vocabulary, code, group string
}

type synonym struct {
	concept, lang conceptID
	text          string
}

type link struct{ from, to conceptID }

// Release gathers the tables, in any order.
type Release struct {
	langs        language.Filter
	vocabularies []string
	// concepts are the valid ones, of every vocabulary.
	concepts                  map[conceptID]concept
	synonyms                  []synonym
	parents, maps, successors []link
	skips                     graph.Skips
}

// NewRelease returns a release that keeps the given languages and vocabularies; none keeps all.
func NewRelease(langs language.Filter, vocabularies []string) *Release {
	return &Release{langs: langs, vocabularies: vocabularies, concepts: map[conceptID]concept{}, skips: graph.Skips{}}
}

// Read adds a table.
func (r *Release) Read(s *sheet.Sheet) error {
	i := bind(s)
	switch {
	case i < 0:
		return s.Bind(tables[0].columns...)
	case tables[i].add == nil:
		r.skips["other tables of OMOP"]++
		return nil
	}
	return s.Each(r.skips, func(row sheet.Row) error { return tables[i].add(r, row) })
}

// isValid also takes the words that Athena's search and ATLAS write.
func isValid(row sheet.Row) (bool, error) {
	switch strings.ToUpper(row.Get("invalid_reason")) {
	case "", "V", "VALID":
		return true, nil
	case "D", "U", "INVALID":
		return false, nil
	}
	return false, fmt.Errorf("found the invalid_reason %q, want D, U or nothing", input.Excerpt(row.Get("invalid_reason")))
}

func (r *Release) addConcept(row sheet.Row) error {
	id, err := row.Number("concept_id")
	valid, errValid := isValid(row)
	switch {
	case id == 0: // "No matching concept"
	case !valid:
		r.skips["invalid concepts"]++
	case row.Get("concept_name") != "": // those of CPT4 come without names until their licence is shown
		r.concepts[id] = concept{row.Get("concept_name"), row.Get("vocabulary_id"), row.Get("concept_code"), groupOf(row.Get("domain_id"))}
	default:
		r.skips["concepts without a name"]++
	}
	return cmp.Or(err, errValid)
}

func (r *Release) addSynonym(row sheet.Row) error {
	id, err := row.Number("concept_id")
	lang, errLang := row.Number("language_concept_id")
	r.synonyms = input.Append(r.synonyms, synonym{id, lang, row.Get("concept_synonym_name")})
	return cmp.Or(err, errLang)
}

func (r *Release) addRelationship(row sheet.Row) error {
	first, errFirst := row.Number("concept_id_1")
	second, errSecond := row.Number("concept_id_2")
	valid, errValid := isValid(row)
	if err := cmp.Or(errFirst, errSecond, errValid); err != nil || !valid || first == second {
		return err
	}
	switch row.Get("relationship_id") {
	case "Is a":
		r.parents = append(r.parents, link{first, second})
	case "Subsumes":
		r.parents = append(r.parents, link{second, first})
	case "Maps to":
		r.maps = append(r.maps, link{first, second})
	case "Concept replaced by", "Concept same_as to":
		r.successors = append(r.successors, link{first, second})
	}
	return nil
}
