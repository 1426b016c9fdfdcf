package clustering

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
)

// Concept returns the concept that the term, or another form of it, names.
func (t Term) Concept() (graph.ConceptNo, bool) {
	return t.view.vocab.first(append([]string{t.Text}, t.Forms...), t.view.mined.Lang)
}

// first returns the concept of the first text that has one.
func (v Vocabulary) first(texts []string, lang string) (graph.ConceptNo, bool) {
	if v.Named == nil {
		return 0, false
	}
	for _, text := range texts {
		if concepts := v.Named(text, lang); len(concepts) > 0 {
			return concepts[0], true
		}
	}
	return 0, false
}

// NewTerms returns the members that no vocabulary has, most frequent first.
func (c Cluster) NewTerms() []Term {
	return slices.DeleteFunc(c.Members(), func(t Term) bool {
		_, known := t.Concept()
		return known
	})
}

// Placement is the concept that a cluster probably belongs under.
type Placement struct {
	Concept graph.ConceptNo
	// Known counts the members that could be placed in the hierarchy, and
	// Support those of them that are at or below Concept.
	Support, Known int
}

// Placement returns the deepest concept that is at or above more than half of
// the known members and at least a third of all. Members are placed as
// Vocabulary.Lineage says.
func (c Cluster) Placement() (Placement, bool) {
	v := c.view
	votes, known := map[graph.ConceptNo]int{}, 0
	for _, no := range c.terms() {
		if above := v.term(no).kinds(c.Size() > 1); len(above) > 0 {
			known++
			for _, concept := range above {
				votes[concept]++
			}
		}
	}
	need := max(known/2+1, (c.Size()+2)/3, min(2, c.Size()))
	maps.DeleteFunc(votes, func(_ graph.ConceptNo, n int) bool { return n < need })
	if len(votes) == 0 {
		return Placement{}, false
	}
	best := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b graph.ConceptNo) int {
		return cmp.Or(cmp.Compare(len(v.vocab.Ancestors(a)), len(v.vocab.Ancestors(b))), cmp.Compare(votes[a], votes[b]))
	})
	return Placement{Concept: best, Support: votes[best], Known: known}, true
}

// kinds returns the concepts that the term is a kind of.
func (t Term) kinds(withOwn bool) []graph.ConceptNo {
	if concept, ok := t.Concept(); ok && !withOwn {
		return t.view.vocab.Ancestors(concept)
	}
	return t.view.vocab.Lineage(t.ClusterTerm, t.view.mined.Lang)
}

// Lineage returns the concept that a term names, and then all above that. A
// term that names none counts as a kind of the longest part around its head
// that does: "ductal carcinoma" as a carcinoma.
func (v Vocabulary) Lineage(t *graph.ClusterTerm, lang string) []graph.ConceptNo {
	concept, ok := v.first(slices.Concat([]string{t.Text}, t.Forms, broader(t, lang)), lang)
	if !ok {
		return nil
	}
	return append([]graph.ConceptNo{concept}, v.Ancestors(concept)...)
}

// broader returns the term with ever fewer modifiers. Only English puts them
// all before the head.
func broader(t *graph.ClusterTerm, lang string) []string {
	var parts []string
	if lang == graph.English && !strings.Contains(t.Text, " of ") {
		for _, rest, ok := strings.Cut(t.Text, " "); ok; _, rest, ok = strings.Cut(rest, " ") {
			parts = append(parts, rest)
		}
	}
	return append(parts, t.Head)
}
