package vocabulary

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/internal/packed"
)

// classGroups gives each class its semantic groups by the first of these that
// tells: its types, its source's word, its tree numbers, the branch that it
// stands in, and the vocabulary of its code.
func classGroups(entries []entry, parents *packed.Lists[step]) []semtype.Set {
	groups := make([]semtype.Set, len(entries))
	for i := range entries {
		e := &entries[i]
		groups[i] = cmp.Or(semtype.OfTypes(e.SemanticTypes), semtype.SetOf(e.Group), semtype.OfBranches(e.Code, e.Branches), semtype.OfHead(e.Code))
	}
	inherit(groups, 0, parents.At, func(class classNo) semtype.Set { return semtype.OfCode(entries[class].Code) })
	return groups
}

// inherit gives each class from first on that has no groups those of its parents, or else its fallback.
func inherit(groups []semtype.Set, first classNo, parents func(class uint32) []step, fallback func(classNo) semtype.Set) {
	seen := make([]bool, len(groups)-int(first))
	var visit func(class classNo) semtype.Set
	visit = func(class classNo) semtype.Set {
		if groups[class] != 0 || class < first || seen[class-first] {
			return groups[class]
		}
		seen[class-first] = true
		var set semtype.Set
		for _, parent := range parents(uint32(class)) {
			set |= visit(parent.class)
		}
		if set == 0 {
			set = fallback(class)
		}
		groups[class] = set
		return set
	}
	for i := range seen {
		visit(first + classNo(i))
	}
}

// completeGroups gives a class that has no group those of its concept, else of
// its parents in other sources, else of nearly all its source, else the one that its label implies.
// The entries are the last classes, from first on.
func (v *Vocabulary) completeGroups(entries []entry, first classNo) {
	for class := first; int(class) < len(v.groups); class++ {
		if v.groups[class] == 0 {
			v.groups[class] = v.GroupSet(v.conceptOf[class])
		}
	}
	usual := v.usualGroups(first)
	inherit(v.groups, first, v.parents.At, func(class classNo) semtype.Set {
		e := &entries[class-first]
		if set := usual[e.source]; set != 0 || v.sources[e.source].Format != graph.FormatMedlinePlus {
			return set
		}
		var opening string
		if len(e.Definitions) > 0 {
			opening = e.Definitions[0].Text
		}
		return semtype.OfTopic(e.Label, opening)
	})
}

// usualGroups returns, for each source, the group of nine in ten of its classes that have any, if those are most of them.
func (v *Vocabulary) usualGroups(first classNo) []semtype.Set {
	counts, usual := make([]map[semtype.Set]int, len(v.sources)), make([]semtype.Set, len(v.sources))
	for i := range counts {
		counts[i] = map[semtype.Set]int{}
	}
	for class := int(first); class < len(v.groups); class++ {
		counts[v.sourceOf[class]][v.groups[class]]++
	}
	const fewest = 20
	for source, bySet := range counts {
		grouped := -bySet[0]
		for _, n := range bySet {
			grouped += n
		}
		for set, n := range bySet {
			if set != 0 && n >= max(fewest, bySet[0]) && 10*n >= 9*grouped {
				usual[source] = set
			}
		}
	}
	return usual
}

// GroupSet returns a concept's semantic groups without building anything: those
// of its classes or, where they have none, of the nearest concept that curators put it under.
func (v *Vocabulary) GroupSet(no graph.ConceptNo) semtype.Set {
	set := v.ownGroups(no)
	if set == 0 && len(v.addedParents.Get(no)) > 0 {
		for _, ancestor := range v.Ancestors(no) {
			if set = v.ownGroups(ancestor); set != 0 {
				break
			}
		}
	}
	return set
}

func (v *Vocabulary) ownGroups(no graph.ConceptNo) (set semtype.Set) {
	for _, class := range v.classesOf(no) {
		set |= v.groupsOfClass(class)
	}
	return set
}

func (v *Vocabulary) groupsOfClass(class classNo) semtype.Set {
	if int(class) >= len(v.groups) {
		return 0
	}
	return v.groups[class]
}

// Groups returns the ids of a concept's semantic groups, first the one that most of its classes are in.
func (v *Vocabulary) Groups(no graph.ConceptNo) []string {
	ids := v.GroupSet(no).IDs()
	votes := func(id string) (n int) {
		for _, class := range v.classesOf(no) {
			if v.groupsOfClass(class)&semtype.SetOf(id) != 0 {
				n++
			}
		}
		return n
	}
	slices.SortStableFunc(ids, func(a, b string) int { return votes(b) - votes(a) })
	return ids
}
