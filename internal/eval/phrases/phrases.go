// Package phrases scores translation on a table of phrases with the concepts they mean.
package phrases

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
	"healthlex/loader/input"
	"healthlex/loader/sheet"
)

// Depth is how many of a phrase's matches are scored.
const Depth = 5

// Case is a phrase with the CUIs or codes, any of which is right for it.
type Case struct {
	Phrase string
	IDs    []string
}

// Read reads a table with the columns phrase and cuis.
func Read(path string) ([]Case, error) {
	var cases []Case
	for row, err := range sheet.File(path,
		sheet.Column{Name: "phrase", Aliases: []string{"text", "term"}, Required: true},
		sheet.Column{Name: "cuis", Aliases: []string{"cui", "concepts", "concept", "codes", "code"}, Required: true},
	) {
		if err != nil {
			return nil, err
		}
		c := Case{row.Get("phrase"), strings.FieldsFunc(strings.Join(row.List("cuis"), " "), separatesIDs)}
		if c.Phrase == "" || len(c.IDs) == 0 {
			return nil, input.Named(path, input.Errorf(row.Line, "found an empty cell, want a phrase and at least one CUI or code"))
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want phrases with their CUIs", path)
	}
	return cases, nil
}

func separatesIDs(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// Report holds shares of all phrases.
type Report struct {
	Phrases int `json:"phrases"`
	// Answered is the share that got any match.
	Answered float64 `json:"answered"`
	// At1 and At5 are the shares with a right concept first, and among the first five.
	At1 float64 `json:"accuracyAt1"`
	At5 float64 `json:"accuracyAt5"`
}

// Score translates each phrase. A concept is right if it has one of the case's
// ids among its CUIs or codes. It fails only when ctx ends.
func Score(ctx context.Context, cases []Case, translate func(phrase string, first int) []graph.Match, concept func(graph.ConceptNo) *graph.Concept) (Report, error) {
	var answered, at1, at5 float64
	for _, c := range cases {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		matches := translate(c.Phrase, Depth)
		if len(matches) > 0 {
			answered++
		}
		rank := slices.IndexFunc(matches, func(m graph.Match) bool { return c.accepts(concept(m.Concept)) })
		if rank == 0 {
			at1++
		}
		if rank >= 0 && rank < Depth {
			at5++
		}
	}
	n := float64(max(1, len(cases)))
	return Report{Phrases: len(cases), Answered: answered / n, At1: at1 / n, At5: at5 / n}, nil
}

func (c Case) accepts(concept *graph.Concept) bool {
	listed := func(id string) bool {
		return slices.ContainsFunc(c.IDs, func(right string) bool { return strings.EqualFold(id, right) })
	}
	return slices.ContainsFunc(concept.CUIs, listed) || slices.ContainsFunc(concept.Codes, func(code graph.Code) bool {
		return listed(code.ID) || slices.ContainsFunc(code.Aliases, listed)
	})
}
