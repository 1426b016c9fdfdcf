// Package abbreviations scores the sense that annotation gives an abbreviation when its text gives no hint.
package abbreviations

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Sense is one meaning of an abbreviation, with its share of the uses.
type Sense struct {
	Name  string
	CUIs  []string
	Share float64
}

// Inventory holds the senses of each abbreviation.
type Inventory map[string][]Sense

// Read reads a table with the columns abbreviation, sense and share, and optionally cui.
func Read(path string, encoding input.Encoding) (Inventory, error) {
	inventory := Inventory{}
	for row, err := range sheet.File(path, encoding,
		sheet.Column{Name: "abbreviation", Required: true},
		sheet.Column{Name: "sense", Required: true},
		sheet.Column{Name: "share", Required: true},
		sheet.Column{Name: "cui", Aliases: []string{"cuis"}},
	) {
		if err != nil {
			return nil, err
		}
		short := row.Get("abbreviation")
		share, err := strconv.ParseFloat(row.Get("share"), 64)
		if short == "" || err != nil || !(share >= 0 && share <= 1) {
			return nil, input.Named(path, input.Errorf(row.Line, "found %q with the share %q, want an abbreviation and a share from 0 to 1", short, row.Get("share")))
		}
		inventory[short] = append(inventory[short], Sense{row.Get("sense"), row.List("cui"), share})
	}
	if len(inventory) == 0 {
		return nil, fmt.Errorf("%s: found no rows, want abbreviations with their senses", path)
	}
	return inventory, nil
}

// Report says how often a mention was right.
type Report struct {
	Abbreviations int `json:"abbreviations"`
	Mentioned     int `json:"mentioned"`
	// Right sums the share of each mentioned abbreviation's uses in which the mention would be right.
	Right    float64 `json:"right"`
	Accuracy float64 `json:"accuracy"`
	// Confidence is the mentions' mean, which is near Accuracy if it is calibrated.
	Confidence float64 `json:"confidence"`
}

// The sentence around each abbreviation.
const before, after = "We discussed ", " today."

// Score counts a mention right by the share of the senses that have a CUI or a name of its concept.
func Score(ctx context.Context, inventory Inventory, v *vocabulary.Vocabulary, a *annotate.Annotator) (Report, error) {
	report, confidence := Report{Abbreviations: len(inventory)}, 0.0
	for _, short := range slices.Sorted(maps.Keys(inventory)) {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		mentions := a.Annotate(before+short+after, annotate.Options{})
		i := slices.IndexFunc(mentions, func(m annotate.Mention) bool { return m.EndByte > len(before) && m.StartByte < len(before+short) })
		if i < 0 {
			continue
		}
		report.Mentioned++
		confidence += mentions[i].Confidence
		concept := v.Concept(mentions[i].Concept)
		for _, sense := range inventory[short] {
			if sense.isOf(concept) {
				report.Right += sense.Share
			}
		}
	}
	mentioned := float64(max(1, report.Mentioned))
	report.Accuracy, report.Confidence = report.Right/mentioned, confidence/mentioned
	return report, nil
}

func (s Sense) isOf(c *graph.Concept) bool {
	return slices.ContainsFunc(s.CUIs, func(cui string) bool { return slices.Contains(c.CUIs, cui) }) ||
		slices.ContainsFunc(c.Synonyms, func(term graph.Assertion) bool { return strings.EqualFold(term.Text, s.Name) })
}
