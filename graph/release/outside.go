package release

// A concept keeps what its own sources and the curators link it to, though
// that is not loaded or was not chosen. Only the other end's id is kept.

import (
	"slices"

	"healthlex/graph"
)

// inWhole finds a concept among all the sources.
func (f *freezer) inWhole(no graph.ConceptNo) (graph.ConceptNo, bool) {
	if f.whole == nil {
		return 0, false
	}
	return f.whole.Follow(f.vocab.Ref(no))
}

func (f *freezer) findAdopted() {
	if f.whole == nil {
		return
	}
	f.adopted = map[graph.ConceptNo][]string{}
	for _, child := range f.whole.Touched() {
		for _, edge := range f.whole.ParentEdges(child) {
			if edge.Source != graph.Curators {
				continue
			}
			no, chosen := f.vocab.Follow(f.whole.Ref(child))
			if _, inside := f.vocab.Follow(f.whole.Ref(edge.To)); chosen && !inside {
				f.adopted[no] = append(f.adopted[no], f.whole.ID(edge.To))
			}
		}
	}
}

// linkOutside adds the parents, ancestors and merged classes that lie outside. above are the other ancestors.
func (f *freezer) linkOutside(c *Concept, no graph.ConceptNo, above []graph.ConceptNo) {
	addAncestor := func(id string) {
		if !slices.Contains(c.Ancestors, id) {
			c.Ancestors = append(c.Ancestors, id)
		}
	}
	for _, edge := range f.vocab.OutsideEdges(no) {
		if f.removed(edge.From, edge.Code) {
			continue
		}
		if addAncestor(edge.Code); edge.Direct {
			c.addParent(edge.Code, edge.Source)
		}
	}
	for _, id := range f.adopted[no] {
		addAncestor(id)
		c.addParent(id, graph.Curators)
	}
	for _, ancestor := range above {
		for _, id := range f.adopted[ancestor] {
			addAncestor(id)
		}
	}
	if !slices.ContainsFunc(c.Classes, func(class Class) bool { return class.Merged }) {
		return
	}
	if whole, found := f.inWhole(no); found {
		for _, code := range f.whole.Concept(whole).Codes {
			class := f.class(code)
			if _, inside := f.vocab.Follow(graph.Ref{Codes: []string{class.Code}}); class.Merged && !inside {
				c.Mappings = slices.DeleteFunc(c.Mappings, func(m Mapping) bool { return m.Code == class.Code })
				c.Mappings = append(c.Mappings, Mapping{graph.Xref{Code: class.Code, Relation: graph.ExactMatch}, true})
			}
		}
	}
}

// removed reports whether curators have taken a concept from under a parent in a source that was not chosen.
func (f *freezer) removed(no graph.ConceptNo, parent string) bool {
	child, found := f.inWhole(no)
	if !found {
		return false
	}
	other, loaded := f.whole.Find(parent)
	return loaded && !slices.Contains(f.whole.Parents(child), other)
}
