package excerpt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// findAffected notes the concepts that differ between the two indexes, and takes their neighbours.
func (g *gatherer) findAffected(ctx context.Context) error {
	was, is := g.Before.Vocabulary(), g.After.Vocabulary()
	for _, text := range differing(was.Usage(), is.Usage()) { // how often a term is written decides between lay names
		g.want(directory.Term(text))
		for _, no := range is.Named(text) {
			g.affected[is.ID(no)] = true
		}
	}
	uncuratedWas, uncuratedIs := was.Curate(nil), is.Curate(nil) // give the annotator its words and contexts
	for _, id := range slices.Concat(
		differing(describe(was), describe(is)), differing(describe(uncuratedWas), describe(uncuratedIs)), differing(mentions(g.Before), mentions(g.After)),
	) {
		g.affected[id] = true
	}
	known := len(g.terms)
	for _, vocab := range []*vocabulary.Vocabulary{was, is, uncuratedWas, uncuratedIs} {
		for c := range vocab.Concepts() {
			if g.affected[c.ID] {
				g.wantNeighbours(c)
			}
		}
	}
	var words []uint64
	for _, term := range g.terms[known:] {
		words = g.filer.Text(words, term)
	}
	return cmp.Or(g.borrow(ctx, words), g.seek(ctx))
}

// describe puts each concept into words, by id, with ids in place of numbers.
func describe(vocab *vocabulary.Vocabulary) map[string]string {
	described := map[string]string{}
	for c := range vocab.Concepts() {
		parents := parentsOf(vocab, c.No)
		c.No, c.Parents = 0, nil
		described[c.ID] = fmt.Sprint(*c, parents)
	}
	return described
}

// parentsOf lists the source and the end of each is-a edge.
func parentsOf(vocab *vocabulary.Vocabulary, no graph.ConceptNo) (edges []string) {
	for _, edge := range vocab.ParentEdges(no) {
		edges = append(edges, edge.Source, vocab.ID(edge.To))
	}
	return edges
}

// mentions counts, by id, the questions of an index that affirm each concept.
func mentions(ix *index.Index) map[string]int {
	counts := map[string]int{}
	for no := range graph.ConceptNo(ix.Vocabulary().Len()) {
		if n := ix.Mentions(no); n > 0 {
			counts[ix.Vocabulary().ID(no)] = n
		}
	}
	return counts
}

// differing returns, in order, the keys under which two maps differ.
func differing[V comparable](a, b map[string]V) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(key string) bool { return a[key] == b[key] })
}

// wantNeighbours wants a concept's parents and children, and the other uses of its terms.
func (g *gatherer) wantNeighbours(c *graph.Concept) {
	for _, code := range c.Codes {
		g.want(idKeys(g.parents[[2]string{code.Source, code.ID}]...)...)
		for _, id := range slices.Concat([]string{code.ID}, code.CUIs, code.Aliases, c.CUIs) {
			g.want(directory.Code(id), directory.Child(id))
		}
	}
	for _, a := range c.Synonyms {
		if g.want(directory.Term(a.Text)); !g.listed[a.Text] {
			g.listed[a.Text], g.terms = true, append(g.terms, a.Text)
		}
	}
}

// checkReach refuses a change whose effects spread to concepts or users that
// were not gathered: down the hierarchy, through the consumer filter, or to expertise.
func (g *gatherer) checkReach() error {
	was, is := g.Before.Vocabulary(), g.After.Vocabulary()
	if g.Before.Tagging().ConsumerFilter && was.HasCHV() != is.HasCHV() || g.Before.TagsByAncestry() != g.After.TagsByAncestry() {
		return ErrTooWide
	}
	hasUsers := func(h *holding) bool { return h.counts.Users > 0 }
	ancestryCounts := slices.ContainsFunc(g.holdings, hasUsers) || g.After.TagsByAncestry()
	moved := map[graph.ConceptNo]bool{}
	for c := range was.Concepts() {
		no, found := is.Find(c.ID)
		moved[c.No] = g.affected[c.ID] && (!found || is.ID(no) != c.ID || !slices.Equal(parentsOf(was, c.No), parentsOf(is, no)))
		if moved[c.No] && ancestryCounts && len(was.Children(c.No)) > 0 {
			return ErrTooWide
		}
	}
	same := func(a, b index.Tag) bool {
		return !moved[a.Concept] && a.Weight == b.Weight && was.ID(a.Concept) == is.ID(b.Concept)
	}
	for _, q := range g.Before.Questions() {
		if g.shelf.Counts(q.Source).Users > 0 && !slices.EqualFunc(g.Before.Tags(q.No), g.After.Tags(q.No), same) {
			return ErrTooWide
		}
	}
	return nil
}
