package vocabulary

import (
	"maps"
	"slices"
	"strconv"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// cuis returns the CUIs that a class is, cites or is mapped to.
func (e *entry) cuis() []string {
	var cuis []string
	for _, list := range [][]string{{e.Code}, e.CUIs, e.mapped} {
		for _, code := range list {
			if graph.IsCUI(code) && !slices.Contains(cuis, code) {
				cuis = append(cuis, code)
			}
		}
	}
	return cuis
}

// ownCUIs gives each concept its CUI, on the class that brings it: the one that
// it is or is mapped to, else the most cited that no other concept cites.
func (j *joiner) ownCUIs(conceptOf []graph.ConceptNo, members packed.Lists[classNo]) []uint32 {
	const contested = ^graph.ConceptNo(0)
	citedBy := make(map[string]graph.ConceptNo, len(j.entries))
	for i := range j.entries {
		for _, cui := range j.entries[i].cuis() {
			if concept, cited := citedBy[cui]; !cited {
				citedBy[cui] = conceptOf[i]
			} else if concept != conceptOf[i] {
				citedBy[cui] = contested
			}
		}
	}
	own := make([]uint32, len(j.entries))
	for concept := range uint32(members.Len()) {
		if bringer, cui := j.chooseCUI(members.At(concept), func(cui string) bool { return citedBy[cui] != contested }); cui != 0 {
			own[bringer] = cui
		}
	}
	return own
}

// chooseCUI returns that of one concept as ownCUI holds it.
func (j *joiner) chooseCUI(classes []classNo, free func(cui string) bool) (bringer classNo, own uint32) {
	cui := j.nodes[j.root(classes[0])].cui
	if cui == "" {
		cui = j.mostCited(classes, free)
	}
	if cui == "" {
		return 0, 0
	}
	number, _ := strconv.Atoi(cui[1:])
	return j.bringer(classes, cui), uint32(number) + 1
}

// mostCited breaks ties for the lower CUI, which is the older and as a rule the more general.
func (j *joiner) mostCited(classes []classNo, free func(string) bool) (best string) {
	counts := map[string]int{}
	for _, class := range classes {
		for _, cui := range j.entries[class].CUIs {
			if free(cui) {
				counts[cui]++
			}
		}
	}
	for _, cui := range slices.Sorted(maps.Keys(counts)) {
		if counts[cui] > counts[best] {
			best = cui
		}
	}
	return best
}

func (j *joiner) bringer(classes []classNo, cui string) classNo {
	i := slices.IndexFunc(classes, func(c classNo) bool { return j.entries[c].Code == cui })
	if i < 0 {
		i = slices.IndexFunc(classes, func(c classNo) bool { return slices.Contains(j.entries[c].cuis(), cui) })
	}
	return classes[i]
}
