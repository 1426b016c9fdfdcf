package snomed

// What is kept of a row of each table.

import (
	"strings"

	"healthlex/graph"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
)

func (r *Release) addConcept(_ sheet.Row, v version, numbers []uint64) error {
	r.concepts.put(numbers[0], v, struct{}{})
	return nil
}

func (r *Release) addDescription(row sheet.Row, v version, numbers []uint64) (err error) {
	code := row.Get("languageCode")
	if r.languages[code] == "" {
		if r.languages[code], err = language.Parse(code); err != nil {
			return err
		}
	}
	id, concept, kind := numbers[0], numbers[1], numbers[2]
	r.descriptions.put(id, v, description{concept, kind, r.languages[code], strings.Clone(row.Get("term"))})
	return nil
}

// addRelationship leaves out the stated ones, which releases have not kept up since 2019.
func (r *Release) addRelationship(row sheet.Row, v version, numbers []uint64) error {
	if child, parent, kind, origin := numbers[0], numbers[1], numbers[2], numbers[3]; kind == isA && origin == inferred {
		r.parents.put(memberOf(row), v, link{child, parent})
	}
	return nil
}

func (r *Release) addAcceptability(row sheet.Row, v version, numbers []uint64) error {
	dialect, term, acceptability := numbers[0], numbers[1], numbers[2]
	v.active = v.active && acceptability == preferred
	r.preferences.put(memberOf(row), v, link{term, dialect})
	return nil
}

func (r *Release) addAssociation(row sheet.Row, v version, numbers []uint64) error {
	if kind, retired, successor := numbers[0], numbers[1], numbers[2]; kind == sameAs || kind == replacedBy {
		r.successors.put(memberOf(row), v, link{retired, successor})
	}
	return nil
}

// addMap keeps the target that holds where nothing is known of the patient. It
// classifies the concept and need not mean the same; those of later groups only add to it.
func (r *Release) addMap(row sheet.Row, v version, numbers []uint64) error {
	prefix, known := mapPrefixes[numbers[0]]
	if !known {
		return nil
	}
	concept, group, target, rule := numbers[1], numbers[2], row.Get("mapTarget"), strings.ToUpper(row.Get("mapRule"))
	if open, ok := strings.CutSuffix(target, "?"); ok { // the last character depends on the encounter
		target = strings.TrimRight(open, "X.")
	}
	xref := graph.Xref{Code: prefix + ":" + target, Relation: graph.Cited}
	if group > 1 {
		xref.Relation = graph.RelatedMatch
	}
	v.active = v.active && target != "" && (rule == "" || rule == "TRUE" || rule == "OTHERWISE TRUE")
	r.citations.put(memberOf(row), v, citation{concept, xref})
	return nil
}
