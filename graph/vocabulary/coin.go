package vocabulary

// A reference with a name and no code coins a class of the curators' own, unless
// a source has the concept by then. Its id finds whichever it is.

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

type coinedClass struct {
	ref  graph.Ref
	code string
}

func coinedCode(name string) string { return graph.GlobalID(graph.Curators, graph.Key(name)) }

// refKey is the same for all references to one coined class.
func refKey(ref graph.Ref) string { return cmp.Or(graph.Key(ref.ID), coinedCode(ref.Name)) }

// coinedClass is nil for a source's class.
func (v *Vocabulary) coinedClass(class classNo) *coinedClass {
	if int(class) >= len(v.conceptOf) {
		return v.coined.Get(class)
	}
	return nil
}

// classOf finds the class that a reference means, among those that exist.
func (v *Vocabulary) classOf(ref graph.Ref) (classNo, bool) {
	for class := range v.meant(ref) {
		return class, true
	}
	class, found := v.coinedByRef.Lookup(refKey(ref))
	return class, found
}

// resolve finds the class that a reference means, and coins one for a new name.
func (v *Vocabulary) resolve(ref graph.Ref) (classNo, bool) {
	class, found := v.classOf(ref)
	if found || ref.Name == "" {
		return class, found
	}
	code := cmp.Or(ref.ID, coinedCode(ref.Name))
	if class, found = v.bestClass(ref.ID, "", ownClaim); found && !v.mayBe(class, ref.Name) {
		found, code = false, coinedCode(ref.ID) // a source has come to use the id for something else
	}
	if !found && !ref.Distinct {
		class, found = v.soleBearer(graph.Key(ref.Name), ref.Lang)
	}
	switch {
	case !found:
		class = v.coin(ref, code)
	case ref.ID != "" && v.code(class) != code:
		persistent.Append(&v.formerIDs, class, code)
		v.touch(v.conceptOfClass(class))
	}
	v.coinedByRef.Set(refKey(ref), class)
	v.coinedByCode.Set(graph.Key(code), class)
	if earlier, taken := v.coinedByCode.Lookup(coinedCode(ref.Name)); !ref.Distinct && (!taken || v.givesWay(earlier)) {
		v.coinedByCode.Set(coinedCode(ref.Name), class)
	}
	return class, true
}

// givesWay reports whether a class leaves the id that is made of its name to a later one.
func (v *Vocabulary) givesWay(class classNo) bool {
	own := v.coinedClass(class)
	return v.retired.Get(v.conceptOfClass(class)) != nil && (own == nil || own.ref.ID != "")
}

func (v *Vocabulary) coin(ref graph.Ref, code string) classNo {
	class := classNo(len(v.conceptOf) + v.coined.Len())
	ref.Codes, ref.Meanings = nil, nil
	v.coined.Set(class, &coinedClass{ref, code})
	persistent.Append(&v.addedTerms, graph.Key(ref.Name), class)
	v.regroup(v.newConcept(), []classNo{class})
	return class
}

// mayBe reports whether a source's class that has a coined concept's id is that concept, as in an export that was loaded.
func (v *Vocabulary) mayBe(class classNo, name string) bool {
	label, names := v.namesOf(class)
	return slices.Contains(names, graph.Key(name)) || resembles(label, graph.Key(name))
}

// soleBearer finds the one concept to which a source gives an exact name. It
// lets a concept that curators coined become a source's once that has it.
func (v *Vocabulary) soleBearer(key, lang string) (bearer classNo, found bool) {
	for class := range v.byTerm.find(key) {
		if _, assertions := v.unpack(class, nil); !namesExactly(assertions, key, lang) || v.retired.Get(v.conceptOfClass(class)) != nil {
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

// coinedAs finds the class that was coined under a name which its concept still has.
func (v *Vocabulary) coinedAs(name string) (classNo, bool) {
	class, found := v.coinedByCode.Lookup(coinedCode(name))
	return class, found && slices.ContainsFunc(v.Assertions(v.conceptOfClass(class)), func(a graph.Assertion) bool {
		return graph.Key(a.Text) == graph.Key(name)
	})
}

// ByName returns a reference to the concept that a name means or, where there is none, to a new one.
func (v *Vocabulary) ByName(name, lang string) graph.Ref {
	wasCoined := v.coinedByRef.Has(coinedCode(name))
	_, stillIs := v.coinedAs(name)
	return graph.Ref{Name: name, Lang: lang, Distinct: wasCoined && !stillIs}
}

// Identify completes a reference by name alone, and reports whether it would coin a concept, and so lacks an id.
func (v *Vocabulary) Identify(ref graph.Ref) (_ graph.Ref, isNew bool) {
	if len(ref.Codes) > 0 || ref.Name == "" || ref.ID != "" || ref.Distinct {
		return ref, ref.Distinct && ref.ID == ""
	}
	if v.coinedByRef.Has(refKey(ref)) {
		return ref, false
	}
	if class, found := v.coinedAs(ref.Name); found && v.coinedClass(class) != nil {
		ref.ID = v.coinedClass(class).ref.ID
		return ref, false
	}
	_, ref.Distinct = v.soleBearer(graph.Key(ref.Name), ref.Lang) // curators have taken the name from that one
	return ref, true
}

// Taken reports whether any class answers to an id.
func (v *Vocabulary) Taken(id string) bool {
	_, found := v.findClass(id, anyClaim)
	return found
}
