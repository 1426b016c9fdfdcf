package erasure

import (
	"slices"

	"healthlex/graph"
)

// gone stands for a term, feature or node that is erased.
const gone = -1

// fromClustering returns nil where the posts that go gave all of a clustering's
// sentences, or too few terms are left for a tree. Counts and heights stay as mined.
func (e *Erasure) fromClustering(c *graph.Clustering) *graph.Clustering {
	kept, nodes := *c, make([]int32, 0, len(c.Terms)+len(c.Merges))
	kept.Terms = nil
	lostInAll, leftInAll := 0, 0
	for _, term := range c.Terms {
		left := without(term.Sentences, e.quoted)
		lost := len(term.Sentences) - len(left)
		lostInAll, leftInAll = lostInAll+lost, leftInAll+len(left)
		// A term that no text used came from the user's own list.
		if term.Frequency > 0 && e.onlyTheirs(append([]string{term.Text}, term.Forms...), lost, len(left)) {
			nodes = append(nodes, gone)
			continue
		}
		term.Sentences = left
		nodes, kept.Terms = append(nodes, int32(len(kept.Terms))), append(kept.Terms, term)
	}
	switch {
	case lostInAll == 0 && len(kept.Terms) == len(c.Terms) && !e.wasRead(c):
		return c
	case len(kept.Terms) < 2 || lostInAll > 0 && leftInAll == 0:
		return nil
	}
	prune(&kept, nodes)
	e.dropWords(&kept)
	return &kept
}

// wasRead reports whether a clustering was mined from a source that loses posts.
func (e *Erasure) wasRead(c *graph.Clustering) bool {
	return slices.ContainsFunc(c.Corpora, func(name string) bool { return name == graph.AllQuestions || slices.Contains(e.sources, name) })
}

// prune takes out each merge that has lost a side. Nodes gives the new number of each old leaf.
func prune(c *graph.Clustering, nodes []int32) {
	merges, belowCut := c.Merges, len(nodes)-c.Cut
	c.Merges, c.Cut = nil, len(c.Terms)
	for i, m := range merges {
		if m.Left, m.Right = nodes[m.Left], nodes[m.Right]; m.Left == gone || m.Right == gone {
			nodes = append(nodes, max(m.Left, m.Right))
			continue
		}
		nodes, c.Merges = append(nodes, int32(len(c.Terms)+len(c.Merges))), append(c.Merges, m)
		if i < belowCut {
			c.Cut--
		}
	}
}

// dropWords takes out the spellings and context words that only the posts that
// go had, and the features that no term is left to have.
func (e *Erasure) dropWords(c *graph.Clustering) {
	theirs := func(text string) bool { return e.terms.where(text) == goes }
	held := make([]bool, len(c.Features))
	for _, term := range c.Terms {
		for _, no := range term.Features {
			held[no] = true
		}
	}
	features, places := c.Features, make([]int, len(c.Features))
	c.Features = nil
	for no, feature := range features {
		if places[no] = gone; held[no] && (!isWord(feature.Coefficient) || !theirs(feature.Text)) {
			places[no], c.Features = len(c.Features), append(c.Features, feature)
		}
	}
	for i, term := range c.Terms {
		kept := &c.Terms[i]
		kept.Forms, kept.Features, kept.Counts = without(term.Forms, theirs), nil, nil
		for j, no := range term.Features {
			if places[no] != gone {
				kept.Features, kept.Counts = append(kept.Features, uint32(places[no])), append(kept.Counts, term.Counts[j])
			}
		}
	}
}

// isWord reports whether a coefficient's features are words of the text.
func isWord(k graph.Coefficient) bool {
	return (k < graph.LeftTags2 || k > graph.RightTags4) && k != graph.Hierarchy && k != graph.CommonEnding
}
