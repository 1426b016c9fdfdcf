package vocabulary

import (
	"slices"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

// overlay is what curators' edits change in a base. Its size follows theirs, and a copy is changed apart from its original.
type overlay struct {
	// coined are the curators' own classes, numbered after the base's.
	coined persistent.Map[classNo, *coinedClass]
	// coinedByRef and coinedByCode may also lead to a source's class that has taken the place of one.
	coinedByRef, coinedByCode persistent.Map[string, classNo]
	// formerIDs find a class since it took the place of a coined or retired one.
	formerIDs     persistent.Map[classNo, []string]
	retired       persistent.Map[graph.ConceptNo, *Retirement]
	retirements   []*Retirement
	definitions   persistent.Map[graph.ConceptNo, []graph.Definition]
	mappings      persistent.Map[graph.ConceptNo, []graph.Xref]
	addedCiters   persistent.Map[string, []graph.ConceptNo] // by code, in lower case
	extraConcepts int
	movedTo       persistent.Map[classNo, graph.ConceptNo]
	regrouped     persistent.Map[graph.ConceptNo, []classNo]
	synonymEdits  persistent.Map[graph.ConceptNo, []*graph.Edit]
	addedTerms    persistent.Map[string, []classNo] // by graph.Key
	addedParents  persistent.Map[graph.ConceptNo, []graph.ConceptNo]
	addedChildren persistent.Map[graph.ConceptNo, []graph.ConceptNo]
	removedEdges  persistent.Map[[2]graph.ConceptNo, bool] // child, parent
	// touched counts the edits that reach each concept. Lately lists those that the last Curate or Amend reached.
	touched persistent.Map[graph.ConceptNo, int]
	lately  []graph.ConceptNo
	lost    []int
}

var curatorsSource = graph.Source{Name: graph.Curators}

// Curate returns what the sources give with the decisions' edits in place of
// any earlier ones. Merges and splits apply first, so that every other edit
// follows its class to the concept that it ends up in. Retired concepts go last.
func (v *Vocabulary) Curate(decisions []graph.Decision) *Vocabulary {
	c := &Vocabulary{base: v.base, usage: v.usage}
	for _, regrouping := range []bool{true, false} {
		for _, d := range decisions {
			if regrouping && c.keepsApart(&d) {
				c.split(graph.Ref{Codes: []string{d.Review.Candidate.TermCode}})
			}
			for i, edit := range d.Edits {
				if regrouping == regroups(edit) && !c.apply(&d.Edits[i], d.Seq) {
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

func regroups(edit graph.Edit) bool { return edit.Op == graph.Merge || edit.Op == graph.Split }

// Touched returns, in order, the concepts that may differ from the sources'
// own: in themselves, or in the concepts that their edges lead to.
func (v *Vocabulary) Touched() []graph.ConceptNo { return slices.Sorted(v.touched.Keys()) }

// IsTouched reports whether a concept is among Touched.
func (v *Vocabulary) IsTouched(no graph.ConceptNo) bool { return v.touched.Has(no) }

// AnyTouched reports whether any is.
func (v *Vocabulary) AnyTouched() bool { return v.touched.Len() > 0 }

func (v *Vocabulary) touch(no graph.ConceptNo) {
	v.touched.Set(no, v.touched.Get(no)+1)
	v.lately = append(v.lately, no)
}

// Lost returns the Seq of each decision with an edit whose meaning no loaded class has.
func (v *Vocabulary) Lost() []int { return v.lost }

// apply reports whether the edit found its concepts.
func (v *Vocabulary) apply(edit *graph.Edit, seq int) bool {
	if edit.Op == graph.Split {
		return v.split(edit.Concept)
	}
	class, found := v.resolve(edit.Concept)
	if !found {
		return false
	}
	no := v.conceptOfClass(class)
	v.touch(no)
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
		persistent.Append(&v.synonymEdits, no, edit)
		persistent.Append(&v.addedTerms, graph.Key(edit.Synonym.Text), class)
	}
	return true
}

func (v *Vocabulary) relate(no graph.ConceptNo, edit *graph.Edit) bool {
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

// keepsApart reports whether a decision rejects a merge whose two sides a later load or release has had the evidence to join.
func (v *Vocabulary) keepsApart(d *graph.Decision) bool {
	one, other, joined := v.rejectedJoin(d)
	return joined && v.conceptOfClass(one) == v.conceptOfClass(other) &&
		v.StillNames(d.Review.Candidate.Code, d.Review.Candidate.PairedWith) && v.StillNames(d.Review.Candidate.TermCode, d.Review.Candidate.Term)
}

// rejectedJoin returns the two sides of a rejected merge, if the sources have them in one concept.
func (v *Vocabulary) rejectedJoin(d *graph.Decision) (one, other classNo, joined bool) {
	if r := d.Review; r == nil || r.Status != graph.Rejected || r.Candidate.Kind != graph.KindMerge {
		return 0, 0, false
	}
	one, foundOne := v.findClass(d.Review.Candidate.Code, ownClaim)
	other, foundOther := v.findClass(d.Review.Candidate.TermCode, ownClaim)
	return one, other, foundOne && foundOther && int(max(one, other)) < len(v.conceptOf) && v.conceptOf[one] == v.conceptOf[other]
}

func (v *Vocabulary) regroup(no graph.ConceptNo, classes []classNo) {
	v.regrouped.Set(no, classes)
	v.touch(no)
	for _, class := range classes {
		v.movedTo.Set(class, no)
		for _, child := range v.children.At(uint32(class)) {
			v.touch(v.conceptOfClass(child.class))
		}
	}
}

func (v *Vocabulary) setEdge(child, parent graph.ConceptNo, present bool) {
	if slices.Contains(v.addedParents.Get(child), parent) {
		v.addedParents.Set(child, without(v.addedParents.Get(child), parent))
		v.addedChildren.Set(parent, without(v.addedChildren.Get(parent), child))
	}
	v.removedEdges.Set([2]graph.ConceptNo{child, parent}, !present)
	if present {
		persistent.Append(&v.addedParents, child, parent)
		persistent.Append(&v.addedChildren, parent, child)
	}
}

// without returns a copy of a list that lacks the last place of an item, which it has.
func without[T comparable](list []T, item T) []T {
	i := len(list) - 1
	for list[i] != item {
		i--
	}
	return slices.Concat(list[:i], list[i+1:])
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
	if classes, changed := v.regrouped.Lookup(no); changed {
		return classes
	}
	return v.members.At(uint32(no))
}

func (v *Vocabulary) conceptOfClass(class classNo) graph.ConceptNo {
	if no, moved := v.movedTo.Lookup(class); moved {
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
