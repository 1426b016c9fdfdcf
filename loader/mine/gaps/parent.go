package gaps

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/semtype"
	"healthlex/internal/english"
	"healthlex/loader/mine/judge"
)

// The chances that a health term is accepted as a new concept: under the concept
// that ends it, under the broad one that its last word or its context gives, and with no parent.
const underHead, underKind, unplaced = 0.7, 0.55, 0.5

var (
	// parentNames are, for the normal word that ends a phrase, the names that its parent may have.
	parentNames = func() map[string][]string {
		names := map[string][]string{}
		for _, line := range english.Lines("parents") {
			parent, heads, _ := strings.Cut(line, ":")
			for _, head := range english.NormalWords(heads) {
				names[head] = strings.Split(parent, ", ")
			}
		}
		return names
	}()
	beforeDrug = english.List("before-drug")
	// withKinds are the groups whose concepts have kinds that a word in front picks out.
	withKinds = semtype.SetOf("DISO", "PROC", "CHEM", "DEVI")
	positions = english.Set("positions")
)

// asConcept proposes a parent only where one is clear. The neighbours of a phrase among the
// vectors are no guide to it: those of a part of the body are its diseases.
func (m *miner) asConcept(p *phrase, links []judge.Link) proposal {
	isNew := 1.0
	if len(links) > 0 {
		isNew -= links[0].Chance
	}
	if head, n := commonest(p.heads); 2*n > p.unmet && m.isKindOf(p, head) {
		return proposal{graph.KindIsA, head, underHead * isNew}
	}
	head := english.Normalize(p.words[len(p.words)-1])
	if p.isTaken() {
		head = english.Normalize("drug")
	}
	for _, name := range parentNames[head] {
		if parent, found := m.vocab.Bearer(name, graph.English); found && !slices.ContainsFunc(p.words, english.IsStop) {
			return proposal{graph.KindIsA, parent, underKind * isNew}
		}
	}
	return proposal{kind: graph.KindMissing, chance: unplaced * isNew}
}

// isKindOf knows that sharp pain is pain and the upper lip a lip, but that a pulled muscle is no muscle.
func (m *miner) isKindOf(p *phrase, head graph.ConceptNo) bool {
	if slices.ContainsFunc(p.words, english.IsStop) {
		return false
	}
	if len(p.words) == 2 && positions[p.words[0]] {
		return true
	}
	groups := m.vocab.GroupSet(head)
	return relevance.Of(m.vocab.Concept(head)) == relevance.Topic && (groups == 0 || groups&withKinds != 0)
}

// isTaken reports whether a phrase is one name that people mostly take or are prescribed.
func (p *phrase) isTaken() bool {
	taken := 0
	for _, cue := range beforeDrug {
		taken += p.before[cue]
	}
	return len(p.words) == 1 && english.LevelOf(p.words[0]) >= english.Name && 3*taken > p.unmet
}
