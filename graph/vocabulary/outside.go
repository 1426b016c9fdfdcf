package vocabulary

import (
	"slices"

	"healthlex/graph"
)

// OutsideEdge leads to a code that no loaded source has.
type OutsideEdge struct {
	From         graph.ConceptNo
	Code, Source string
	// Direct says that the code is a parent of the concept that was asked about, and not only above it.
	Direct bool
}

// OutsideEdges returns those by which the chains from a concept leave what is loaded.
func (v *Vocabulary) OutsideEdges(no graph.ConceptNo) (edges []OutsideEdge) {
	if len(v.unloaded) == 0 {
		return nil
	}
	v.walk(no, v.above, func(at step) {
		from := v.conceptOfClass(at.class)
		for _, f := range v.unloaded[at.class] {
			edge := OutsideEdge{from, f.parent, v.sourceOfClass(at.class).Name, from == no && f.strand != remote}
			if at.continuesIn(f.strand) && !slices.Contains(edges, edge) {
				edges = append(edges, edge)
			}
		}
	})
	return edges
}

// VocabulariesOf names those that give a concept's edge, inside a source that holds several.
func (v *Vocabulary) VocabulariesOf(no graph.ConceptNo, edge Edge) (names []string) {
	for _, class := range v.classesOf(no) {
		for _, parent := range v.parents.At(uint32(class)) {
			if parent.strand >= firstNamed && v.conceptOfClass(parent.class) == edge.To && v.sourceOfClass(class).Name == edge.Source {
				names = append(names, v.strands[parent.strand-firstNamed])
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
