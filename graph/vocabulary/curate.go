package vocabulary

import (
	"maps"
	"slices"

	"healthlex/graph"
)

// overlay is what curators' edits change in a base. Its size follows theirs.
type overlay struct {
	// coined are the curators' own classes, numbered after the base's.
	coined []coinedClass
	// coinedByRef and coinedByCode may also lead to a source's class that has taken the place of one.
	coinedByRef, coinedByCode map[string]classNo
	// formerIDs find a class since it took the place of a coined or retired one.
	formerIDs     map[classNo][]string
	retired       map[graph.ConceptNo]*Retirement
	retirements   []*Retirement
	definitions   map[graph.ConceptNo][]graph.Definition
	mappings      map[graph.ConceptNo][]graph.Xref
	addedCiters   map[string][]graph.ConceptNo // by code, in lower case
	extraConcepts int
	movedTo       map[classNo]graph.ConceptNo
	regrouped     map[graph.ConceptNo][]classNo
	synonymEdits  map[graph.ConceptNo][]graph.Edit
	addedTerms    map[string][]classNo // by graph.Key
	addedParents  map[graph.ConceptNo][]graph.ConceptNo
	addedChildren map[graph.ConceptNo][]graph.ConceptNo
	removedEdges  map[[2]graph.ConceptNo]bool // child, parent
	touched       map[graph.ConceptNo]bool
	lost          []int
}

var curatorsSource = graph.Source{Name: graph.Curators}

// Curate returns what the sources give with the decisions' edits in place of
// any earlier ones. Merges and splits apply first, so that every other edit
// follows its class to the concept that it ends up in. Retired concepts go last.
func (v *Vocabulary) Curate(decisions []graph.Decision) *Vocabulary {
	c := &Vocabulary{base: v.base, usage: v.usage, overlay: overlay{
		coinedByRef:   map[string]classNo{},
		coinedByCode:  map[string]classNo{},
		formerIDs:     map[classNo][]string{},
		retired:       map[graph.ConceptNo]*Retirement{},
		definitions:   map[graph.ConceptNo][]graph.Definition{},
		mappings:      map[graph.ConceptNo][]graph.Xref{},
		addedCiters:   map[string][]graph.ConceptNo{},
		movedTo:       map[classNo]graph.ConceptNo{},
		regrouped:     map[graph.ConceptNo][]classNo{},
		synonymEdits:  map[graph.ConceptNo][]graph.Edit{},
		addedTerms:    map[string][]classNo{},
		addedParents:  map[graph.ConceptNo][]graph.ConceptNo{},
		addedChildren: map[graph.ConceptNo][]graph.ConceptNo{},
		removedEdges:  map[[2]graph.ConceptNo]bool{},
		touched:       map[graph.ConceptNo]bool{},
	}}
	for _, regrouping := range []bool{true, false} {
		for _, d := range decisions {
			if r := d.Review; regrouping && r != nil && r.Status == graph.Rejected && r.Candidate.Kind == graph.KindMerge {
				c.keepApart(&r.Candidate)
			}
			for _, edit := range d.Edits {
				if regrouping == (edit.Op == graph.Merge || edit.Op == graph.Split) && !c.apply(edit, d.Seq) {
					c.lost = append(c.lost, d.Seq)
				}
			}
		}
	}
	c.removeRetired()
	slices.Sort(c.lost)
	c.lost = slices.Compact(c.lost)
	return c
}

// Touched returns, in order, the concepts that may differ from the sources'
// own: in themselves, or in the concepts that their edges lead to.
func (v *Vocabulary) Touched() []graph.ConceptNo { return slices.Sorted(maps.Keys(v.touched)) }

// Lost returns the Seq of each decision with an edit whose meaning no loaded class has.
func (v *Vocabulary) Lost() []int { return v.lost }

// apply reports whether the edit found its concepts.
func (v *Vocabulary) apply(edit graph.Edit, seq int) bool {
	if edit.Op == graph.Split {
		return v.split(edit.Concept)
	}
	class, found := v.resolve(edit.Concept)
	if !found {
		return false
	}
	no := v.conceptOfClass(class)
	v.touched[no] = true
	switch edit.Op {
	case graph.Create:
	case graph.Merge, graph.AddParent, graph.RemoveParent:
		return v.relate(no, edit)
	case graph.Retire:
		return v.retire(no, edit.Other, seq)
	case graph.SetDefinition:
		v.define(no, edit.Definition)
	case graph.AddMapping, graph.RemoveMapping:
		v.setMapping(no, edit.Mapping, edit.Op == graph.AddMapping)
	default:
		key := graph.Key(edit.Synonym.Text)
		v.synonymEdits[no], v.addedTerms[key] = append(v.synonymEdits[no], edit), append(v.addedTerms[key], class)
	}
	return true
}

