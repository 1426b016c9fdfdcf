// Package chv reads the Open Access Collaborative Consumer Health Vocabulary:
// its flat file of terms, and its lists of stop concepts and incorrect mappings.
package chv

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// termColumns are the flat file's first columns; scores and ids follow. Its ReadMe
// has the two names the other way round, which would swap lay and professional.
var termColumns = []sheet.Column{
	{Name: "cui"}, {Name: "term"}, {Name: "umls name"}, {Name: "lay name"}, {Name: "explanation"},
	{Name: "chv preferred"}, {Name: "umls preferred"}, {Name: "disparaged"},
}

// Release gathers the vocabulary's files, in any order. Each row of the flat
// file gives a class, so a CUI's classes repeat its code.
type Release struct {
	facts graph.Facts
	skips graph.Skips
}

// NewRelease returns a release with no files read.
func NewRelease() *Release {
	source := graph.Source{Format: graph.FormatCHV, Title: "Consumer Health Vocabulary", Licence: "Open access"}
	return &Release{graph.Facts{Source: source}, graph.Skips{}}
}

// Facts returns what was read, and what was left out.
func (r *Release) Facts() (*graph.Facts, graph.Skips) { return &r.facts, r.skips }

// Recognises reports whether s is the flat file or one of the lists.
func Recognises(s *sheet.Sheet) bool { return bindTerms(s) || bindList(s) }

// Read adds the flat file or a list.
func (r *Release) Read(s *sheet.Sheet) error {
	add := r.addTerm
	if !bindTerms(s) {
		if err := s.Bind(listColumns...); err != nil {
			return input.Errorf(1, "found neither the 15 columns of the CHV flat file nor the header of one of its lists")
		}
		add = func(row sheet.Row) { r.addExclusion(row, s.Has("incorrect")) }
	}
	for row, err := range s.Rows() {
		if err != nil {
			return err
		}
		if cui := row.Get("cui"); !graph.IsCUI(cui) {
			return input.Errorf(row.Line, "found %q, want a CUI such as C0027051", input.Excerpt(cui))
		}
		add(row)
	}
	for reason, n := range s.Skips() {
		r.skips[reason] += n
	}
	return nil
}

func bindTerms(s *sheet.Sheet) bool {
	return s.BindPlaces(func(cells []string) bool {
		const width, firstFlag = 15, 5
		return len(cells) >= width && graph.IsCUI(cells[0]) && !slices.ContainsFunc(cells[firstFlag:len(termColumns)], func(flag string) bool {
			return !strings.EqualFold(flag, "yes") && !strings.EqualFold(flag, "no")
		})
	}, termColumns...)
}

// text is a cell of the flat file, which has two spellings of null.
func text(row sheet.Row, column string) string {
	if cell := row.Get(column); cell != `\N` && cell != "-1" {
		return cell
	}
	return ""
}

// tags are the marks of SNOMED CT and the Read codes that some UMLS names carry.
var tags = regexp.MustCompile(`(?i)^\[(?:[dmvxq]|so)\] ?| ?\[(?:ambiguous|dup|disease/finding)\]$| \((?:context-dependent category|disorder|finding|procedure|situation|substance|product|organism|event|qualifier value|body structure|morphologic abnormality|observable entity|physical object|regime/therapy)\)$`)

func untagged(name string) string {
	if !strings.ContainsAny(name, "[(") {
		return name
	}
	return tags.ReplaceAllString(name, "")
}

func (r *Release) addTerm(row sheet.Row) {
	name, lay := untagged(text(row, "umls name")), untagged(text(row, "lay name"))
	disparaged := strings.EqualFold(row.Get("disparaged"), "yes")
	if disparaged {
		r.skips["disparaged terms, recognised but never shown"]++
	}
	r.facts.Classes = input.Append(r.facts.Classes, graph.Class{
		Code: row.Get("cui"), Label: cmp.Or(name, lay), Definition: text(row, "explanation"),
		Synonyms: []graph.Synonym{
			{Text: name, Lang: graph.English, Register: graph.Professional, Preferred: true},
			{Text: lay, Lang: graph.English, Register: graph.Consumer, Preferred: true},
			{Text: text(row, "term"), Lang: graph.English, Register: graph.Consumer, Hidden: disparaged},
		},
	})
}

var listColumns = []sheet.Column{
	{Name: "cui", Required: true},
	{Name: "umls name", Aliases: []string{"umls pref"}, Required: true},
	{Name: "incorrect"},
}

// bindList reports whether s has the header of the stop concepts (CUI, UMLS_NAME)
// or of the incorrect mappings (CUI, UMLS_PREF, INCORRECT). With more columns
// than a list of stop concepts has, it may well be a table of terms.
func bindList(s *sheet.Sheet) bool {
	if s.Bind(listColumns...) != nil {
		return false
	}
	cells, _ := s.Header()
	return s.Has("incorrect") || len(cells) < 3 || strings.Join(cells[2:], "") == ""
}

func (r *Release) addExclusion(row sheet.Row, needsTerm bool) {
	if needsTerm && row.Get("incorrect") == "" {
		r.skips["incorrect mappings without a term"]++
		return
	}
	r.facts.Exclusions = append(r.facts.Exclusions, graph.Exclusion{CUI: row.Get("cui"), Term: row.Get("incorrect")})
}
