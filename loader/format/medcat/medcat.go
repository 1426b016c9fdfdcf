// Package medcat reads the CSV from which MedCAT builds a concept database: a row for each name.
package medcat

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/semtype"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/format/snomed"
)

// columns have any id under cui. Only a concept's first row need fill the optional ones.
var columns = []sheet.Column{
	{Name: "cui", Holds: sheet.IDs, Required: true}, {Name: "name", Required: true},
	{Name: "ontologies", Holds: sheet.Values}, {Name: "name_status", Holds: sheet.Values},
	{Name: "type_ids", Holds: sheet.Values, Aliases: []string{"semantic_type_id"}}, {Name: "description", Holds: sheet.Values},
}

var (
	snomedID  = regexp.MustCompile(`^(?:S-)?(\d{6,18})$`)
	isSNOMED  = regexp.MustCompile(`(?i)snomed`)
	licensing = regexp.MustCompile(`(?i)snomed|umls|meddra|\bmdr|\bcpt`)
)

// Recognises reports whether s is such a file.
func Recognises(s *sheet.Sheet) bool {
	return s.Bind(columns...) == nil && (s.Has("name_status") || s.Has("type_ids") || s.Has("ontologies"))
}

// Read returns a class for each row. Its names are in lang, and professional unless register says otherwise.
func Read(s *sheet.Sheet, lang string, register graph.Register) (*graph.Facts, graph.Skips, error) {
	if err := s.Bind(columns...); err != nil {
		return nil, nil, err
	}
	s.CountUnread()
	facts, skips := &graph.Facts{Source: graph.Source{Format: graph.FormatMedCAT}}, graph.Skips{}
	ofSNOMED := map[string]bool{}
	err := s.Each(skips, func(row sheet.Row) error {
		class, err := readClass(row, graph.Synonym{Lang: lang, Register: cmp.Or(register, graph.Professional)}, skips)
		facts.Classes = input.Append(facts.Classes, class)
		if isSNOMED.MatchString(row.Get("ontologies")) {
			ofSNOMED[class.Code] = true
		}
		facts.Source.Restricted = facts.Source.Restricted || licensing.MatchString(row.Get("ontologies"))
		return err
	})
	for i := range facts.Classes {
		if class := &facts.Classes[i]; ofSNOMED[class.Code] {
			spellAsSNOMED(class)
		}
	}
	return facts, skips, err
}

func readClass(row sheet.Row, kind graph.Synonym, skips graph.Skips) (graph.Class, error) {
	class := graph.Class{Code: notation.Code(row.Get("cui")), Definition: row.Get("description")}
	if class.Code == "" {
		return class, errors.New("found a name without its cui")
	}
	// P is the preferred name. N and A only tell MedCAT when to disambiguate.
	switch status := strings.ToUpper(row.Get("name_status")); status {
	case "P":
		kind.Preferred = true
	case "", "A", "N":
	default:
		return class, fmt.Errorf("found the name_status %q, want P, A or N", input.Excerpt(status))
	}
	for _, kind.Text = range sheet.Split(row.Get("name")) {
		if kind.Preferred {
			class.Label = kind.Text
		}
		class.Synonyms, kind.Preferred = append(class.Synonyms, kind), false
	}
	for _, id := range row.List("type_ids") {
		if t, ok := semtype.Find(id); ok {
			class.SemanticTypes = append(class.SemanticTypes, t.ID)
		} else {
			skips["types that are not UMLS semantic types"]++
		}
	}
	return class, nil
}

// spellAsSNOMED gives an id its prefix, and takes the tags off the fully specified names.
func spellAsSNOMED(class *graph.Class) {
	if m := snomedID.FindStringSubmatch(class.Code); m != nil {
		class.Code = notation.SNOMEDCT + ":" + m[1]
	}
	class.Label, _ = snomed.Untag(class.Label)
	for i, s := range class.Synonyms {
		var group string
		class.Synonyms[i].Text, group = snomed.Untag(s.Text)
		class.Group = cmp.Or(class.Group, group)
	}
}
