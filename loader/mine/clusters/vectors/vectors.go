// Package vectors embeds terms, so that those of one kind lie close together.
//
// Each noun, adjective and term is a row of its contexts, weighed by positive
// pointwise mutual information and reduced by a truncated singular value
// decomposition (Levy, Goldberg and Dagan, "Improving Distributional Similarity
// with Lessons Learned from Word Embeddings", 2015). Unlike word2vec's window,
// most contexts know their place, which puts a drug beside other drugs and not
// beside the disease it treats. Counting also gives the same result on every run.
package vectors

import (
	"cmp"
	"context"
	"slices"

	"healthlex/internal/simd"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
	"healthlex/loader/mine/embeddings/embedding"
)

const (
	// Size is the number of dimensions.
	Size = 96
	// maxWords is how many frequent words shape the space, beside those of the terms.
	maxWords = 6000
	// maxUses is the most uses of a word or term that are read.
	maxUses = 1000
	// termLength is that of a term's row, where a word's is 1. The words shape
	// the space, or it would spend dimensions on the accidents of single terms.
	termLength = 0.3
	// A term's own contexts weigh up to ownWeight times as much as its head,
	// and half of that at halfTrust uses alone.
	ownWeight, halfTrust = 3, 5
)

// Embed returns a vector of length 1 for each term, made of those of its head,
// its words, its own contexts and its companions, and drawn towards the nearest
// other terms. It is nil where the corpus tells nothing of them.
func Embed(ctx context.Context, c *tagged.Corpus, found []terms.Term) ([][]float32, error) {
	t := newText(c)
	rows, rowOf := wordRows(t, found)
	firstTerm := len(rows)
	for _, term := range found {
		rows = append(rows, termRow(term))
	}
	columns, err := weigh(ctx, t, rows)
	if err != nil {
		return nil, err
	}
	reduced, err := reduce(ctx, columns, len(rows))
	if err != nil {
		return nil, err
	}
	links, err := findLinks(ctx, c)
	if err != nil {
		return nil, err
	}
	ofWord := func(w *tagged.Word) []float32 {
		if no, ok := rowOf[w.Base]; ok {
			return reduced.Row(no)
		}
		return nil
	}
	vectors := make([][]float32, len(found))
	for no, term := range found {
		vector, uses := make([]float32, Size), float32(len(rows[firstTerm+no].uses))
		for i := range term.Words {
			simd.AddScaled(vector, 1, ofWord(&term.Words[i]))
		}
		embedding.Normalize(vector)
		simd.AddScaled(vector, 1, ofWord(&term.Words[term.Head]))
		simd.AddScaled(vector, ownWeight*uses/(uses+halfTrust), reduced.Row(firstTerm+no))
		addCompanions(vector, c, links.leaving(terms.Sample(term.Uses, maxUses)), ofWord)
		if embedding.Normalize(vector) > 0 {
			vectors[no] = vector
		}
	}
	return smooth(ctx, vectors)
}

// row is a word or a term, with a sample of its uses.
type row struct {
	uses []tagged.Span
	// length is how much it does to shape the space.
	length float64
}

// termRow reads a term only where it stands alone: the contexts of "IL-2 gene"
// are those of a gene.
func termRow(term terms.Term) row {
	var alone []tagged.Span
	for _, use := range term.Uses {
		if !use.Before && !use.After {
			alone = append(alone, use.Span)
		}
	}
	return row{terms.Sample(alone, maxUses), termLength}
}

// wordRows returns the rows of the terms' words and of the most frequent
// others, and the row of each base form. Only nouns and adjectives have uses.
func wordRows(t *text, found []terms.Term) (rows []row, rowOf map[string]int) {
	usesOf := make([][]tagged.Span, len(t.bases))
	for i := range t.Len() {
		if w := t.At(i); (w.Tag == tagged.Noun || w.Tag == tagged.Adjective) && t.base[i] != anyNumber {
			usesOf[t.base[i]] = append(usesOf[t.base[i]], tagged.Span{Start: i, End: i + 1})
		}
	}
	rowOf = map[string]int{}
	add := func(base string) {
		if _, ok := rowOf[base]; !ok {
			uses := usesOf[t.number[base]]
			rowOf[base], rows = len(rows), append(rows, row{terms.Sample(uses, maxUses), 1})
		}
	}
	count := func(base string) int { return len(usesOf[t.number[base]]) }
	frequent := slices.DeleteFunc(slices.Clone(t.bases), func(base string) bool { return count(base) == 0 })
	slices.SortStableFunc(frequent, func(a, b string) int { return cmp.Compare(count(b), count(a)) })
	for _, base := range frequent[:min(maxWords, len(frequent))] {
		add(base)
	}
	for _, term := range found {
		for _, word := range term.Words {
			add(word.Base)
		}
	}
	return rows, rowOf
}
