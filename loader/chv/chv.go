// Package chv reads the Open Access Collaborative Consumer Health Vocabulary:
// its flat file of terms, and its lists of stop concepts and incorrect mappings.
package chv

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/loader/input"
	"healthlex/loader/sheet"
)

// The places of the flat file's columns. Its ReadMe has the two names the other
// way round, which would swap lay and professional.
const (
	cuiColumn         = 0
	termColumn        = 1
	umlsNameColumn    = 2
	layNameColumn     = 3
	explanationColumn = 4
	disparagedColumn  = 7
	width             = 15
)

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

// ReadTerms adds the flat file: 15 columns between tabs, and no header.
func (r *Release) ReadTerms(file io.Reader) error {
	lines := input.NewLines(file)
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		f := strings.Split(lines.Text(), "\t")
		for i := range f {
			f[i] = field(f[i], i == termColumn)
		}
		switch {
		case len(f) < width && !lines.Ended() && graph.IsCUI(f[cuiColumn]):
			return input.Errorf(lines.Number(), "%w: it ends within a row", input.ErrCutOff)
		case len(f) < width || strings.Join(f[width:], "") != "":
			return input.Errorf(lines.Number(), "found %d columns, want %d between tabs: is this the CHV flat file?", len(f), width)
		case strings.EqualFold(f[cuiColumn], "CUI"):
		case !graph.IsCUI(f[cuiColumn]):
			return input.At(lines.Number(), notCUI(f[cuiColumn]))
		default:
			r.addTerm(f)
		}
	}
	return lines.Err()
}

func notCUI(text string) error {
	return fmt.Errorf("found %q, want a CUI such as C0027051", input.Excerpt(text))
}

// field takes off the quotes that a spreadsheet adds, and empties a null.
func field(text string, isTerm bool) string {
	text = strings.TrimSpace(text)
	if len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
		if inner := text[1 : len(text)-1]; !strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
			text = strings.ReplaceAll(inner, `""`, `"`)
		}
	}
	if text == `\N` || text == "-1" && !isTerm {
		return ""
	}
	return text
}

// tags are the marks of SNOMED CT and the Read codes that some UMLS names carry.
var tags = regexp.MustCompile(`(?i)^\[(?:[dmvxq]|so)\] ?| ?\[(?:ambiguous|dup|disease/finding)\]$| \((?:context-dependent category|disorder|finding|procedure|situation|substance|product|organism|event|qualifier value|body structure|morphologic abnormality|observable entity|physical object|regime/therapy)\)$`)

func untagged(name string) string {
	if !strings.ContainsAny(name, "[(") {
		return name
	}
	return tags.ReplaceAllString(name, "")
}

func (r *Release) addTerm(f []string) {
	name, lay := untagged(f[umlsNameColumn]), untagged(f[layNameColumn])
	disparaged := strings.EqualFold(f[disparagedColumn], "yes")
	if disparaged {
		r.skips["disparaged terms, recognised but never shown"]++
	}
	r.facts.Classes = append(r.facts.Classes, graph.Class{
		Code: f[cuiColumn], Label: cmp.Or(name, lay), Definition: f[explanationColumn],
		Synonyms: []graph.Synonym{
			{Text: name, Lang: graph.English, Register: graph.Professional, Preferred: true},
			{Text: lay, Lang: graph.English, Register: graph.Consumer, Preferred: true},
			{Text: f[termColumn], Lang: graph.English, Register: graph.Consumer, Hidden: disparaged},
		},
	})
}

var listColumns = []sheet.Column{
	{Name: "cui", Required: true},
	{Name: "umls name", Aliases: []string{"umls pref"}, Required: true},
	{Name: "incorrect"},
}

// IsList reports whether s has the header of the stop concepts (CUI, UMLS_NAME)
// or of the incorrect mappings (CUI, UMLS_PREF, INCORRECT).
func IsList(s *sheet.Sheet) bool {
	if s.Bind(listColumns...) != nil {
		return false
	}
	cells, _ := s.Header()
	return s.Has("incorrect") || len(cells) < 3 || strings.Join(cells[2:], "") == ""
}

// ReadList adds either list as exclusions.
func (r *Release) ReadList(s *sheet.Sheet) error {
	if err := s.Bind(listColumns...); err != nil {
		return err
	}
	for row, err := range s.Rows() {
		switch e := (graph.Exclusion{CUI: row.Get("cui"), Term: row.Get("incorrect")}); {
		case err != nil:
			return err
		case !graph.IsCUI(e.CUI):
			return input.At(row.Line, notCUI(e.CUI))
		case e.Term == "" && s.Has("incorrect"):
			r.skips["incorrect mappings without a term"]++
		default:
			r.facts.Exclusions = append(r.facts.Exclusions, e)
		}
	}
	return nil
}
