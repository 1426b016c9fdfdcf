package vocabulary

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/internal/packed"
)

// Which classes are one concept. Evidence is taken strongest first, and a join
// is refused if it would put two classes of one source, or two CUIs, into one
// concept: a wrong join is worse than a missed one.

// joiner is a union-find over the classes, followed by the codes that mappings
// name and no source holds.
type joiner struct {
	entries []entry
	sources []graph.Source
	// parents and children are those in a class's own source.
	parents, children packed.Lists[step]
	groups            []semtype.Set
	nodes             []joinNode
	// joins are the pairs that made each concept. Doubts are the likely ones that did not.
	joins, doubts []pair
	// refused are the exact mappings between classes that stayed apart.
	refused     []link
	mappedCodes []mappedCode
	// byBearing gathers the keys of all classes, and is not sealed.
	byBearing lookup
}

// joinNode describes its whole group where it is the root.
type joinNode struct {
	parent classNo
	// isCUI says that a class has cui as its own code.
	isCUI bool
	// settled says that the group is a concept which small tables are attached to. No two such join.
	settled bool
	classes []classNo
	cui     string
}

func (j *joiner) joinAll(sources []*graph.Facts) {
	entries := j.entries
	j.startNodes()
	byCode := make(map[string]classNo, len(entries))
	for i := range classNo(len(entries)) {
		code := entries[i].Code
		if first, seen := byCode[code]; !seen {
			byCode[code] = i
		} else if isGlobal(code) {
			j.join(pair{first, i, sameCode})
		}
	}
	j.joinMapped(sources, byCode)
	j.joinPairs(j.pairs())
}

func (j *joiner) startNodes() {
	j.nodes = make([]joinNode, len(j.entries))
	own := make([]classNo, len(j.entries))
	for i := range j.entries {
		code := j.entries[i].Code
		own[i] = classNo(i)
		j.nodes[i] = joinNode{parent: own[i], classes: own[i : i+1 : i+1], cui: cuiOrNone(code), isCUI: graph.IsCUI(code)}
	}
}

func (j *joiner) joinPairs(pairs []pair) {
	j.weigh(pairs)
	j.choose(pairs)
	j.lendGroups(pairs)
	// What has found a better partner, or could never join, is in no doubt.
	j.doubts = slices.DeleteFunc(j.doubts, func(p pair) bool { return !j.canJoin(p.a, p.b) })
	slices.SortFunc(j.joins, comparePairs)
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

// fellows returns a few of the classes in a node's group.
func (j *joiner) fellows(n classNo) []classNo {
	const most = 8
	classes := j.nodes[j.root(n)].classes
	return classes[:min(most, len(classes))]
}

// canJoin reports whether two groups have no source in common, and at most one CUI. Classes that
// only mappings give different CUIs may join: UMLS often has one for a finding and one for the disease.
func (j *joiner) canJoin(a, b classNo) bool {
	x, y := &j.nodes[j.root(a)], &j.nodes[j.root(b)]
	if x.settled && y.settled || j.cuisDiffer(a, b) && (x.isCUI || y.isCUI || len(x.classes) == 0 || len(y.classes) == 0) {
		return false
	}
	return !slices.ContainsFunc(y.classes, func(c classNo) bool {
		return slices.ContainsFunc(x.classes, func(d classNo) bool { return j.entries[c].source == j.entries[d].source })
	})
}

func (j *joiner) cuisDiffer(a, b classNo) bool {
	x, y := j.nodes[j.root(a)].cui, j.nodes[j.root(b)].cui
	return x != "" && y != "" && x != y
}

// join reports whether the nodes of a pair are now one group, and keeps the reason.
func (j *joiner) join(p pair) bool {
	a, b := j.root(p.a), j.root(p.b)
	if a == b {
		return true
	}
	if !j.canJoin(a, b) {
		return false
	}
	if len(j.nodes[a].classes) > 0 && len(j.nodes[b].classes) > 0 {
		class := func(n, root classNo) classNo { // a code that is not loaded stands for the first class of its group
			if j.isClass(n) {
				return n
			}
			return root
		}
		p.a, p.b = class(p.a, a), class(p.b, b)
		j.joins = append(j.joins, pair{min(p.a, p.b), max(p.a, p.b), p.evidence})
	}
	j.unite(a, b)
	return true
}

// unite makes one group of those with two roots.
func (j *joiner) unite(a, b classNo) {
	keep, gone := &j.nodes[min(a, b)], &j.nodes[max(a, b)]
	keep.classes, keep.cui = append(keep.classes, gone.classes...), cmp.Or(keep.cui, gone.cui)
	keep.isCUI, keep.settled = keep.isCUI || gone.isCUI, keep.settled || gone.settled
	*gone = joinNode{parent: min(a, b)}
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
