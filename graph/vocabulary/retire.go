package vocabulary

import (
	"slices"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

// Retirement is a concept that curators took out of the vocabulary.
type Retirement struct {
	// ID and Name are those that it had.
	ID, Name string
	// Replacement is the concept to use in its place, where Replaced is true.
	Replacement graph.ConceptNo
	Replaced    bool
	// Seq is that of the decision.
	Seq int
	no  graph.ConceptNo
}

// Retirements returns them in the order in which they were decided. It must not be changed.
func (v *Vocabulary) Retirements() []*Retirement { return v.retirements }

// Retirement returns that of the concept that had an id or a code, or nil.
func (v *Vocabulary) Retirement(id string) *Retirement {
	class, found := v.findClass(id, anyClaim)
	if !found {
		return nil
	}
	return v.retired.Get(v.conceptOfClass(class))
}

// retire notes what removeRetired will do. It reports false where the replacement is not loaded.
func (v *Vocabulary) retire(no graph.ConceptNo, replacement graph.Ref, seq int) bool {
	if v.retired.Get(no) != nil {
		return true
	}
	r := &Retirement{Seq: seq, no: no}
	class, replaced := v.resolve(replacement)
	if replaced {
		if r.Replacement, r.Replaced = v.conceptOfClass(class), true; r.Replacement == no { // a load has made them one
			return true
		}
	}
	v.retired.Set(no, r)
	v.retirements = append(v.retirements, r)
	return replaced || replacement.IsZero()
}

// heir is a concept itself or, if it is retired, the one at the end of its replacements.
func (v *Vocabulary) heir(no graph.ConceptNo) (graph.ConceptNo, bool) {
	for steps := 0; v.retired.Get(no) != nil; steps++ {
		if !v.retired.Get(no).Replaced || steps > v.retired.Len() {
			return 0, false
		}
		no = v.retired.Get(no).Replacement
	}
	return no, true
}

// removeRetired leaves no edge to a retired concept, and hands its ids to its heir.
func (v *Vocabulary) removeRetired() {
	for _, r := range v.retirements {
		c := v.Concept(r.no)
		r.ID, r.Name = c.ID, c.Name
		r.Replacement, r.Replaced = v.heir(r.no)
		if r.Replaced {
			first, ids := v.classesOf(r.Replacement)[0], appendNew([]string{c.ID}, slices.Concat(v.Parts(r.no)...))
			persistent.Append(&v.formerIDs, first, ids...)
			v.touch(r.Replacement)
		}
		takesOver := r.Replaced && !v.IsA(r.Replacement, r.no) // the other children need not be kinds of one that is below
		for _, child := range v.Children(r.no) {
			adopters := []graph.ConceptNo{r.Replacement}
			if !takesOver { // a chain stays inside a source, so not every parent is above every child
				adopters = slices.DeleteFunc(slices.Clone(c.Parents), func(parent graph.ConceptNo) bool { return !v.IsA(child, parent) })
			}
			v.setEdge(child, r.no, false)
			v.adopt(child, adopters)
		}
		for _, parent := range c.Parents {
			v.setEdge(r.no, parent, false)
		}
		v.regroup(r.no, nil)
		v.synonymEdits.Delete(r.no)
		v.definitions.Delete(r.no)
		v.mappings.Delete(r.no)
	}
}

// adopt puts a concept under others, except where curators took it from under one, or a cycle would close.
func (v *Vocabulary) adopt(child graph.ConceptNo, parents []graph.ConceptNo) {
	v.touch(child)
	for _, parent := range parents {
		if v.stands(child, parent) && !slices.Contains(v.Parents(child), parent) && !v.IsA(parent, child) {
			v.setEdge(child, parent, true)
		}
	}
}
