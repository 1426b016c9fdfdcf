package index

// What a question is about, as against what it only mentions.

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/relevance"
)

// role is the part that a concept can play in a question. A later one makes a better tag.
type role uint8

const (
	uninformative role = iota
	bodyPart           // a part of the body
	broad              // a notion so general that it only tags a question with nothing better: pain, infection
	circumstance       // a test, a treatment or a habit
	substance
	finding
	chosen // nothing is known of it, except that someone chose to load it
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

// broadNames are those of the concepts whose role is broad.
var broadNames = []string{
	"cancer", "death", "hemorrhage", "hormones", "infections", "inflammation", "injections", "neoplasm", "neoplasms", "pain", "surgery", "viruses",
	"water", "wounds and injuries",
}

func (t *tagger) role(c *graph.Concept) role {
	kept := slices.DeleteFunc(slices.Clone(c.SemanticTypes), func(id string) bool { return slices.Contains(t.rules.DropTypes, id) })
	name, level := graph.Key(c.Name), relevance.Of(c)
	switch {
	case len(c.SemanticTypes) > 0 && len(kept) == 0, t.isModifier(c.No), slices.Contains(emptyNames, name):
		return uninformative
	case len(kept) == 1 && slices.Contains(DefaultDropTypes, kept[0]):
		return chosen // the rules were changed to keep it
	case level != relevance.Topic && slices.Contains(c.Groups, "ANAT"):
		return bodyPart
	case level != relevance.Topic:
		return uninformative
	case len(c.Groups) == 0 && c.LayDefinition == "":
		return chosen
	case slices.Contains(broadNames, name):
		return broad
	case slices.Contains(c.Groups, "DISO"):
		return finding
	case slices.Contains(c.Groups, "CHEM"):
		return substance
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

// IsModifier reports whether a concept only qualifies others, as "Dull" and "Triggered by exertion" do.
func (ix *Index) IsModifier(no graph.ConceptNo) bool {
	return newTagger(ix.vocab, ix.annotator, graph.Tagging{}).isModifier(no)
}

// The stress of mentions. Any long text has everyday words in other senses, or in passing.
const (
	passingStress = 1
	plainStress   = 2
	firmStress    = 3
	longTextBytes = 500
)

func stressOf(m annotate.Mention, text string) uint8 {
	if m.Everyday && len(text) > longTextBytes {
		return passingStress
	}
	return plainStress
}

// isFirm reports whether a question puts a concept in its topic or subject, or comes back to it.
func (m *mention) isFirm() bool { return m.prominent || m.stress >= firmStress }

const (
	// enoughFirm is how many firm mentions say what a question is about, so that much of the rest is said in passing.
	enoughFirm = 2
	// longQuestion is, in concepts, the most that a question mentions without telling a whole history.
	longQuestion = 10
)

// discount zeroes the mentions of what a question is not about.
func discount(mentions []mention, roleOf func(graph.ConceptNo) role) {
	firm := 0
	for _, m := range mentions {
		if m.isFirm() && roleOf(m.concept) > broad {
			firm++
		}
	}
	better := false
	for i := range mentions {
		m := &mentions[i]
		if role := roleOf(m.concept); !m.counts(role, firm, len(mentions) > longQuestion) {
			m.count = 0
		} else if role > bodyPart && m.count > 0 {
			better = true
		}
	}
	for i := range mentions {
		if better && roleOf(mentions[i].concept) == bodyPart {
			mentions[i].count = 0 // it is the tag of last resort
		}
	}
}

// counts judges a mention by its concept's role, by how many of a good role are firm, and by whether the question is long.
func (m *mention) counts(r role, firm int, long bool) bool {
	switch {
	case r == uninformative:
		return false
	case r == bodyPart:
		return m.prominent
	case r == broad:
		return firm == 0 && (m.prominent || m.count > 2)
	case m.isFirm():
		return true
	case !m.sure || r == chosen:
		return m.sure
	case m.stress < plainStress:
		return false
	case r == circumstance:
		return firm == 0 && (m.technical || !long)
	case r == substance:
		return firm == 0 && (m.technical || !long) || m.technical && firm < enoughFirm && !long
	}
	return firm == 0 || m.technical && !long
}
