package judge

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/semtype"
	"healthlex/internal/english"
)

// The chances that a new health term is a kind of the concept that ends it, and of a drug where people take it.
const underHead, underDrug = 0.85, 0.85

// mostUnderCategory allows for a curator who wants a nearer parent.
const mostUnderCategory = 0.85

// leastAgreement keeps "low sugar", which is a finding, from being a sugar.
const leastAgreement = 0.15

var (
	// withKinds are the groups whose concepts have kinds that a word in front picks out.
	withKinds = semtype.SetOf("DISO", "PROC", "CHEM", "DEVI")
	positions = english.Set("positions")
)

// Parent returns the concept that a phrase is a kind of, with the chance of that if it is a new health term. The
// phrase's neighbours among the vectors are no guide to it: those of a part of the body are its diseases.
func (j *Judge) Parent(p Phrase) (Link, bool) {
	if p.hasStop() || len(p.words) == 1 && english.HasInitials(p.Text) {
		return Link{}, false
	}
	if head, found := p.Habit.head(); found && j.isKindOf(p, head) {
		return Link{Concept: head, Chance: underHead}, true
	}
	category, chance := p.Category()
	if p.isDrugName() {
		category, chance = categoryNamed("drug"), underDrug
	}
	for _, name := range category.Parents {
		if parent, found := j.vocab.Bearer(name, graph.English); found {
			return Link{Concept: parent, Chance: min(chance, mostUnderCategory)}, true
		}
	}
	return Link{}, false
}

func categoryNamed(name string) Category {
	return categories[slices.IndexFunc(categories, func(c Category) bool { return c.Name == name })]
}

// isKindOf knows that sharp pain is pain and the upper lip a lip, but that a pulled muscle is no muscle.
func (j *Judge) isKindOf(p Phrase, head graph.ConceptNo) bool {
	if len(p.words) == 2 && positions[p.words[0].folded] {
		return true
	}
	c := j.profile(head)
	return c.level == relevance.Topic && (c.groups == 0 || c.groups&withKinds != 0) && p.agreement(c.groups) >= leastAgreement
}
