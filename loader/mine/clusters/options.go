package clusters

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/progress"
	"healthlex/loader/format/termlist"
	"healthlex/loader/mine/clusters/linkage"
	"healthlex/loader/mine/clusters/terms"
	"healthlex/loader/mine/judge"
	"healthlex/loader/read"
)

const (
	// DefaultTerms is the paper's number of terms.
	DefaultTerms = 300
	// MaxTerms is the most terms in one clustering. Their distances take 1.6 GB, and twice that while they are pooled.
	MaxTerms = 20_000
	minTerms = 2
)

// defaultCut is the paper's: 100 clusters, or one for every three terms if that is fewer.
func defaultCut(terms int) int { return min(100, (terms+2)/3) }

// Options say what to cluster and how. All but Name may be left zero.
type Options struct {
	Name string

	// Terms is how many to extract, by Ranking, from those that stand outside
	// any longer phrase at least MinAlone times.
	Terms    int
	Ranking  terms.Ranking
	MinAlone int
	// Health, if not nil, keeps to what it takes for health terms, as forum text needs.
	Health *judge.Judge
	// TermList, if not nil, is clustered in place of extracted terms.
	TermList []string

	Overlap graph.Overlap
	Weights Weights
	// Fit, if not nil, holds reference groups to which the weights are fitted.
	Fit []termlist.Member
	// Vocabulary, if not nil, gives the is-a coefficient.
	Vocabulary *vocabulary.Vocabulary
	// Encoder, if not nil, gives the meaning coefficient of English terms.
	Encoder judge.Encoder

	Linkage linkage.Method
	// Clusters is the chosen cut. It is brought down to the number of terms.
	Clusters int

	Progress progress.Steps
}

func (o Options) withDefaults() Options {
	o.Terms, o.Ranking = cmp.Or(o.Terms, DefaultTerms), cmp.Or(o.Ranking, terms.Termhood)
	o.Overlap, o.Weights = cmp.Or(o.Overlap, graph.Jaccard), cmp.Or(o.Weights, defaultWeights)
	o.Linkage = cmp.Or(o.Linkage, o.Weights.usualLinkage())
	return o
}

// Check reports the first option that Mine would refuse, before any text is read.
func (o Options) Check() error {
	o = o.withDefaults()
	count := o.Terms
	if o.TermList != nil {
		count = len(o.TermList)
	}
	switch {
	case read.CheckName(o.Name) != nil:
		return fmt.Errorf("found the clustering's name %q, want a short one without colons, control characters or extra spaces", input.Excerpt(o.Name))
	case count < minTerms || count > MaxTerms:
		return fmt.Errorf("asked to cluster %d terms, want %d to %d: memory grows with the square of their number", count, minTerms, MaxTerms)
	case o.Clusters < 0:
		return fmt.Errorf("asked for %d clusters, want 1 or more", o.Clusters)
	case o.MinAlone < 0:
		return fmt.Errorf("asked for %d stand-alone uses, want 0 or more", o.MinAlone)
	case o.Overlap != graph.Jaccard && o.Overlap != graph.Dice:
		return fmt.Errorf("found overlap %q, want %s or %s", o.Overlap, graph.Jaccard, graph.Dice)
	}
	return cmp.Or(o.Ranking.Check(), o.Linkage.Check(), o.Weights.check(), checkList(o.TermList))
}

func checkList(list []string) error {
	sorted := slices.Sorted(slices.Values(list))
	for i, term := range sorted {
		switch {
		case input.Tidy(term) == "":
			return errors.New("found a blank term in the list")
		case len(term) > graph.MaxTermBytes:
			return fmt.Errorf("found the term %q of %d bytes in the list, want at most %d", input.Excerpt(term), len(term), graph.MaxTermBytes)
		case i > 0 && term == sorted[i-1]:
			return fmt.Errorf("found the term %q twice in the list", term)
		}
	}
	return nil
}
