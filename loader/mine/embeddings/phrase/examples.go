package phrase

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/internal/text"
)

const (
	// maxExamples is the number of sentences kept for a unit, each from another document.
	maxExamples = 3
	// exampleMargin is the most bytes of a sentence kept on each side of its unit.
	exampleMargin = 120
)

// Example is a sentence with a unit in it.
type Example struct {
	Sentence string
	// Spelling is the unit as the sentence writes it.
	Spelling string
}

// Examples returns the first few different sentences that have each of units.
func (t *Text) Examples(ctx context.Context, units []int32) (map[int32][]Example, error) {
	examples, wanted := map[int32][]Example{}, make([]bool, len(t.Units))
	for _, unit := range units {
		wanted[unit] = true
	}
	var tokens []token
	for document, err := range t.documents {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		tokens = t.splitter.split(tokens[:0], document)
		taken := map[int32]bool{}
		for _, o := range t.occurrences(tokens) {
			if !wanted[o.Unit] || taken[o.Unit] {
				continue
			}
			example := excerpt(document, tokens[o.Start].start, tokens[o.End-1].end)
			if !slices.Contains(examples[o.Unit], example) {
				examples[o.Unit], taken[o.Unit] = append(examples[o.Unit], example), true
				wanted[o.Unit] = len(examples[o.Unit]) < maxExamples
			}
		}
	}
	return examples, nil
}

func (t *Text) occurrences(tokens []token) []Occurrence {
	words := make([]int32, len(tokens))
	for i, token := range tokens {
		words[i] = t.runs.unknown
		if no, ok := t.numbers[token.word]; ok {
			words[i] = min(no, t.runs.unknown)
		}
	}
	var found []Occurrence
	for start := range words {
		found = t.runs.unitsAt(found, words, start)
	}
	return found
}

// excerpt is the sentence around document[start:end], cut to the margins.
func excerpt(document string, start, end int) Example {
	from, to := max(start-exampleMargin, 0), min(end+exampleMargin, len(document))
	for from < start && !utf8.RuneStart(document[from]) {
		from++
	}
	for to > end && to < len(document) && !utf8.RuneStart(document[to]) {
		to--
	}
	window, cutBefore, cutAfter := document[from:to], from > 0, to < len(document)
	first, last := 0, len(window)
	for t := range text.Tokens(window) {
		if t.Gap&text.SentenceEnd == 0 {
			continue
		}
		if from+t.Start >= end {
			last, cutAfter = t.Start, false
			break
		}
		first, cutBefore = t.Start, false
	}
	sentence := strings.Join(strings.Fields(window[first:last]), " ")
	if cutBefore {
		sentence = "…" + sentence
	}
	if cutAfter {
		sentence += "…"
	}
	return Example{Sentence: strings.Clone(sentence), Spelling: strings.Clone(document[start:end])}
}
