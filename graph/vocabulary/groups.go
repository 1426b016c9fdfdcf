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
func classGroups(entries []entry, parents packed.Lists[step]) []semtype.Set {
	groups, seen := make([]semtype.Set, len(entries)), make([]bool, len(entries))
	var visit func(class classNo) semtype.Set
	visit = func(class classNo) semtype.Set {
		if seen[class] {
			return groups[class]
		}
		seen[class] = true
		e := &entries[class]
		set := cmp.Or(semtype.OfTypes(e.SemanticTypes), semtype.SetOf(e.Group), semtype.OfBranches(e.Code, e.Branches), semtype.OfHead(e.Code))
		if set == 0 {
			for _, parent := range parents.At(uint32(class)) {
				set |= visit(parent.class)
			}
		}
		if set == 0 {
			set = semtype.OfCode(e.Code)
		}
		groups[class] = set
		return set
	}
	for class := range entries {
		visit(classNo(class))
	}
	return groups
}

// GroupSet returns a concept's semantic groups without building anything: those
// of its classes or, where they have none, of the nearest ancestor that has.
func (v *Vocabulary) GroupSet(no graph.ConceptNo) semtype.Set {
	if set := v.ownGroups(no); set != 0 {
		return set
	}
	for _, ancestor := range v.Ancestors(no) {
		if set := v.ownGroups(ancestor); set != 0 {
			return set
		}
	}
	return 0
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
