package clustering

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

// labelTerms is how many terms stand for a cluster that has no heading.
const labelTerms = 3

// topLevels is how many ancestors the headings at the top of a hierarchy have at most.
const topLevels = 1

// Label is a curator's name for the cluster. Failing that, it says what two thirds of the members are
// kinds of, as in "Analgesics, such as ibuprofen", or lists the most frequent.
func (c Cluster) Label() string {
	if c.Renamed() {
		return c.view.labels[c.node]
	}
	members := c.Members()
	if heading, found := c.heading(members); found {
		return heading
	}
	var texts []string
	for _, term := range members[:min(labelTerms, len(members))] {
		texts = append(texts, term.Text)
	}
	return strings.Join(texts, ", ")
}

func (c Cluster) heading(members []Term) (string, bool) {
	vocab := c.view.vocab.Uncurated
	if vocab == nil || len(members) < 2 {
		return "", false
	}
	lineages := make([][]graph.ConceptNo, len(members))
	for i, term := range members {
		lineages[i] = c.view.headings()[term.no]
	}
	place, found := vocab.above(lineages, max(2, (2*len(members)+2)/3))
	if !found {
		return "", false
	}
	name := vocab.Name(place.Concept)
	if len(vocab.Ancestors(place.Concept)) <= topLevels && !english.IsPlain(name) || strings.Contains(name, ", ") {
		return "", false // nobody calls a list of symptoms "Phenotypic abnormality"
	}
	for i, term := range members {
		if slices.Index(lineages[i], place.Concept) > 0 {
			return name + ", such as " + term.Text, true
		}
	}
	return name, true
}

func (v *View) uncuratedLineages() [][]graph.ConceptNo {
	lineages := make([][]graph.ConceptNo, len(v.mined.Terms))
	for i := range lineages {
		lineages[i] = v.vocab.Uncurated.Lineage(&v.mined.Terms[i], v.mined.Lang)
	}
	return lineages
}
