package index

// What a question is about, as against what it only mentions.

import (
	"slices"
	"strings"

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
	routine            // a test, or a remedy that nearly any history has
	circumstance       // a treatment or a habit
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
	"cancer", "chronic disease", "confusion", "death", "disabilities", "disease of mental health", "genetic disease", "hemorrhage",
	"hormones", "infections", "inflammation", "injections", "ligation", "live birth", "mental health", "neoplasm", "neoplasms",
	"pain", "rare diseases", "rupture", "suppuration", "surgery", "viruses", "water", "wounds and injuries",
}

// routineNames are those of the concepts other than tests whose role is routine.
var routineNames = []string{
	"acetaminophen", "analgesics", "anti-bacterial agents", "antibiotics", "defecation", "ibuprofen", "pain relievers", "placebos", "steroids", "urination",
}

// isTest knows a test by its semantic type or its branch of MeSH's tree. That branch also has what tests measure, such as blood pressure.
func isTest(c *graph.Concept) bool {
	diagnostic := func(branch string) bool { return strings.HasPrefix(branch, "E01") }
	measured := func(branch string) bool { return strings.HasPrefix(branch, "G") }
	return slices.Contains(c.SemanticTypes, "T059") || slices.Contains(c.SemanticTypes, "T060") ||
		slices.ContainsFunc(c.Branches, diagnostic) && !slices.ContainsFunc(c.Branches, measured)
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
	case isTest(c), slices.Contains(routineNames, name):
		return routine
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

func (m *mention) is(s setting) bool { return m.settings&s != 0 }

// dweltOn is how many mentions make a concept a subject of its question, whatever else is.
const dweltOn = 3

// outline is what a question's other mentions say of it.
type outline struct {
	// titled says that its topic or subject names something specific, and firm that it does or the body comes back to something.
	titled, firm bool
}

// discount zeroes the mentions of what a question is not about.
func discount(mentions []mention, roleOf func(graph.ConceptNo) role) {
	var q outline
	for _, m := range mentions {
		r := roleOf(m.concept)
		q.titled = q.titled || m.prominent && r > broad
		q.firm = q.firm || q.titled || m.isFirm() && r > routine
	}
	tagged := slices.ContainsFunc(mentions, func(m mention) bool {
		return m.count > 0 && roleOf(m.concept) > bodyPart && m.counts(roleOf(m.concept), q)
	})
	best := -1
	if !tagged {
		best = bestOfTheRest(mentions, roleOf)
	}
	for i := range mentions {
		m := &mentions[i]
		// A part of the body is the tag of last resort.
		if r := roleOf(m.concept); i != best && (!m.counts(r, q) || r == bodyPart && (tagged || best >= 0)) {
			m.count = 0
		}
	}
}

// counts judges a mention by its concept's role, its settings and the rest of its question.
func (m *mention) counts(r role, q outline) bool {
	switch {
	case r == uninformative:
		return false
	case r == bodyPart:
		return m.prominent
	case r == broad:
		return !q.firm && (m.prominent || m.count >= dweltOn)
	case m.prominent:
		return true
	case r == chosen:
		return m.isFirm() || m.sure
	case !m.isFirm() && (!m.isClear(r) || m.stress < plainStress):
		return false
	case m.is(asked):
		return true
	case m.is(brief):
		return m.isFirm() || !q.firm || m.technical && r >= substance
	case r == routine:
		return false
	case m.count >= dweltOn:
		return true
	case q.titled:
		return r == finding && m.is(opening) && (m.technical || m.isFirm())
	}
	return m.isFirm() || m.is(opening) && (!q.firm || r == finding && m.technical)
}

// isClear reports whether a mention is hardly in doubt. A participle seldom means the procedure that its verb names.
func (m *mention) isClear(r role) bool { return m.sure && (m.is(nominal) || r > circumstance) }

// bestOfTheRest returns the mention that tags a question in which none counts, or -1: the first of the best role.
func bestOfTheRest(mentions []mention, roleOf func(graph.ConceptNo) role) int {
	best, least := -1, routine
	for i := range mentions {
		m := &mentions[i]
		if r := roleOf(m.concept); r > least && m.isClear(r) && m.is(current) && (m.stress >= plainStress || m.is(asked|opening)) {
			best, least = i, r
		}
	}
	return best
}
