package terms

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

// Overlay is the concepts whose terms are no longer those that an index was built with. It holds them in
// layers, each several times the size of the next, so that a change is indexed with few others. It is immutable.
type Overlay struct {
	layers []*layer
	// owners has the layer with each concept's present terms.
	owners persistent.Map[graph.ConceptNo, *layer]
}

type layer struct {
	concepts []*graph.Concept // by number
	// indexes holds a function for each type of index that has been asked for.
	indexes sync.Map
}

// layerRatio is how many times larger than the next a layer must be to stay apart from it.
const layerRatio = 8

// With returns the overlay in which the changed concepts, which may be new, have exactly the synonyms given.
func (o Overlay) With(changed []*graph.Concept) Overlay {
	if len(changed) == 0 {
		return o
	}
	top := &layer{concepts: slices.Clone(changed)}
	for _, c := range changed {
		o.owners.Set(c.No, top)
	}
	for n := len(o.layers); n > 0 && len(o.layers[n-1].concepts) < layerRatio*len(top.concepts); n-- {
		for _, c := range o.layers[n-1].concepts {
			if o.owners.Get(c.No) == o.layers[n-1] {
				top.concepts = append(top.concepts, c)
				o.owners.Set(c.No, top)
			}
		}
		o.layers = o.layers[:n-1]
	}
	slices.SortFunc(top.concepts, func(a, b *graph.Concept) int { return cmp.Compare(a.No, b.No) })
	o.layers = append(slices.Clip(o.layers), top)
	return o
}

// Without returns the overlay in which some concepts again have the terms that the index was built with.
func (o Overlay) Without(restored []graph.ConceptNo) Overlay {
	for _, no := range restored {
		o.owners.Delete(no)
	}
	return o
}

// Has reports whether a concept is among the changed, even with no synonyms left.
func (o Overlay) Has(no graph.ConceptNo) bool { return o.owners.Has(no) }

// Concept returns one of the changed, or nil.
func (o Overlay) Concept(no graph.ConceptNo) *graph.Concept {
	l := o.owners.Get(no)
	if l == nil {
		return nil
	}
	i, _ := slices.BinarySearchFunc(l.concepts, no, func(c *graph.Concept, no graph.ConceptNo) int { return cmp.Compare(c.No, no) })
	return l.concepts[i]
}

// Assertions returns the synonyms of one of the changed.
func (o Overlay) Assertions(no graph.ConceptNo) []graph.Assertion { return o.Concept(no).Synonyms }

// Synonym returns one of those.
func (o Overlay) Synonym(no graph.ConceptNo, place int) graph.Synonym {
	return o.Assertions(no)[place].Synonym
}

// A Share is the concepts that one segment of an index still speaks for.
type Share struct {
	owners persistent.Map[graph.ConceptNo, *layer]
	layer  *layer
}

// Lacks reports whether another segment has a concept's present terms.
func (s Share) Lacks(no graph.ConceptNo) bool { return s.owners.Get(no) != s.layer }

// Base is the share of the segment that the index was built with.
func (o Overlay) Base() Share { return Share{owners: o.owners} }

// Segment is an index of one layer.
type Segment[S any] struct {
	Index S
	Share
}

// Segments indexes each layer, once for all the overlays that have it. Build gets concepts in order of number.
func Segments[S any](o Overlay, build func([]*graph.Concept) S) []Segment[S] {
	segments := make([]Segment[S], len(o.layers))
	for i, l := range o.layers {
		index, _ := l.indexes.LoadOrStore(reflect.TypeFor[S](), sync.OnceValue(func() S { return build(l.concepts) }))
		segments[i] = Segment[S]{index.(func() S)(), Share{o.owners, l}}
	}
	return segments
}
