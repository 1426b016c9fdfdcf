package index

import (
	"fmt"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// The methods of the candidates that propose a merge: of concepts that a CUI or
// a mapping ties, and of those that other evidence makes likely.
const (
	SharedCUI  = "shared-cui"
	LikelySame = "likely-same"
)

// mergeCandidates proposes the concepts that may be one, and that were not joined.
func mergeCandidates(vocab *vocabulary.Vocabulary, doubts []vocabulary.Doubt, mentions func(graph.ConceptNo) int) []graph.Candidate {
	var candidates []graph.Candidate
	for _, d := range doubts {
		a, b := vocab.Concept(d.From), vocab.Concept(d.To)
		method := LikelySame
		if d.Cited {
			method = SharedCUI
		}
		why := fmt.Sprintf("%s “%s” and %s “%s”: %s.", d.First.ID, d.First.Label, d.Second.ID, d.Second.Label, strings.Join(d.For, "; "))
		evidence := []graph.Evidence{{Text: why}}
		if shared := intersect([][]string{sortedSet(a.CUIs), sortedSet(b.CUIs)}); len(shared) > 0 {
			evidence = append(evidence, graph.Evidence{Text: "They share " + strings.Join(shared, ", ") + "."})
		}
		if len(d.Against) > 0 {
			evidence = append(evidence, graph.Evidence{Text: "Against it: " + strings.Join(d.Against, "; ") + "."})
		}
		candidates = append(candidates, graph.Candidate{
			Method: method, Kind: graph.KindMerge, Term: a.Name, PairedWith: b.Name, Lang: vocabulary.NameLang(a),
			TermCode: mergeCode(vocab, d.From), Code: mergeCode(vocab, d.To), Score: d.Score, Evidence: evidence,
			Reach: min(mentions(d.From), mentions(d.To)),
		})
	}
	return candidates
}

// mergeCode is the code by which a proposed merge names a concept of the sources.
func mergeCode(vocab *vocabulary.Vocabulary, no graph.ConceptNo) string {
	if unattached := vocab.Unattached(); unattached.Has(no) {
		vocab = unattached
	}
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
