package vocabulary

// The is-a hierarchy joins classes, not concepts, so that a chain stays inside
// one source: two sources that are each right can be wrong when chained. An
// edge from a table or a curator continues in all of its parent's sources.

import (
	"slices"

	"healthlex/graph"
	"healthlex/internal/packed"
)

// Edge leads to a concept on a source's word.
type Edge struct {
	To     graph.ConceptNo
	Source string
}

// linkParents looks for each parent in its child's source first.
func (v *Vocabulary) linkParents(entries []entry) {
	var edges [][2]classNo
	for start := 0; start < len(entries); {
		own, end := map[string]classNo{}, start
		for ; end < len(entries) && entries[end].source == entries[start].source; end++ {
			own[entries[end].Code] = classNo(end)
		}
		for child := classNo(start); int(child) < end; child++ {
			for _, code := range entries[child].Parents {
				parent, found := own[code]
				if !found && isGlobal(code) {
					parent, found = v.findClass(code, anyClaim)
				}
				if found && parent != child {
					edges = append(edges, [2]classNo{child, parent})
				}
			}
		}
		start = end
	}
	directed := func(from int) packed.Lists[classNo] {
		return packed.Group(len(entries), func(add func(uint32, classNo)) {
			for _, e := range edges {
				add(uint32(e[from]), e[1-from])
			}
		})
	}
	v.parents, v.children = directed(0), directed(1)
}

// continuesFreely reports whether a class's edges lead on in every source of the parent.
func (v *Vocabulary) continuesFreely(child classNo) bool {
	return v.sourceOfClass(child).Format == graph.FormatTable
}

func (v *Vocabulary) stands(child, parent graph.ConceptNo) bool {
	return child != parent && !v.removedEdges[[2]graph.ConceptNo{child, parent}]
}

// ParentEdges returns a concept's is-a edges, each once for each source.
func (v *Vocabulary) ParentEdges(no graph.ConceptNo) []Edge {
	var edges []Edge
	for _, class := range v.classesOf(no) {
		for _, parent := range v.parents.At(uint32(class)) {
			edge := Edge{v.conceptOfClass(parent), v.sourceOfClass(class).Name}
			if v.stands(no, edge.To) && !slices.Contains(edges, edge) {
				edges = append(edges, edge)
			}
		}
	}
	for _, parent := range v.addedParents[no] {
		edges = append(edges, Edge{parent, graph.Curators})
	}
	return edges
}

// Parents returns the concepts that a concept is directly a kind of.
func (v *Vocabulary) Parents(no graph.ConceptNo) []graph.ConceptNo {
	var parents []graph.ConceptNo
	for _, edge := range v.ParentEdges(no) {
		if !slices.Contains(parents, edge.To) {
			parents = append(parents, edge.To)
		}
	}
	return parents
}

// Children returns the concepts that have a concept as a parent, by number.
func (v *Vocabulary) Children(no graph.ConceptNo) []graph.ConceptNo {
	children := slices.Clone(v.addedChildren[no])
	for _, class := range v.classesOf(no) {
		for _, child := range v.children.At(uint32(class)) {
			if concept := v.conceptOfClass(child); v.stands(concept, no) {
				children = append(children, concept)
			}
		}
	}
	slices.Sort(children)
	return slices.Compact(children)
}

// above appends the classes in which the chains through a class go on.
func (v *Vocabulary) above(next []classNo, class classNo) []classNo {
	no := v.conceptOfClass(class)
	for _, parent := range v.parents.At(uint32(class)) {
		switch concept := v.conceptOfClass(parent); {
		case !v.stands(no, concept):
		case v.continuesFreely(class):
			next = append(next, v.classesOf(concept)...)
		default:
			next = append(next, parent)
		}
	}
	for _, concept := range v.addedParents[no] {
		next = append(next, v.classesOf(concept)...)
	}
	return next
}

// below is the inverse of above.
func (v *Vocabulary) below(next []classNo, class classNo) []classNo {
	no := v.conceptOfClass(class)
	for _, member := range v.classesOf(no) {
		for _, child := range v.children.At(uint32(member)) {
			if (member == class || v.continuesFreely(child)) && v.stands(v.conceptOfClass(child), no) {
				next = append(next, child)
			}
		}
	}
	for _, concept := range v.addedChildren[no] {
		next = append(next, v.classesOf(concept)...)
	}
	return next
}

// Ancestors returns all that a concept is a kind of, once each, nearest first.
func (v *Vocabulary) Ancestors(no graph.ConceptNo) []graph.ConceptNo { return v.closure(no, v.above) }

// Descendants returns the concepts that have a concept as an ancestor, nearest first.
func (v *Vocabulary) Descendants(no graph.ConceptNo) []graph.ConceptNo { return v.closure(no, v.below) }

func (v *Vocabulary) closure(no graph.ConceptNo, step func([]classNo, classNo) []classNo) []graph.ConceptNo {
	var reached []graph.ConceptNo
	var seen set[classNo]
	var listed set[graph.ConceptNo]
	listed.add(no)
	queue := append(make([]classNo, 0, 64), v.classesOf(no)...)
	for i := 0; i < len(queue); i++ {
		if class := queue[i]; seen.add(class) {
			if concept := v.conceptOfClass(class); listed.add(concept) {
				reached = append(reached, concept)
			}
			queue = step(queue, class)
		}
	}
	return reached
}

// Paths returns up to limit chains from a concept to a root, shortest first.
// Each starts with the concept itself.
func (v *Vocabulary) Paths(no graph.ConceptNo, limit int) [][]graph.ConceptNo {
	// A trail follows all the classes that reach a concept by the same
	// concepts, so that chains which sources share are given once.
	type trail struct {
		concepts []graph.ConceptNo
		ends     []classNo
	}
	var paths [][]graph.ConceptNo
	trails := []trail{{[]graph.ConceptNo{no}, v.classesOf(no)}}
	for len(trails) > 0 && len(paths) < limit {
		t := trails[0]
		trails = trails[1:]
		var next []classNo
		for _, class := range t.ends {
			next = v.above(next, class)
		}
		waiting := len(trails)
		for _, class := range appendNew(nil, next) {
			parent := v.conceptOfClass(class)
			if slices.Contains(t.concepts, parent) {
				continue
			}
			i := slices.IndexFunc(trails[waiting:], func(t trail) bool { return t.concepts[len(t.concepts)-1] == parent })
			if i < 0 {
				trails = append(trails, trail{append(slices.Clip(t.concepts), parent), []classNo{class}})
			} else {
				trails[waiting+i].ends = append(trails[waiting+i].ends, class)
			}
		}
		if len(trails) == waiting {
			paths = append(paths, t.concepts)
		}
		// Every trail ends in a path of its own, so many more than limit are never needed.
		trails = trails[:min(len(trails), 4*limit)]
	}
	return paths
}
