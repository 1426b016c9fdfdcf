package table

// The columns that hold codes and types.

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/semtype"
	"healthlex/internal/sheet"
)

// citations are the columns that list prefixed codes of other vocabularies.
var citations = []struct {
	relation graph.Relation
	headers  []string
}{
	{graph.Cited, []string{"xrefs", "xref", "dbxrefs", "dbxref", "cross references", "database cross reference", "mappings", "mapping"}},
	{graph.CloseMatch, []string{"close matches", "close match"}},
	{graph.BroadMatch, []string{"broad matches", "broad match"}},
	{graph.NarrowMatch, []string{"narrow matches", "narrow match"}},
	{graph.RelatedMatch, []string{"related matches", "related match"}},
}

// systems are the columns that list the codes of one system, which need no prefix.
var systems = [][]string{{"icd10cm"}, {"icd10"}, {"icd9cm"}, {"snomedct", "snomed", "sctid"}, {"mesh"}, {"rxnorm", "rxcui"}, {"ncit"}, {"omim"}}

func xrefColumns() (columns []sheet.Column) {
	for _, c := range citations {
		columns = append(columns, sheet.Column{Name: c.headers[0], Holds: sheet.Values, Aliases: c.headers[1:]})
	}
	return columns
}

func systemColumns() (columns []sheet.Column) {
	for _, names := range systems {
		column := sheet.Column{Name: names[0], Holds: sheet.IDs}
		for _, name := range names {
			column.Aliases = append(column.Aliases, name, name+" id", name+" ids", name+" code", name+" codes")
		}
		columns = append(columns, column)
	}
	return columns
}

func isSystem(name string) bool {
	return slices.ContainsFunc(systems, func(names []string) bool { return slices.Contains(names, name) })
}

func isListMark(c rune) bool { return strings.ContainsRune("|,;\n", c) }

// codes splits a column's cell at commas and semicolons too.
func codes(row sheet.Row, column string) (all []string) {
	for _, value := range row.List(column) {
		for code := range strings.FieldsFuncSeq(value, isListMark) {
			if code = strings.TrimSpace(code); code != "" {
				all = append(all, code)
			}
		}
	}
	return all
}

func (r *reader) cuis(row sheet.Row) (cuis []string) {
	for _, text := range codes(row, "cui") {
		if cui, ok := notation.CUI(text); ok {
			cuis = append(cuis, cui)
		} else {
			r.skips[malformedCUIs]++
		}
	}
	return cuis
}

const malformedCUIs = "malformed CUIs"

// cite gives a class the codes of other vocabularies that its row holds.
func (r *reader) cite(class *graph.Class, row sheet.Row) {
	for _, match := range row.List("matches") {
		r.mappings = append(r.mappings, graph.Mapping{Subject: class.Code, Object: notation.Code(match)})
	}
	for _, c := range citations {
		for _, code := range codes(row, c.headers[0]) {
			switch code = notation.Code(code); {
			case graph.IsCUI(code) && c.relation == graph.Cited:
				class.CUIs = append(class.CUIs, code)
			case isForeign(code):
				class.Xrefs = append(class.Xrefs, graph.Xref{Code: code, Relation: c.relation})
			default:
				r.skips["cited codes without a prefix"]++
			}
		}
	}
	for _, names := range systems {
		for _, code := range codes(row, names[0]) {
			if !strings.ContainsAny(code, "0123456789") {
				r.skips["cited codes without a digit"]++
				continue
			}
			if !strings.Contains(code, ":") {
				code = names[0] + ":" + wholeNumber(names[0], code)
			}
			class.Xrefs = append(class.Xrefs, graph.Xref{Code: code, Relation: graph.Cited})
		}
	}
}

// wholeNumber undoes the ".0" that exports add in a column of numbers with gaps. In ICD, it is part of a code.
func wholeNumber(system, code string) string {
	if strings.HasPrefix(system, "icd") {
		return code
	}
	return strings.TrimSuffix(code, ".0")
}

// types splits at commas only what is not a type's name, since names hold commas.
func (r *reader) types(row sheet.Row) []string {
	var ids []string
	for _, value := range row.List("type") {
		parts := []string{value}
		if _, ok := semtype.Find(value); !ok {
			parts = strings.FieldsFunc(value, isListMark)
		}
		for _, part := range parts {
			if t, ok := semtype.Find(notation.LocalName(part)); ok {
				ids = append(ids, t.ID)
			} else {
				r.skips["types that are not UMLS semantic types"]++
			}
		}
	}
	return ids
}

func (r *reader) group(row sheet.Row) string {
	group, known := semtype.FindGroup(row.Get("group"))
	if !known && row.Get("group") != "" {
		r.skips["groups that are not UMLS semantic groups"]++
	}
	return group.ID
}
