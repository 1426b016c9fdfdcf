// Package icd10cm reads the order file of ICD-10-CM, as the US National Center
// for Health Statistics lays it out.
package icd10cm

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
)

// A line has an order number, a code without its dot, 1 if the code is billable,
// a short description of 60 characters and the long one. The short one is
// clipped ("init encntr for clos fx"), so it is no term.
const layout = `\d{5} ([0-9A-Z]{3}[0-9A-Z ]{4}) [01] `

var (
	// Start matches the start of an order file.
	Start = regexp.MustCompile(`^\s*` + layout)
	entry = regexp.MustCompile(`^` + layout + `.{60} (\S.*)$`)
	year  = regexp.MustCompile(`20\d\d`)
	// asides are words that may be present or absent, in parentheses, and other wordings, in brackets.
	asides = regexp.MustCompile(` (?: ?\([^()]*\)| ?\[[^\[\]]*\])+([ ,]|$)|\(s\)`)
)

const categoryLength = len("E11")

// Read returns a class for each code and heading. The file's name gives the year.
func Read(name string, r io.Reader) (*graph.Facts, graph.Skips, error) {
	var classes []graph.Class
	lines := input.NewLines(r)
	for lines.Scan() {
		line := strings.TrimRight(lines.Text(), " \t\x1a")
		if line == "" {
			continue
		}
		class, err := parse(line, lines.Ended())
		if err != nil {
			return nil, nil, input.At(lines.Number(), err)
		}
		classes = input.Append(classes, class)
	}
	linkParents(classes)
	source := graph.Source{Name: "icd10cm", Format: graph.FormatICD10CM, Title: "ICD-10-CM", Version: year.FindString(name), Licence: "Public domain"}
	return &graph.Facts{Source: source, Classes: classes}, graph.Skips{}, lines.Err()
}

func parse(line string, ended bool) (graph.Class, error) {
	m := entry.FindStringSubmatch(line)
	switch {
	case m == nil && !ended:
		return graph.Class{}, input.ErrCutOff
	case m == nil:
		return graph.Class{}, fmt.Errorf("found %q, want a line of the order file, with its long description from column 78", input.Excerpt(line))
	case m[1][0] < 'A':
		return graph.Class{}, fmt.Errorf("found the code %q, want one that starts with a letter: ICD-10-PCS is not read", strings.TrimSpace(m[1]))
	}
	category, rest := m[1][:categoryLength], strings.TrimSpace(m[1][categoryLength:])
	class := graph.Class{Code: notation.ICD10CM + ":" + strings.TrimSuffix(category+"."+rest, "."), Label: m[2]}
	class.Synonyms = []graph.Synonym{{Text: class.Label, Register: graph.Professional, Preferred: true}}
	if bare := asides.ReplaceAllString(class.Label, "$1"); bare != class.Label {
		class.Synonyms = append(class.Synonyms, graph.Synonym{Text: bare, Register: graph.Professional})
	}
	return class, nil
}

// linkParents gives each class the longest code that its own starts with: S02.0 for S02.0XXA.
func linkParents(classes []graph.Class) {
	codes := make(map[string]bool, len(classes))
	for _, c := range classes {
		codes[c.Code] = true
	}
	for i, c := range classes {
		for end := len(c.Code) - 1; end > len(notation.ICD10CM); end-- {
			if codes[c.Code[:end]] {
				classes[i].Parents = []string{c.Code[:end]}
				break
			}
		}
	}
}
