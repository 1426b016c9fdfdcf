// Package clusters extracts the terms of a corpus and clusters them.
//
// It follows Mykowiecka and Marciniak, "Clustering of Medical Terms based on
// Morpho-syntactic Features" (KEOD 2012): noun phrases ranked by C-value, a
// weighted sum of 18 coefficients, and average linkage. The paper finds syntax
// too little to go on, so the sum also has the terms' vectors, the
// sentence encoder's, the endings of their heads and their places in an is-a hierarchy. One corpus and one set of
// options give one tree.
package clusters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
	"healthlex/loader/mine/clusters/vectors"
)

// Mine clusters the best terms of a corpus, or those of o.TermList. The terms
// of the result are in order of rank, or of the list.
func Mine(ctx context.Context, text *Corpus, o Options) (*graph.Clustering, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if o = o.withDefaults(); o.Encoder == nil || text.Lang != graph.English {
		o.Encoder, o.Weights[graph.Encoded] = nil, 0
		if o.Weights.check() != nil {
			return nil, errors.New("found a weight only for meaning, which needs English and the sentence encoder")
		}
	}
	found, err := findTerms(ctx, text.Corpus, o)
	if err != nil {
		return nil, err
	}
	c := &graph.Clustering{
		Name: o.Name, Lang: text.Lang, Corpora: text.Names,
		Linkage: string(o.Linkage), Overlap: o.Overlap, Weights: o.Weights.normal(),
		Cut: min(cmp.Or(o.Clusters, defaultCut(len(found))), len(found)),
	}
	if err := describe(ctx, c, text.Corpus, found, o); err != nil {
		return nil, err
	}
	if o.Fit != nil {
		if c.Weights, err = fit(ctx, c, o.Fit); err != nil {
			return nil, err
		}
	}
	if c.Merges, err = grow(ctx, c, o.Linkage, o.Progress.Start("comparing terms")); err != nil {
		return nil, err
	}
	return c, nil
}

func findTerms(ctx context.Context, c *tagged.Corpus, o Options) ([]terms.Term, error) {
	if o.TermList != nil {
		return terms.Find(ctx, c, o.TermList)
	}
	extract := terms.Options{Count: o.Terms, Ranking: o.Ranking, MinAlone: o.MinAlone}
	if o.Health != nil {
		extract.Keep = func(found []terms.Term) ([]terms.Term, error) { return healthTerms(ctx, o.Health, found) }
	}
	found, err := terms.Extract(ctx, c, extract)
	if err == nil && len(found) < minTerms {
		return nil, fmt.Errorf("found %d terms that stand alone %d times or more, want at least %d: give more text", len(found), o.MinAlone, minTerms)
	}
	return found, err
}

// describe gives c its terms and all that their similarity is computed from.
func describe(ctx context.Context, c *graph.Clustering, text *tagged.Corpus, found []terms.Term, o Options) error {
	embedded, err := vectors.Embed(ctx, text, found)
	if err != nil {
		return err
	}
	p, watch := newProfiles(text, len(found)), o.Progress.Start("reading contexts")
	for no, t := range found {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.Terms = append(c.Terms, graph.ClusterTerm{
			Text: t.Text, Forms: t.Forms, Head: p.base(&t.Words[t.Head]), CValue: t.CValue,
			Frequency: len(t.Uses), Alone: t.Alone(), Sentences: examples(text, t.Uses), Vector: embedded[no],
		})
		p.addWords(no, t)
		p.addContexts(no, t.Uses)
		watch.Tell(int64(no+1), int64(len(found)))
	}
	p.addCoordination(found)
	if o.Vocabulary != nil {
		p.addLineages(c, o.Vocabulary)
	}
	p.store(c)
	if o.Encoder == nil || o.Weights[graph.Encoded] == 0 && o.Fit == nil {
		return nil
	}
	return addMeanings(ctx, c.Terms, o.Encoder)
}

const (
	maxExamples = 3
	// exampleWords is the length of a sentence that shows a use well and is quickly read.
	exampleWords = 18
	// exampleChoice is how many uses the examples are chosen from.
	exampleChoice = 40
)

// examples prefers sentences in which the term stands alone.
func examples(c *tagged.Corpus, uses []terms.Use) []string {
	cost := func(use terms.Use) int32 {
		sentence := c.SentenceAt(use.Start)
		excess := sentence.End - sentence.Start - exampleWords
		if use.Before || use.After {
			return max(excess, -excess) + 2*exampleWords
		}
		return max(excess, -excess)
	}
	var sentences []string
	for _, use := range slices.SortedStableFunc(slices.Values(terms.Sample(uses, exampleChoice)), func(a, b terms.Use) int { return cmp.Compare(cost(a), cost(b)) }) {
		if sentence := tagged.Text(c.Words(c.SentenceAt(use.Start))); !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
		if len(sentences) == maxExamples {
			break
		}
	}
	return sentences
}
