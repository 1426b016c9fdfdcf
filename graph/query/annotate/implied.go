package annotate

// One rare word of a term may imply the other: "Crohn's" is the disease, "B12" the
// vitamin and "tiapride" its salt. The word is filed as a term of its own, but only a
// related one, so that any concept which really has it comes first.

import (
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

var afterEponym, afterSubstance, beforeCode = english.Set("after-eponym"), english.Set("after-substance"), english.Set("before-code")

// implyingWord returns the word of the term just read that implies the other, if it has two and one does.
func (r *reader) implyingWord() (int, bool) {
	if len(r.tokens) != 2 || !r.continues(1) {
		return 0, false
	}
	first, second := english.Fold(r.span(0, 0)), english.Fold(r.span(1, 1))
	t := &r.tokens[0]
	switch {
	case beforeCode[first]:
		return 1, len(second) > 2 && !r.tokens[1].is(numeric) && strings.ContainsAny(second, "0123456789")
	case afterEponym[second]:
		return 0, t.level >= english.Rare && t.length > shortestCaseless && strings.HasSuffix(first, "'s")
	}
	return 0, afterSubstance[second] && t.level >= english.Rare && t.length > longestAcronym && !t.is(adjectival|capitals)
}

// impliedEntry returns the key and entry of the implying word of the term just read, whose own entry is e.
func (b *builder) impliedEntry(e entry) (uint64, entry, bool) {
	i, ok := b.implyingWord()
	if !ok || e.scope != graph.Exact {
		return 0, e, false
	}
	var p phrase
	p.add(&b.tokens[i], 0)
	return p.key(), entry{concept: e.concept, scope: graph.Related, signature: p.folded}, true
}
