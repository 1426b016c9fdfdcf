package wikipedia

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/loader/mine/judge"
	"healthlex/loader/mine/wikipedia/lead"
)

// meaning is a concept of the vocabulary, or none.
type meaning struct {
	no    graph.ConceptNo
	found bool
}

// lexicon finds the concepts that mined names mean.
type lexicon struct{ vocab *vocabulary.Vocabulary }

// bearers returns the concepts that have a name as an exact synonym, likeliest
// first, allowing for accents, a possessive and a plural. An abbreviation has
// none, because it means too many things.
func (l lexicon) bearers(name string) []graph.ConceptNo {
	if name == "" || lead.LooksAbbreviated(name) {
		return nil
	}
	folded := text.Fold(name)
	forms := []string{graph.Key(name), folded, strings.ReplaceAll(folded, "'s ", " "), strings.TrimSuffix(folded, "s")}
	for _, form := range slices.Compact(forms) {
		concepts := slices.DeleteFunc(l.vocab.Named(form), func(no graph.ConceptNo) bool {
			return !slices.ContainsFunc(l.vocab.Assertions(no), func(a graph.Assertion) bool {
				return a.Scope == graph.Exact && a.Lang == graph.English && !a.Abbreviation && graph.Key(a.Text) == form
			})
		})
		if len(concepts) > 0 {
			slices.SortStableFunc(concepts, func(a, b graph.ConceptNo) int {
				return cmp.Compare(relevance.Of(l.vocab.Concept(a)), relevance.Of(l.vocab.Concept(b)))
			})
			return concepts
		}
	}
	return nil
}

// witnesses is bearers for a name that is not a head. One everyday word, such
// as "inheritance", is too weak a sign that the article is about medicine.
func (l lexicon) witnesses(name string) []graph.ConceptNo {
	if english.IsEveryday(graph.Key(name)) {
		return nil
	}
	return l.bearers(name)
}

// identify returns the concept of a thing that is introduced by heads and has
// other names. The names choose among the heads' concepts. If the heads have
// none, the names decide alone, unless they are evenly divided.
func (l lexicon) identify(heads, names []string) meaning {
	var own, others []graph.ConceptNo
	for _, head := range heads {
		own = append(own, l.bearers(head)...)
	}
	votes := map[graph.ConceptNo]int{}
	for _, name := range names {
		for _, no := range l.witnesses(name) {
			if votes[no]++; votes[no] == 1 {
				others = append(others, no)
			}
		}
	}
	byVotes := func(a, b graph.ConceptNo) int { return votes[b] - votes[a] }
	if len(own) > 0 {
		return meaning{slices.MinFunc(own, byVotes), true}
	}
	slices.SortStableFunc(others, byVotes)
	if len(others) == 0 || len(others) > 1 && votes[others[0]] == votes[others[1]] {
		return meaning{}
	}
	return meaning{others[0], true}
}

// place sets a pair's kind and concept, and turns it so that Term is what a
// curator would add: the short form, the narrower term, or the unknown one.
func (l lexicon) place(p *pair, concept meaning) {
	stated := p.Kind != ""
	if !stated {
		p.Kind = kindByForm(p)
	}
	ofTerm, ofPaired := l.bearers(p.Term), l.bearers(p.PairedWith)
	if !concept.found {
		concept = l.identify(nil, []string{p.Term})
	}
	if p.Kind == graph.KindSynonym && l.placeUnder(p, ofTerm, ofPaired) {
		return
	}
	if !concept.found {
		return
	}
	if len(ofTerm) > 0 && len(ofPaired) > 0 && !overlap(ofTerm, ofPaired) {
		p.Score, p.refuted = min(p.Score, doubted), p.Kind == graph.KindSynonym && judge.ToldApart(l.vocab, ofTerm[0], ofPaired[0])
	}
	p.Code = judge.Code(l.vocab, concept.no)
	if !stated && p.Kind != graph.KindAbbreviation && slices.Contains(ofTerm, concept.no) && !slices.Contains(ofPaired, concept.no) {
		p.turn()
	}
}

// placeUnder makes a pair an is-a, if the vocabulary has one term under the
// other or, where it does not know both as one concept, their words say so.
func (l lexicon) placeUnder(p *pair, ofTerm, ofPaired []graph.ConceptNo) bool {
	switch {
	case overlap(ofTerm, ofPaired):
		return false
	case l.under(ofTerm, ofPaired):
	case l.under(ofPaired, ofTerm), narrows(p.PairedWith, p.Term, p.Evidence[0].Pattern):
		p.turn()
		ofTerm, ofPaired = ofPaired, ofTerm
	case !narrows(p.Term, p.PairedWith, p.Evidence[0].Pattern):
		return false
	}
	p.Kind, p.Score = graph.KindIsA, min(p.Score, doubted)
	if len(ofPaired) > 0 {
		p.Code = judge.Code(l.vocab, ofPaired[0])
	}
	if len(ofTerm) > 0 {
		p.TermCode = judge.Code(l.vocab, ofTerm[0])
	}
	return true
}

// doubted is the highest score of a pair that the text offers as synonyms, and that seems to be two things.
const doubted = 0.6

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(x T) bool { return slices.Contains(b, x) })
}

func (l lexicon) under(narrow, broad []graph.ConceptNo) bool {
	return len(narrow) > 0 && len(broad) > 0 && slices.Contains(l.vocab.Ancestors(narrow[0]), broad[0])
}
