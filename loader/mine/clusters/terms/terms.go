// Package terms finds the noun phrases of a tagged corpus and ranks them as terms.
//
// It follows section 3 of Mykowiecka and Marciniak, "Clustering of Medical
// Terms based on Morpho-syntactic Features" (KEOD 2012): a shallow grammar, and
// the C-value of Frantzi, Ananiadou and Mima (2000) as they modify it. It
// departs in counting the parts of a compound as words, in joining spellings
// that differ only in hyphens and spaces, and in the default ranking (rank.go).
package terms

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/tagged"
)

const (
	// maxUnits is the longest term, a compound counting once.
	maxUnits = 7
	// maxForms is how many other forms of a term are kept.
	maxForms = 8
	// batch is how many terms are made, and offered to Keep, at a time.
	batch = 256
)

// Term is a phrase with all its inflections and spellings.
type Term struct {
	Text string
	// Forms are the others that the corpus has, most frequent first.
	Forms []string
	// Words are those of one form, and Words[Head] is the head.
	Words []tagged.Word
	Head  int
	// Uses are in the order of the corpus.
	Uses   []Use
	CValue float64
}

// Use is one place where a term stands.
type Use struct {
	tagged.Span
	// Before and After say on which sides a longer phrase goes on.
	Before, After bool
}

// Alone counts the uses outside any longer phrase.
func (t Term) Alone() int { return alone(t.Uses) }

func alone(uses []Use) int {
	n := 0
	for _, use := range uses {
		if !use.Before && !use.After {
			n++
		}
	}
	return n
}

// Sample returns at most n items, evenly spread.
func Sample[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[i*len(items)/n]
	}
	return picked
}

// Options say which terms to extract.
type Options struct {
	Count   int
	Ranking Ranking
	// MinAlone is the fewest uses outside any longer phrase. The paper has 8.
	MinAlone int
	// Keep, unless nil, is given the next best terms, and returns those to keep.
	Keep func([]Term) ([]Term, error)
}

// Extract returns the best terms of a corpus, best first.
func Extract(ctx context.Context, c *tagged.Corpus, o Options) ([]Term, error) {
	g := grammarOf(c.Lang)
	found, err := candidates(ctx, c, g)
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(found, func(uses []Use) bool { return alone(uses) < o.MinAlone })
	var terms []Term
	taken := map[string]bool{}
	o.Ranking.sort(c, found)
	for chunk := range slices.Chunk(found, batch) {
		var next []Term
		for _, uses := range chunk {
			// A tagger may give one phrase two sets of lemmas.
			if term := newTerm(c, g, uses); !taken[graph.Key(term.Text)] && len(term.Text) <= graph.MaxTermBytes {
				next, taken[graph.Key(term.Text)] = append(next, term), true
			}
		}
		if o.Keep != nil {
			if next, err = o.Keep(next); err != nil {
				return nil, err
			}
		}
		if terms = append(terms, next...); len(terms) >= o.Count {
			return terms[:o.Count], nil
		}
	}
	return terms, nil
}

// candidates returns the uses of every phrase, in order of first use.
func candidates(ctx context.Context, c *tagged.Corpus, g grammar) ([][]Use, error) {
	var found [][]Use
	var key []byte
	number := map[string]int{}
	for sentence := range c.Sentences() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for phrase := range phrases(c, g, sentence) {
			for use := range nested(g, phrase) {
				key = key[:0]
				for i := use.Start; i < use.End; i++ {
					key = appendKey(key, c.At(i).Base)
				}
				no, ok := number[string(key)]
				if !ok {
					no, found = len(found), append(found, nil)
					number[string(key)] = no
				}
				found[no] = append(found[no], use)
			}
		}
	}
	return found, nil
}

func newTerm(c *tagged.Corpus, g grammar, uses []Use) Term {
	forms := formsOf(c, uses)
	t := Term{Words: g.readable(forms), Uses: uses, CValue: cValue(c, uses)}
	t.Text, t.Head = tagged.Text(t.Words), g.head(t.Words)
	t.Forms = otherForms(t.Text, forms)
	return t
}

// formsOf returns the forms of a term, most frequent first. Each has the
// letter case that it mostly has inside a sentence, unless that is shouting.
func formsOf(c *tagged.Corpus, uses []Use) [][]tagged.Word {
	type spelling struct {
		tagged.Span
		inside int
	}
	spellings, counts := map[string]spelling{}, map[string]int{}
	for _, use := range uses {
		text := tagged.Text(c.Words(use.Span))
		s := cmp.Or(spellings[text], spelling{Span: use.Span})
		if !c.At(use.Start - 1).IsBoundary() {
			s.inside++
		}
		spellings[text] = s
		counts[graph.Key(text)]++
	}
	texts := slices.SortedFunc(maps.Keys(spellings), func(a, b string) int {
		return cmp.Or(counts[graph.Key(b)]-counts[graph.Key(a)], cmp.Compare(graph.Key(a), graph.Key(b)),
			shouting(a)-shouting(b), spellings[b].inside-spellings[a].inside, cmp.Compare(b, a))
	})
	var forms [][]tagged.Word
	for _, text := range slices.CompactFunc(texts, func(a, b string) bool { return graph.Key(a) == graph.Key(b) }) {
		words := c.Words(spellings[text].Span)
		if spellings[text].inside == 0 && c.IsCommon(&words[0]) {
			words[0].Form = words[0].Lower
		}
		forms = append(forms, words)
	}
	return forms
}

// shouting is 1 for capitals that are too many to be initials, and else 0.
func shouting(text string) int {
	const longestInitials = 8
	if len(text) > longestInitials && text == strings.ToUpper(text) {
		return 1
	}
	return 0
}

func otherForms(text string, forms [][]tagged.Word) []string {
	var others []string
	for _, form := range forms {
		if other := tagged.Text(form); graph.Key(other) != graph.Key(text) && len(others) < maxForms {
			others = append(others, other)
		}
	}
	return others
}
