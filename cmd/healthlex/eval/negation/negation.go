// Package negation scores the judgement of context on spans that are given.
package negation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"healthlex/cmd/healthlex/eval/overlap"
	"healthlex/graph/query/annotate"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Case is a span of a sentence, in bytes, with what is right for it.
type Case struct {
	Sentence             string
	StartByte, EndByte   int
	Negated, OtherPerson bool
}

// Read reads a table with the columns sentence, start and end (code points, end
// exclusive), label (affirmed or negated) and, if it likes, experiencer.
func Read(path string, encoding input.Encoding) ([]Case, error) {
	var cases []Case
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "sentence", Aliases: []string{"text"}, Required: true},
		sheet.Column{Name: "start", Required: true},
		sheet.Column{Name: "end", Required: true},
		sheet.Column{Name: "label", Required: true},
		sheet.Column{Name: "experiencer"},
	) {
		if err != nil {
			return nil, err
		}
		c, err := parse(row)
		if err != nil {
			return nil, input.Named(path, input.At(row.Line, err))
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want sentences with a span and its label", path)
	}
	return cases, nil
}

func parse(row sheet.Row) (Case, error) {
	sentence := []rune(row.Get("sentence"))
	start, startErr := offset(row.Get("start"))
	end, endErr := offset(row.Get("end"))
	if startErr != nil || endErr != nil || start < 0 || end <= start || end > len(sentence) {
		return Case{}, fmt.Errorf("found a span from %q to %q, want one within the sentence's %d code points",
			row.Get("start"), row.Get("end"), len(sentence))
	}
	label, experiencer := strings.ToLower(row.Get("label")), strings.ToLower(row.Get("experiencer"))
	if label != "affirmed" && label != "negated" {
		return Case{}, fmt.Errorf("found label %q, want affirmed or negated", row.Get("label"))
	}
	if !slices.Contains([]string{"", "patient", "other", "family", "family member", "family_member"}, experiencer) {
		return Case{}, fmt.Errorf("found experiencer %q, want patient, family or other", row.Get("experiencer"))
	}
	return Case{
		Sentence:    string(sentence),
		StartByte:   len(string(sentence[:start])),
		EndByte:     len(string(sentence[:end])),
		Negated:     label == "negated",
		OtherPerson: experiencer != "" && experiencer != "patient",
	}, nil
}

// offset also reads "15.0", as data frames write whole numbers.
func offset(cell string) (int, error) { return strconv.Atoi(strings.TrimSuffix(cell, ".0")) }

// Report holds the scores of the two judgements.
type Report struct {
	Spans       int           `json:"spans"`
	Negated     overlap.Score `json:"negated"`
	OtherPerson overlap.Score `json:"otherPerson"`
}

// Score judges each case's span. It needs no vocabulary.
func Score(cases []Case) Report {
	report := Report{Spans: len(cases)}
	for _, c := range cases {
		found := annotate.ContextOf(c.Sentence, c.StartByte, c.EndByte)
		report.Negated.Add(found.Negated, c.Negated)
		report.OtherPerson.Add(found.OtherPerson, c.OtherPerson)
	}
	return report
}
