package wikipedia

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

const (
	groupExamples = 2
	maxNewLay     = 15
)

// Report says what was read and found.
type Report struct {
	Run   string      `json:"run"`
	Pages PageCounts  `json:"pages"`
	Scope ScopeReport `json:"scope"`
	Pairs int         `json:"pairs"`
	// OffTopic counts the articles in scope that were left out, as not being about health.
	OffTopic int `json:"offTopic"`
	// Refuted counts the further pairs that were left out, because a loaded source has their terms as separate concepts.
	Refuted int `json:"refuted"`
	// Patterns and Kinds are the paper's Tables 2 and 3, the largest group first.
	Patterns []Group     `json:"patterns"`
	Kinds    []Group     `json:"kinds"`
	Labels   LabelCounts `json:"labels"`
	// Known pairs are in the vocabulary. Of the others, NewTerms attach to one of its concepts and NewConcepts do not.
	Known       int `json:"known"`
	NewTerms    int `json:"newTerms"`
	NewConcepts int `json:"newConcepts"`
	// NewLay is the paper's Table 4: the first of the new lay terms, starting with those of known concepts.
	NewLay []LayPair `json:"newLayTerms"`
}

// PageCounts sorts a dump's pages. Other ones are lists, disambiguation pages and those of other namespaces.
type PageCounts struct {
	Articles   int `json:"articles"`
	Redirects  int `json:"redirects"`
	Categories int `json:"categories"`
	Other      int `json:"other"`
}

func (c *PageCounts) add(r role) {
	*[...]*int{articlePage: &c.Articles, redirectPage: &c.Redirects, categoryPage: &c.Categories, otherPage: &c.Other}[r]++
}

// ScopeReport says which articles were mined.
type ScopeReport struct {
	Roots []string `json:"roots"`
	Depth int      `json:"depth"`
	// Whole says that the dump lacks the roots' category pages, so that every article was mined.
	Whole      bool `json:"minedWhole"`
	Categories int  `json:"categories"`
	Articles   int  `json:"articles"`
}

// Group is the pairs of one pattern or kind. An example is a PairedWith and its Term.
type Group struct {
	Name     string      `json:"name"`
	Pairs    int         `json:"pairs"`
	Examples [][2]string `json:"examples"`
}

// LabelCounts says what the registers rest on. The corpora have no words if either is missing.
type LabelCounts struct {
	ConsumerWords     int `json:"consumerWords"`
	ProfessionalWords int `json:"professionalWords"`
	ByRatio           int `json:"byRatio"`
	ByWords           int `json:"byWords"`
	Unknown           int `json:"unknown"`
}

// LayPair is a labelled pair. Written counts its consumer term in the consumer corpus.
type LayPair struct {
	Professional string  `json:"professional"`
	Consumer     string  `json:"consumer"`
	Confidence   float64 `json:"confidence"`
	Written      int     `json:"written"`
}

func (r *Report) describe(pairs []*pair, vocab *vocabulary.Vocabulary) {
	r.Pairs = len(pairs)
	r.Patterns = groupBy(pairs, func(p *pair) string { return p.Evidence[0].Pattern })
	r.Kinds = groupBy(pairs, func(p *pair) string { return string(p.Kind) })
	var attached, loose []*pair
	for _, p := range pairs {
		switch concept, found := vocab.Follow(graph.Ref{Codes: []string{p.Code}, Name: p.PairedWith, Lang: p.Lang}); {
		case !found:
			loose = append(loose, p)
		case slices.Contains(vocab.Named(p.Term), concept):
			r.Known++
		default:
			attached = append(attached, p)
		}
	}
	r.NewTerms, r.NewConcepts = len(attached), len(loose)
	r.NewLay = append(layPairs(attached), layPairs(loose)...)
	r.NewLay = r.NewLay[:min(len(r.NewLay), maxNewLay)]
}

// layPairs returns the synonyms that propose a lay term, the most surely labelled first.
func layPairs(pairs []*pair) []LayPair {
	lay := []LayPair{}
	for _, p := range pairs {
		if p.Kind == graph.KindSynonym && p.Register == graph.Consumer {
			lay = append(lay, LayPair{p.PairedWith, p.Term, p.Confidence, p.Counts.TermConsumer})
		}
	}
	slices.SortStableFunc(lay, func(a, b LayPair) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), b.Written-a.Written)
	})
	return lay
}

func groupBy(pairs []*pair, nameOf func(*pair) string) []Group {
	groups, places := []Group{}, map[string]int{}
	for _, p := range pairs {
		name := nameOf(p)
		if _, met := places[name]; !met {
			places[name], groups = len(groups), append(groups, Group{Name: name})
		}
		g := &groups[places[name]]
		if g.Pairs++; g.Pairs <= groupExamples {
			g.Examples = append(g.Examples, [2]string{p.PairedWith, p.Term})
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return b.Pairs - a.Pairs })
	return groups
}
