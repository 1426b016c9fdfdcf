package vocabulary

// The is-a hierarchy joins classes, not concepts, so that a chain stays inside
// one source: two sources that are each right can be wrong when chained. An
// edge from a table or a curator continues in all of its parent's sources.
// UMLS is many sources in one, and a chain stays inside one of its vocabularies.

import (
	"slices"

	"healthlex/graph"
)

// Edge leads to a concept on a source's word.
type Edge struct {
	To     graph.ConceptNo
	Source string
}

// startAt appends a step from which any chain may go on, for each class of a concept.
func (v *Vocabulary) startAt(steps []step, no graph.ConceptNo) []step {
	for _, class := range v.classesOf(no) {
		steps = append(steps, step{class: class})
	}
	return steps
}

// continuesFreely reports whether a class's edge leads on in every source of the parent.
func (v *Vocabulary) continuesFreely(child classNo, edge strand) bool {
	return edge == 0 && v.sourceOfClass(child).Format == graph.FormatTable
}

func (v *Vocabulary) stands(child, parent graph.ConceptNo) bool {
	return child != parent && !v.removedEdges.Get([2]graph.ConceptNo{child, parent})
}

// ParentEdges returns a concept's is-a edges, each once for each source.
func (v *Vocabulary) ParentEdges(no graph.ConceptNo) []Edge {
	var edges []Edge
	for _, class := range v.classesOf(no) {
		for _, parent := range v.parents.At(uint32(class)) {
			edge := Edge{v.conceptOfClass(parent.class), v.sourceOfClass(class).Name}
			if parent.strand != remote && v.stands(no, edge.To) && !slices.Contains(edges, edge) {
				edges = append(edges, edge)
			}
		}
	}
	for _, parent := range v.addedParents.Get(no) {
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
	children := slices.Clone(v.addedChildren.Get(no))
	for _, class := range v.classesOf(no) {
		for _, child := range v.children.At(uint32(class)) {
			if concept := v.conceptOfClass(child.class); child.strand != remote && v.stands(concept, no) {
				children = append(children, concept)
			}
		}
	}
	slices.Sort(children)
	return slices.Compact(children)
}

// above appends the steps by which the chains that have come to a class go on.
func (v *Vocabulary) above(next []step, at step) []step {
	no := v.conceptOfClass(at.class)
	for _, parent := range v.parents.At(uint32(at.class)) {
		switch concept := v.conceptOfClass(parent.class); {
		case !at.continuesIn(parent.strand) || !v.stands(no, concept):
		case v.continuesFreely(at.class, parent.strand):
			next = v.startAt(next, concept)
		default:
			next = append(next, parent)
		}
	}
	for _, concept := range v.addedParents.Get(no) {
		next = v.startAt(next, concept)
	}
	return next
}

// below is the inverse of above.
func (v *Vocabulary) below(next []step, at step) []step {
	no := v.conceptOfClass(at.class)
	for _, member := range v.classesOf(no) {
		for _, child := range v.children.At(uint32(member)) {
			continues := member == at.class && at.continuesIn(child.strand) || v.continuesFreely(child.class, child.strand)
			if continues && v.stands(v.conceptOfClass(child.class), no) {
				next = append(next, child)
			}
		}
	}
	for _, concept := range v.addedChildren.Get(no) {
		next = v.startAt(next, concept)
	}
	return next
}

// Ancestors returns all that a concept is a kind of, once each, nearest first.
func (v *Vocabulary) Ancestors(no graph.ConceptNo) []graph.ConceptNo { return v.closure(no, v.above) }

// IsA reports whether a concept is another, or a kind of it.
func (v *Vocabulary) IsA(no, ancestor graph.ConceptNo) bool {
	return no == ancestor || slices.Contains(v.Ancestors(no), ancestor)
}

// Descendants returns the concepts that have a concept as an ancestor, nearest first.
func (v *Vocabulary) Descendants(no graph.ConceptNo) []graph.ConceptNo { return v.closure(no, v.below) }

func (v *Vocabulary) closure(no graph.ConceptNo, onward func([]step, step) []step) []graph.ConceptNo {
	var reached []graph.ConceptNo
	var listed set[graph.ConceptNo]
	listed.add(no)
	v.walk(no, onward, func(at step) {
		if concept := v.conceptOfClass(at.class); listed.add(concept) {
			reached = append(reached, concept)
		}
	})
	return reached
}

// walk visits each step of the chains from a concept once, nearest first.
func (v *Vocabulary) walk(no graph.ConceptNo, onward func([]step, step) []step, visit func(step)) {
	var seen set[step]
	queue := v.startAt(make([]step, 0, 64), no)
	for i := 0; i < len(queue); i++ {
		if at := queue[i]; seen.add(at) {
			visit(at)
			queue = onward(queue, at)
		}
	}
}

// Paths returns up to limit chains from a concept to a root, shortest first.
// Each starts with the concept itself.
func (v *Vocabulary) Paths(no graph.ConceptNo, limit int) [][]graph.ConceptNo {
	// A trail follows all the classes that reach a concept by the same
	// concepts, so that chains which sources share are given once.
	type trail struct {
		concepts []graph.ConceptNo
		ends     []step
	}
	var paths [][]graph.ConceptNo
	trails := []trail{{[]graph.ConceptNo{no}, v.startAt(nil, no)}}
	for len(trails) > 0 && len(paths) < limit {
		t := trails[0]
		trails = trails[1:]
		var next []step
		for _, end := range t.ends {
			next = v.above(next, end)
		}
		waiting := len(trails)
		for _, end := range appendNew(nil, next) {
			parent := v.conceptOfClass(end.class)
			if end.strand == remote || slices.Contains(t.concepts, parent) {
				continue
			}
			i := slices.IndexFunc(trails[waiting:], func(t trail) bool { return t.concepts[len(t.concepts)-1] == parent })
			if i < 0 {
				trails = append(trails, trail{append(slices.Clip(t.concepts), parent), []step{end}})
			} else {
				trails[waiting+i].ends = append(trails[waiting+i].ends, end)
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
