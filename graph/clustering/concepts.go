package clustering

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/graph/vocabulary"
)

// VocabularyOf returns what a view asks of some concepts. A term is not taken for a concept
// of which it is only a broader, narrower or related name, as "virus" may be of HIV/AIDS.
func VocabularyOf(v *vocabulary.Vocabulary) Vocabulary {
	return Vocabulary{
		Named:      func(term, _ string) []graph.ConceptNo { return v.Named(term) },
		Ancestors:  v.Ancestors,
		Name:       func(no graph.ConceptNo) string { return v.Concept(no).Name },
		IsBodyPart: func(no graph.ConceptNo) bool { return v.GroupSet(no) == semtype.SetOf("ANAT") },
		Means: func(term string, no graph.ConceptNo) bool {
			return slices.ContainsFunc(v.Assertions(no), func(a graph.Assertion) bool {
				return a.Scope == graph.Exact && strings.EqualFold(a.Text, term)
			})
		},
	}
}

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

// Placement returns the deepest concept that is at or above three quarters of
// the known members and half of all. Members are placed as Vocabulary.Lineage says.
func (c Cluster) Placement() (Placement, bool) {
	var lineages [][]graph.ConceptNo
	for _, no := range c.terms() {
		if above := c.view.term(no).kinds(c.Size() == 1); len(above) > 0 {
			lineages = append(lineages, above)
		}
	}
	return c.view.vocab.above(lineages, max((3*len(lineages)+3)/4, (c.Size()+1)/2, min(2, c.Size())))
}

// above returns the deepest concept that a needed number of lineages have.
func (v Vocabulary) above(lineages [][]graph.ConceptNo, need int) (Placement, bool) {
	votes := map[graph.ConceptNo]int{}
	for _, lineage := range lineages {
		for _, concept := range lineage {
			votes[concept]++
		}
	}
	maps.DeleteFunc(votes, func(_ graph.ConceptNo, n int) bool { return n < need })
	if len(votes) == 0 {
		return Placement{}, false
	}
	best := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b graph.ConceptNo) int {
		return cmp.Or(cmp.Compare(len(v.Ancestors(a)), len(v.Ancestors(b))), cmp.Compare(votes[a], votes[b]))
	})
	return Placement{Concept: best, Support: votes[best], Known: len(lineages)}, true
}

// kinds returns the concepts that the term is a kind of. One that is alone has no others to outvote a
// doubtful guess, so it is not placed by a loose name, nor by a part of the body: strep throat is no throat.
func (t Term) kinds(alone bool) []graph.ConceptNo {
	vocab := t.view.vocab
	lineage := vocab.Lineage(t.ClusterTerm, t.view.mined.Lang)
	if !alone || len(lineage) == 0 {
		return lineage
	}
	switch own, isNamed := t.Concept(); {
	case isNamed && own == lineage[0]:
		return lineage[1:]
	case isNamed, vocab.IsBodyPart != nil && vocab.IsBodyPart(lineage[0]):
		return nil
	}
	return lineage
}

// Lineage returns the concept that a term names, and then all above that. A
// term that names none counts as a kind of the longest part around its head
// that does: "ductal carcinoma" as a carcinoma.
func (v Vocabulary) Lineage(t *graph.ClusterTerm, lang string) []graph.ConceptNo {
	if v.Named == nil {
		return nil
	}
	for _, text := range slices.Concat([]string{t.Text}, t.Forms, broader(t, lang)) {
		for _, concept := range v.Named(text, lang) {
			if v.Means == nil || v.Means(text, concept) {
				return append([]graph.ConceptNo{concept}, v.Ancestors(concept)...)
			}
		}
	}
	return nil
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
