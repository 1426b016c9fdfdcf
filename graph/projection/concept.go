package projection

// The nodes and edges of one concept, and the tags of one question.

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
	"healthlex/internal/bolt"
)

func conceptFact(ix *index.Index, c *graph.Concept) fact {
	return conceptNode.fact([]string{c.ID}, bolt.OrNull(c.CUI), listOrNull(c.CUIs), c.Name, bolt.OrNull(c.LayName),
		bolt.OrNull(c.Definition), bolt.OrNull(c.LayDefinition), listOrNull(c.SemanticTypes), listOrNull(c.Groups), bolt.OrNull(int64(ix.Mentions(c.No))),
		ancestorIDs(ix.Vocabulary(), c.No))
}

// ancestorIDs stand in one property: an edge to each would more than double the graph.
func ancestorIDs(vocab *vocabulary.Vocabulary, no graph.ConceptNo) []string {
	ancestors := vocab.Ancestors(no)
	ids := make([]string, len(ancestors))
	for i, ancestor := range ancestors {
		ids[i] = vocab.ID(ancestor)
	}
	slices.Sort(ids)
	return ids
}

func codeFact(code graph.Code) fact {
	return codeNode.fact([]string{code.ID, code.Source}, code.Label, append([]string{}, code.CUIs...), listOrNull(code.Aliases))
}

func denotesFact(code graph.Code, c *graph.Concept) fact {
	return denotes.fact([]string{code.ID, code.Source, c.ID})
}

// mappingFacts yields the node and the edge of each mapping that the concept's Code nodes and CUIs do not already show.
func mappingFacts(ix *index.Index, c *graph.Concept) iter.Seq2[fact, fact] {
	return func(yield func(node, link fact) bool) {
		for _, m := range ix.Vocabulary().OtherMappings(c) {
			if !yield(mappingNode.fact([]string{m.Code, c.ID}, m.Prefix(), string(m.Relation), m.Sources), mappingOf.fact([]string{m.Code, c.ID, c.ID})) {
				return
			}
		}
	}
}

// synonymFact takes the concept's TermMentions.
func synonymFact(a graph.Assertion, c *graph.Concept, mentions map[string]int) fact {
	used := 0
	if mentions != nil {
		used = mentions[graph.Key(a.Text)]
	}
	return synonymOf.fact([]string{a.Text, a.Lang, c.ID, a.Source, a.Code, a.Register.String(), a.Scope.String()},
		a.Preferred, bolt.OrNull(a.Abbreviation), bolt.OrNull(a.Hidden), bolt.OrNull(int64(used)))
}

func conceptNodes(ix *index.Index, c *graph.Concept, emit func(fact)) {
	emit(conceptFact(ix, c))
	for _, code := range c.Codes {
		emit(codeFact(code))
	}
	for node := range mappingFacts(ix, c) {
		emit(node)
	}
}

func namingEdges(ix *index.Index, c *graph.Concept, emit func(fact)) {
	mentions := ix.TermMentions(c.No)
	for _, a := range c.Synonyms {
		emit(synonymFact(a, c, mentions))
	}
	for _, code := range c.Codes {
		emit(denotesFact(code, c))
	}
	for _, link := range mappingFacts(ix, c) {
		emit(link)
	}
}

func linkEdges(vocab *vocabulary.Vocabulary, no graph.ConceptNo, emit func(fact)) {
	id := vocab.ID(no)
	for _, e := range vocab.ParentEdges(no) {
		emit(isA.fact([]string{id, vocab.ID(e.To), e.Source}, listOrNull(vocab.VocabulariesOf(no, e))))
	}
	for _, e := range vocab.MapsTo(no) {
		emit(mapsTo.fact([]string{id, vocab.ID(e.To), e.Source}))
	}
}

func tagEdges(ix *index.Index, q index.QuestionNo, emit func(fact)) {
	for _, tag := range ix.Tags(q) {
		words, key := ix.Wording(q, tag.Concept)
		emit(about.fact([]string{ix.QuestionAt(q).ID, ix.Vocabulary().ID(tag.Concept)}, graph.Rounded(float64(tag.Weight)), words, bolt.OrNull(key)))
	}
}
