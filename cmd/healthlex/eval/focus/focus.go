// Package focus scores whether annotation finds what a question is about.
package focus

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Case is a question with the names of what it is about.
type Case struct {
	Text string
	Foci []string
}

// Read reads a table or JSON Lines with the columns text and focus.
func Read(path string, encoding input.Encoding) ([]Case, error) {
	var cases []Case
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "text", Aliases: []string{"question"}, Required: true},
		sheet.Column{Name: "focus", Aliases: []string{"foci"}, Required: true},
	) {
		if err != nil {
			return nil, err
		}
		c := Case{row.Get("text"), row.List("focus")}
		if c.Text == "" {
			return nil, input.Named(path, input.Errorf(row.Line, "found no text, want a question"))
		}
		cases = append(cases, c)
	}
	if !slices.ContainsFunc(cases, func(c Case) bool { return len(c.Foci) > 0 }) {
		return nil, fmt.Errorf("%s: found no focus, want questions with what each is about", path)
	}
	return cases, nil
}

// Report counts the foci that were found.
type Report struct {
	Questions int     `json:"questions"`
	Foci      int     `json:"foci"`
	Found     int     `json:"found"`
	Share     float64 `json:"share"`
}

// Score finds a focus if a mention's text, or a term of its concept, starts the focus or holds it, in any case.
func Score(ctx context.Context, cases []Case, v *vocabulary.Vocabulary, a *annotate.Annotator) (Report, error) {
	report := Report{Questions: len(cases)}
	for _, c := range cases {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		var names []string
		for _, m := range a.Annotate(c.Text, annotate.Options{}) {
			names = append(names, graph.Key(c.Text[m.StartByte:m.EndByte]))
			for _, term := range v.Assertions(m.Concept) {
				names = append(names, graph.Key(term.Text))
			}
		}
		for _, focus := range c.Foci {
			report.Foci++
			key := graph.Key(focus)
			if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(key, name) || strings.Contains(name, key) }) {
				report.Found++
			}
		}
	}
	report.Share = float64(report.Found) / float64(max(1, report.Foci))
	return report, nil
}
