// Package mentions scores nested annotation on documents whose mentions are labelled.
package mentions

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/cmd/healthlex/eval/overlap"
	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
)

// Document is a text with all the mentions that are right for it.
type Document struct {
	Text     string    `json:"text"`
	Mentions []Mention `json:"mentions"`
}

// Mention is a span in code points, end exclusive, with a code or CUI.
type Mention struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	ID    string `json:"id"`
}

// Read reads JSON Lines, a Document a line.
func Read(path string, encoding input.Encoding) ([]Document, error) {
	file, err := encoding.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var documents []Document
	lines := input.NewLines(file)
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		document, err := parse(lines.Text())
		if err != nil {
			return nil, input.Named(path, input.At(lines.Number(), err))
		}
		documents = append(documents, document)
	}
	if err := lines.Err(); err != nil {
		return nil, input.Named(path, err)
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("%s: found no documents, want %s", path, layout)
	}
	return documents, nil
}

const layout = `lines like {"text": "...", "mentions": [{"start": 0, "end": 5, "id": "HP:0001945"}]}`

func parse(line string) (Document, error) {
	var d Document
	if err := json.Unmarshal([]byte(line), &d); err != nil || d.Text == "" || d.Mentions == nil {
		return d, fmt.Errorf("found %s, want %s", input.Excerpt(line), layout)
	}
	length := utf8.RuneCountInString(d.Text)
	for _, m := range d.Mentions {
		if m.Start < 0 || m.End <= m.Start || m.End > length || m.ID == "" {
			return d, fmt.Errorf("found a mention of %q from %d to %d, want an id and a span within the text's %d code points",
				m.ID, m.Start, m.End, length)
		}
	}
	return d, nil
}

// Report holds the scores by mention (span and concept) and by document (its set of concepts).
type Report struct {
	Documents  int           `json:"documents"`
	ByMention  overlap.Score `json:"byMention"`
	ByDocument overlap.Score `json:"byDocument"`
	// Stale counts the gold mentions whose id is retired or not loaded. They count as missed.
	Stale int `json:"staleIds"`
}

// Score annotates each document. Unless under is empty, it counts only the
// concepts found below the one with that id.
func Score(ctx context.Context, documents []Document, v *vocabulary.Vocabulary, a *annotate.Annotator, under string) (Report, error) {
	counts, err := below(v, under)
	if err != nil {
		return Report{}, err
	}
	report := Report{Documents: len(documents)}
	for _, d := range documents {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		found, gold := map[Mention]bool{}, map[Mention]bool{}
		for _, m := range a.Annotate(d.Text, annotate.Options{Nested: true}) {
			if counts(m.Concept) {
				found[Mention{m.Start, m.End, v.ID(m.Concept)}] = true
			}
		}
		for _, m := range d.Mentions {
			if id, ok := currentID(v, m.ID); ok {
				m.ID = id
			} else {
				report.Stale++
			}
			gold[m] = true
		}
		overlap.AddSets(&report.ByMention, found, gold)
		overlap.AddSets(&report.ByDocument, idsOf(found), idsOf(gold))
	}
	return report, nil
}

func below(v *vocabulary.Vocabulary, id string) (func(graph.ConceptNo) bool, error) {
	if id == "" {
		return func(graph.ConceptNo) bool { return true }, nil
	}
	root, ok := v.Find(id)
	if !ok {
		return nil, fmt.Errorf("found no concept %s to score under: is its vocabulary loaded?", id)
	}
	descendants := map[graph.ConceptNo]bool{}
	for _, no := range v.Descendants(root) {
		descendants[no] = true
	}
	return func(no graph.ConceptNo) bool { return descendants[no] }, nil
}

// currentID returns the id of the concept that has a code or CUI, unless only as an alias.
func currentID(v *vocabulary.Vocabulary, id string) (string, bool) {
	no, ok := v.Find(id)
	if !ok {
		return "", false
	}
	retired := slices.ContainsFunc(v.Concept(no).Codes, func(code graph.Code) bool { return slices.Contains(code.Aliases, id) })
	return v.ID(no), !retired
}

func idsOf(mentions map[Mention]bool) map[string]bool {
	ids := map[string]bool{}
	for m := range mentions {
		ids[m.ID] = true
	}
	return ids
}
