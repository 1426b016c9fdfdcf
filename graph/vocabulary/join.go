package vocabulary

// Which classes are one concept. Evidence is taken strongest first, and a join
// is refused if it would put two classes of one source, or two CUIs, into one
// concept: a wrong join is worse than a missed one.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// joiner is a union-find over the classes, followed by the codes that mappings
// name and no source holds.
type joiner struct {
	entries []entry
	nodes   []joinNode
	// refused are the exact mappings between classes that stayed apart.
	refused []link
}

// joinNode describes its whole group where it is the root.
type joinNode struct {
	parent  classNo
	sources []uint16
	cui     string
}

func join(entries []entry, sources []*graph.Facts) *joiner {
	j := &joiner{entries: entries, nodes: make([]joinNode, len(entries))}
	byCode := make(map[string]classNo, len(entries))
	own := make([]uint16, len(entries))
	for i, e := range entries {
		own[i] = e.source
		j.nodes[i] = joinNode{parent: classNo(i), sources: own[i : i+1 : i+1], cui: cuiOrNone(e.Code)}
		if first, seen := byCode[e.Code]; !seen {
			byCode[e.Code] = classNo(i)
		} else if isGlobal(e.Code) {
			j.union(first, classNo(i))
		}
	}
	j.joinMapped(sources, byCode)
	if len(entries) == 0 || entries[0].source == entries[len(entries)-1].source {
		return j // classes of one source never join
	}
	pairs := j.pairsSharingCUI()
	j.joinPairs(pairs, equalLabels)
	j.joinEqualLabels()
	j.joinPairs(pairs, mutualNames)
	j.joinPairs(pairs, oneWayName)
	return j
}

// isGlobal reports whether a code means the same in every source, unlike a table's own "17".
func isGlobal(code string) bool { return graph.IsCUI(code) || strings.Contains(code, ":") }

func cuiOrNone(code string) string {
	if graph.IsCUI(code) {
		return code
	}
	return ""
}

// root returns the lowest number in a node's group.
func (j *joiner) root(n classNo) classNo {
	for j.nodes[n].parent != n {
		j.nodes[n].parent = j.nodes[j.nodes[n].parent].parent
		n = j.nodes[n].parent
	}
	return n
}

// union reports whether a and b are now one group.
func (j *joiner) union(a, b classNo) bool {
	a, b = j.root(a), j.root(b)
	if a == b {
		return true
	}
	keep, gone := &j.nodes[min(a, b)], &j.nodes[max(a, b)]
	if keep.cui != "" && gone.cui != "" && keep.cui != gone.cui {
		return false
	}
	if slices.ContainsFunc(gone.sources, func(s uint16) bool { return slices.Contains(keep.sources, s) }) {
		return false
	}
	keep.sources, keep.cui = append(keep.sources, gone.sources...), max(keep.cui, gone.cui)
	*gone = joinNode{parent: min(a, b)}
	return true
}

// joinMapped follows exact mappings, also through codes that are not loaded,
// and lets those codes find the class that they end up with.
func (j *joiner) joinMapped(sources []*graph.Facts, byCode map[string]classNo) {
	if !slices.ContainsFunc(sources, func(f *graph.Facts) bool { return len(f.Mappings) > 0 }) {
		return
	}
	for i, e := range j.entries {
		for _, alias := range e.Aliases {
			if _, taken := byCode[alias]; !taken {
				byCode[alias] = classNo(i)
			}
		}
	}
	var absent []string
	node := func(code string) classNo {
		n, known := byCode[code]
		if !known {
			n = classNo(len(j.nodes))
			byCode[code], absent = n, append(absent, code)
			j.nodes = append(j.nodes, joinNode{parent: n, cui: cuiOrNone(code)})
		}
		return n
	}
	var refused []link
	for source, facts := range sources {
		for _, m := range facts.Mappings {
			if from, to := node(m.Subject), node(m.Object); !j.union(from, to) {
				refused = append(refused, link{from, to, uint16(source)})
			}
		}
	}
	classes := classNo(len(j.entries))
	for i, code := range absent {
		if root := j.root(classes + classNo(i)); root < classes {
			j.entries[root].mapped = append(j.entries[root].mapped, code)
		}
	}
	for _, l := range refused {
		if l.from, l.to = j.root(l.from), j.root(l.to); l.from < classes && l.to < classes {
			j.refused = append(j.refused, l)
		}
	}
}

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

// concepts numbers the groups by their first class.
func (j *joiner) concepts() ([]graph.ConceptNo, packed.Lists[classNo]) {
	conceptOf, n := make([]graph.ConceptNo, len(j.entries)), 0
	for i := range conceptOf {
		if root := j.root(classNo(i)); int(root) < i {
			conceptOf[i] = conceptOf[root]
		} else {
			conceptOf[i] = graph.ConceptNo(n)
			n++
		}
	}
	return conceptOf, packed.Group(n, func(add func(uint32, classNo)) {
		for class, concept := range conceptOf {
			add(uint32(concept), classNo(class))
		}
	})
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
		classes := members.At(concept)
		cui := j.nodes[j.root(classes[0])].cui
		if cui == "" {
			cui = j.mostCited(classes, func(cui string) bool { return citedBy[cui] != contested })
		}
		if cui != "" {
			number, _ := strconv.Atoi(cui[1:])
			own[j.bringer(classes, cui)] = uint32(number) + 1
		}
	}
	return own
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
