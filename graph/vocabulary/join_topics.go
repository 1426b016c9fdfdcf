package vocabulary

// What is special about joining a health topic of MedlinePlus, whose title is a page's and not a term.

import (
	"slices"
	"strings"

	"healthlex/graph"
)

func (j *joiner) isTopic(class classNo) bool {
	return j.sources[j.entries[class].source].Format == graph.FormatMedlinePlus
}

// compareTitle amends the evidence for a title that is short for another class's label, as "Angina" and "COPD" are.
func compareTitle(found evidence, title, label string) evidence {
	shorter := found.has(oneSaysMore) && len(title) < len(label)
	switch {
	case found.has(alsoCalled|citesAlone) && (shorter || spellsOut(label, title)):
		return found&^(oneSaysMore|oneIsNarrowed|namedAsOther) | shortForm
	case found.has(looselyNamed) && spellsOut(label, title):
		return found&^(oneSaysMore|oneIsNarrowed) | shortForm | namesNoOther
	}
	return found
}

// compareHeadings finds a topic whose headings do not include the one that has its title: "Gas" is indexed by Flatulence, not by Gases.
func (j *joiner) compareHeadings(topic, heading classNo) evidence {
	cited, code := j.entries[topic].Xrefs, j.entries[heading].Code
	if !j.isTopic(topic) || len(cited) == 0 || !strings.HasPrefix(code, "MESH:D") || slices.ContainsFunc(cited, func(x graph.Xref) bool { return x.Code == code }) {
		return 0
	}
	return indexedOtherwise
}
