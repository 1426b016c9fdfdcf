package vocabulary

import (
	"maps"
	"slices"

	"healthlex/graph"
)

// overlay is what curators' edits change in a base. Its size follows theirs.
type overlay struct {
	// coined are the names of the curators' own classes, numbered after the base's.
	coined        []graph.Synonym
	coinedByCode  map[string]classNo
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
// follows its class to the concept that it ends up in.
func (v *Vocabulary) Curate(decisions []graph.Decision) *Vocabulary {
	c := &Vocabulary{base: v.base, usage: v.usage, overlay: overlay{
		coinedByCode:  map[string]classNo{},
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
				if regrouping == (edit.Op == graph.Merge || edit.Op == graph.Split) && !c.apply(edit) {
					c.lost = append(c.lost, d.Seq)
				}
			}
		}
	}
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
func (v *Vocabulary) apply(edit graph.Edit) bool {
	if edit.Op == graph.Split {
		return v.split(edit.Concept)
	}
	class, found := v.resolve(edit.Concept)
	if !found {
		return false
	}
	no := v.conceptOfClass(class)
	v.touched[no] = true
	if edit.Op == graph.AddSynonym || edit.Op == graph.RemoveSynonym || edit.Op == graph.SetLayName {
		key := graph.Key(edit.Synonym.Text)
		v.synonymEdits[no], v.addedTerms[key] = append(v.synonymEdits[no], edit), append(v.addedTerms[key], class)
		return true
	}
	otherClass, found := v.resolve(edit.Other)
	if !found {
		return false
	}
	switch other := v.conceptOfClass(otherClass); {
	case other == no:
	case edit.Op == graph.Merge:
		v.regroup(no, slices.Concat(v.classesOf(no), v.classesOf(other)))
		v.regroup(other, nil)
	case edit.Op == graph.AddParent, edit.Op == graph.RemoveParent:
		v.setEdge(no, other, edit.Op == graph.AddParent)
	}
	return true
}

// resolve finds the class that a reference means, and coins one for a new name.
func (v *Vocabulary) resolve(ref graph.Ref) (classNo, bool) {
	for class := range v.meant(ref) {
		return class, true
	}
	if ref.Name == "" {
		return 0, false
	}
	key := graph.Key(ref.Name)
	if class, found := v.coinedByCode[coinedCode(key)]; found {
		return class, true
	}
	class, found := v.soleBearer(key, ref.Lang)
	if !found {
		class = classNo(len(v.conceptOf) + len(v.coined))
		name := graph.Synonym{Text: ref.Name, Lang: ref.Lang, Register: graph.Professional, Preferred: true}
		if ref.Lay {
			name.Register = graph.Consumer
		}
		v.coined = append(v.coined, name)
		v.addedTerms[key] = append(v.addedTerms[key], class)
		v.regroup(v.newConcept(), []classNo{class})
	}
	v.coinedByCode[coinedCode(key)] = class
	return class, true
}

// soleBearer finds the one concept to which a source gives an exact name. It
// lets a concept that curators coined become a source's once that has it.
func (v *Vocabulary) soleBearer(key, lang string) (bearer classNo, found bool) {
	for class := range v.byTerm.find(key) {
		if _, assertions := v.unpack(class, nil); !namesExactly(assertions, key, lang) {
			continue
		}
		if !found {
			bearer, found = class, true
		} else if v.conceptOf[bearer] != v.conceptOf[class] {
			return 0, false
		}
	}
	return bearer, found
}

func coinedCode(name string) string { return graph.GlobalID(graph.Curators, graph.Key(name)) }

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
	v.addedParents[child] = slices.DeleteFunc(v.addedParents[child], func(no graph.ConceptNo) bool { return no == parent })
	v.addedChildren[parent] = slices.DeleteFunc(v.addedChildren[parent], func(no graph.ConceptNo) bool { return no == child })
	v.removedEdges[[2]graph.ConceptNo{child, parent}] = !present
	if present {
		v.addedParents[child] = append(v.addedParents[child], parent)
		v.addedChildren[parent] = append(v.addedChildren[parent], child)
	}
}

// edited applies a concept's synonym edits, in order, to its sources' assertions.
func (v *Vocabulary) edited(no graph.ConceptNo, assertions []graph.Assertion) []graph.Assertion {
	for _, edit := range v.synonymEdits[no] {
		key, code := graph.Key(edit.Synonym.Text), v.code(v.classesOf(no)[0])
		assertions = slices.DeleteFunc(assertions, func(a graph.Assertion) bool {
			replaced := a.Source == graph.Curators && a.Register == edit.Synonym.Register
			return a.Lang == edit.Synonym.Lang && graph.Key(a.Text) == key && (edit.Op == graph.RemoveSynonym || replaced)
		})
		if edit.Op == graph.RemoveSynonym {
			continue
		}
		for i, a := range assertions {
			if edit.Op == graph.SetLayName && a.Source == graph.Curators && a.Register == graph.Consumer && a.Lang == edit.Synonym.Lang {
				assertions[i].Preferred = false
			}
		}
		assertions = append(assertions, graph.Assertion{Synonym: edit.Synonym, Source: graph.Curators, Code: code})
	}
	return assertions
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

func (v *Vocabulary) coinedName(class classNo) (graph.Synonym, bool) {
	if i := int(class) - len(v.conceptOf); i >= 0 {
		return v.coined[i], true
	}
	return graph.Synonym{}, false
}
