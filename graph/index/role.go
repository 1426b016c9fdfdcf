package index

// What a question is about, as against what it only mentions.

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
)

// role is the part that a concept can play in a question. A later one makes a better tag.
type role uint8

const (
	uninformative role = iota
	bodyPart           // a part of the body
	circumstance       // a treatment, a substance or a habit, which an everyday word may name in passing
	subject
)

// modifierRoots head the parts of HPO that qualify a finding and are none:
// severity, side, onset, frequency and the like.
var modifierRoots = []string{"HP:0012823", "HP:0040279"}

// findingRoots head what HPO files among the modifiers although people ask about
// it: deaths, such as miscarriage, and kinds of fracture.
var findingRoots = []string{"HP:0040006", "HP:4000042"}

// emptyNames are the names of concepts that nearly any health question could have.
var emptyNames = []string{
	"all", "condition", "diagnosis", "disease", "diseases", "disorder", "family history", "finding", "illness",
	"medical history", "medicine", "medicines", "past medical history", "patient", "patients", "pharmaceutical preparations",
	"phenotypic abnormality", "problem", "prognosis", "signs and symptoms", "symptom", "symptoms", "syndrome", "therapeutics",
}

// broadNames are those of findings so general that a question is about them only if it dwells on them.
var broadNames = []string{"death", "hemorrhage", "infections", "inflammation", "pain", "stress", "wounds and injuries"}

func (t *tagger) role(c *graph.Concept) role {
	kept := slices.DeleteFunc(slices.Clone(c.SemanticTypes), func(id string) bool { return slices.Contains(t.rules.DropTypes, id) })
	name, level := graph.Key(c.Name), relevance.Of(c)
	switch {
	case len(c.SemanticTypes) > 0 && len(kept) == 0, t.isModifier(c.No), slices.Contains(emptyNames, name):
		return uninformative
	case len(kept) == 1 && slices.Contains(DefaultDropTypes, kept[0]):
		return subject // the rules were changed to keep it
	case level != relevance.Topic && slices.Contains(c.Groups, "ANAT"):
		return bodyPart
	case level != relevance.Topic:
		return uninformative
	case len(c.Groups) == 0 && c.LayDefinition == "", slices.Contains(c.Groups, "DISO") && !slices.Contains(broadNames, name):
		return subject
	}
	return circumstance
}

func (t *tagger) isModifier(no graph.ConceptNo) bool {
	if len(t.modifiers) == 0 {
		return false
	}
	lineage := lineageOf(t.vocab, no)
	isAbove := func(root graph.ConceptNo) bool { return slices.Contains(lineage, root) }
	return slices.ContainsFunc(t.modifiers, isAbove) && !slices.ContainsFunc(t.findings, isAbove)
}

// isFirm reports whether a question puts a concept in its topic or subject, or comes back to it.
func (m *mention) isFirm() bool { return m.prominent || m.count > 1 }

// enoughFirm is how many firm mentions say what a question is about, so that its other circumstances are asides.
const enoughFirm = 2

// discount zeroes the mentions of what a question is not about. It is about a part
// of the body only if its subject names that, and it has no better tag.
func discount(mentions []mention, roleOf func(graph.ConceptNo) role) {
	firm := 0
	for _, m := range mentions {
		if m.isFirm() && roleOf(m.concept) > bodyPart {
			firm++
		}
	}
	better := false
	for i := range mentions {
		m := &mentions[i]
		switch role := roleOf(m.concept); {
		case role == uninformative, role == bodyPart && !m.prominent:
			m.count = 0
		case !m.isFirm() && (!m.sure || role == circumstance && (!m.technical || firm >= enoughFirm)):
			m.count = 0
		case role > bodyPart && m.count > 0:
			better = true
		}
	}
	for i := range mentions {
		if better && roleOf(mentions[i].concept) == bodyPart {
			mentions[i].count = 0
		}
	}
}
