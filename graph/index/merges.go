package index

import (
	"math"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
)

// SharedCUI is the method of the candidates that propose a merge.
const SharedCUI = "shared-cui"

// mergeCandidates proposes the concepts that share a CUI and nothing more. The
// score grows with the share of words that their names have in common.
func mergeCandidates(vocab *vocabulary.Vocabulary) []graph.Candidate {
	var candidates []graph.Candidate
	for from, to := range vocab.Mapped() {
		a, b := vocab.Concept(from), vocab.Concept(to)
		wordsA, wordsB := sortedSet(english.NormalWords(a.Name)), sortedSet(english.NormalWords(b.Name))
		dice := 2 * float64(len(intersect([][]string{wordsA, wordsB}))) / float64(max(1, len(wordsA)+len(wordsB)))
		why := "An exact mapping joins " + a.Codes[0].ID + " and " + b.Codes[0].ID + "."
		if shared := intersect([][]string{sortedSet(a.CUIs), sortedSet(b.CUIs)}); len(shared) > 0 {
			why = a.Codes[0].ID + " and " + b.Codes[0].ID + " share " + strings.Join(shared, ", ") + "."
		}
		candidates = append(candidates, graph.Candidate{
			Method: SharedCUI, Kind: graph.KindMerge, Term: a.Name, PairedWith: b.Name, Lang: vocabulary.NameLang(a),
			TermCode: mergeCode(vocab, from), Code: mergeCode(vocab, to),
			Score: math.Round(20+40*dice) / 100, Evidence: []graph.Evidence{{Text: why}},
		})
	}
	return candidates
}

// mergeCode is the code by which a proposed merge names a concept of the sources.
func mergeCode(vocab *vocabulary.Vocabulary, no graph.ConceptNo) string {
	return vocab.Ref(no).Codes[0]
}

// recoded returns a reviewed merge under the codes by which it would be proposed
// now, since a load can put another source's code first in a concept.
func recoded(merge graph.Candidate, vocab *vocabulary.Vocabulary) *graph.Candidate {
	from, foundFrom := vocab.Follow(graph.Ref{Codes: []string{merge.TermCode}})
	to, foundTo := vocab.Follow(graph.Ref{Codes: []string{merge.Code}})
	if foundFrom && foundTo && from != to {
		merge.TermCode, merge.Code = mergeCode(vocab, from), mergeCode(vocab, to)
	}
	return &merge
}