func (v *Vocabulary) relate(no graph.ConceptNo, edit graph.Edit) bool {
	otherClass, found := v.resolve(edit.Other)
	if !found {
		return false
	}
	switch other := v.conceptOfClass(otherClass); {
	case other == no:
	case edit.Op == graph.Merge:
		v.regroup(no, slices.Concat(v.classesOf(no), v.classesOf(other)))
		v.regroup(other, nil)
	default:
		v.setEdge(no, other, edit.Op == graph.AddParent)
	}
	return true
}

func (v *Vocabulary) newConcept() graph.ConceptNo {
	v.extraConcepts++
	return graph.ConceptNo(v.Len() - 1)
}

// split moves classes out of their concept. Classes with one code stay together.
func (v *Vocabulary) split(ref graph.Ref) bool {
	var leaving []string
	var from graph.ConceptNo
	for class := range v.meant(ref) {
		from, leaving = v.conceptOfClass(class), append(leaving, v.qualifiedCode(class))
	}
	if len(leaving) == 0 {
		return false
	}
	var stay, leave []classNo
	for _, class := range v.classesOf(from) {
		if slices.Contains(leaving, v.qualifiedCode(class)) {
			leave = append(leave, class)
		} else {
			stay = append(stay, class)
		}
	}
	if len(stay) > 0 {
		v.regroup(from, stay)
		v.regroup(v.newConcept(), leave)
	}
	return true
}

// keepApart honours a rejected merge, whose two sides a later load or release may have the evidence to join.
func (v *Vocabulary) keepApart(merge *graph.Candidate) {
	one, foundOne := v.findClass(merge.Code, ownClaim)
	other, foundOther := v.findClass(merge.TermCode, ownClaim)
	if foundOne && foundOther && v.conceptOf[one] == v.conceptOf[other] && v.conceptOfClass(one) == v.conceptOfClass(other) &&
		v.StillNames(merge.Code, merge.PairedWith) && v.StillNames(merge.TermCode, merge.Term) {
		v.split(graph.Ref{Codes: []string{merge.TermCode}})
	}
}

func (v *Vocabulary) regroup(no graph.ConceptNo, classes []classNo) {
	v.regrouped[no], v.touched[no] = classes, true
	for _, class := range classes {
		v.movedTo[class] = no
		for _, child := range v.children.At(uint32(class)) {
			v.touched[v.conceptOfClass(child.class)] = true
		}
	}
}

func (v *Vocabulary) setEdge(child, parent graph.ConceptNo, present bool) {
	if i := slices.Index(v.addedParents[child], parent); i >= 0 {
		v.addedParents[child] = slices.Delete(v.addedParents[child], i, i+1)
		v.addedChildren[parent] = slices.DeleteFunc(v.addedChildren[parent], func(no graph.ConceptNo) bool { return no == child })
	}
	v.removedEdges[[2]graph.ConceptNo{child, parent}] = !present
	if present {
		v.addedParents[child] = append(v.addedParents[child], parent)
		v.addedChildren[parent] = append(v.addedChildren[parent], child)
	}
}

// Parts returns a concept's codes, in one list for each concept of the sources, or coined one, that they come from.
func (v *Vocabulary) Parts(no graph.ConceptNo) (parts [][]string) {
	places := map[int]int{}
	for _, class := range v.classesOf(no) {
		origin := -1 - int(class)
		if int(class) < len(v.conceptOf) {
			origin = int(v.conceptOf[class])
		}
		if _, met := places[origin]; !met {
			places[origin], parts = len(parts), append(parts, nil)
		}
		parts[places[origin]] = appendNew(parts[places[origin]], []string{v.qualifiedCode(class)})
	}
	return parts
}

func (v *Vocabulary) classesOf(no graph.ConceptNo) []classNo {
	if classes, changed := v.regrouped[no]; changed {
		return classes
	}
	return v.members.At(uint32(no))
}

func (v *Vocabulary) conceptOfClass(class classNo) graph.ConceptNo {
	if no, moved := v.movedTo[class]; moved {
		return no
	}
	return v.conceptOf[class]
}

func (v *Vocabulary) sourceOfClass(class classNo) *graph.Source {
	if int(class) >= len(v.sourceOf) {
		return &curatorsSource
	}
	return &v.sources[v.sourceOf[class]]
}
