package vocabulary

// Most decisions are added to a curated vocabulary, or taken from it, in time that does not
// grow with the others. Those that Curate applies out of their turn need it to begin again.

import (
	"slices"

	"healthlex/graph"
)

// Amend returns what Curate would with some decisions taken out and later ones added, and the concepts that
// this may change in themselves or in their edges. It reports false where only Curate can tell.
func (v *Vocabulary) Amend(undone, added []*graph.Decision) (next *Vocabulary, changed []graph.ConceptNo, ok bool) {
	next = new(*v)
	next.lately, next.lost = nil, slices.Clip(v.lost)
	for _, d := range slices.Concat(undone, added) {
		if _, _, joined := v.rejectedJoin(d); joined {
			return nil, nil, false
		}
	}
	for _, d := range undone {
		for i := range d.Edits {
			if !next.withdraw(&d.Edits[i]) {
				return nil, nil, false
			}
		}
	}
	for _, d := range added {
		for i := range d.Edits {
			edit := &d.Edits[i]
			if regroups(*edit) || edit.Op == graph.Retire {
				return nil, nil, false
			}
			if !next.apply(edit, d.Seq) && !slices.Contains(next.lost, d.Seq) {
				next.lost = append(next.lost, d.Seq)
			}
			if next.bearsOnRetirements(edit, v.Len()) {
				return nil, nil, false
			}
		}
	}
	return next, next.lately, len(v.retirements) == 0 || next.formerIDs == v.formerIDs // an heir takes its ids last
}

// withdraw takes back an edit of a synonym, unless it made its concept or never found it.
func (v *Vocabulary) withdraw(edit *graph.Edit) bool {
	for class := range v.meant(edit.Concept) {
		no, key := v.conceptOfClass(class), graph.Key(edit.Synonym.Text)
		if !slices.Contains(v.synonymEdits.Get(no), edit) || v.coinedClass(class) != nil {
			return false
		}
		v.synonymEdits.Set(no, without(v.synonymEdits.Get(no), edit))
		v.addedTerms.Set(key, without(v.addedTerms.Get(key), class))
		if v.touched.Set(no, v.touched.Get(no)-1); v.touched.Get(no) == 0 {
			v.touched.Delete(no)
		}
		v.lately = append(v.lately, no)
		return true
	}
	return false
}

// bearsOnRetirements reports whether an edit could alter what becomes of retired concepts and
// their children. An edge from one that has just been coined, numbered from firstNew, cannot.
func (v *Vocabulary) bearsOnRetirements(edit *graph.Edit, firstNew int) bool {
	if len(v.retirements) == 0 {
		return false
	}
	class, found := v.classOf(edit.Concept)
	if !found {
		return false
	}
	no := v.conceptOfClass(class)
	if other, related := v.classOf(edit.Other); related {
		return int(no) < firstNew || v.retired.Has(v.conceptOfClass(other))
	}
	return v.retired.Has(no)
}

// NamesAlike reports, without building it, that a concept has the same classes, synonyms and definitions in another
// curation. It may miss one that has.
func (v *Vocabulary) NamesAlike(other *Vocabulary, no graph.ConceptNo) bool {
	sameClass := func(a, b classNo) bool {
		if a != b || !slices.Equal(v.formerIDs.Get(a), other.formerIDs.Get(b)) {
			return false
		}
		if ours, theirs := v.coinedClass(a), other.coinedClass(b); ours != nil || theirs != nil {
			return ours != nil && theirs != nil && ours.code == theirs.code && ours.ref.Synonym() == theirs.ref.Synonym()
		}
		return v.SharesSources(other) || !v.isReached(a) && !other.isReached(b)
	}
	return slices.EqualFunc(v.classesOf(no), other.classesOf(no), sameClass) &&
		slices.Equal(v.synonymEdits.Get(no), other.synonymEdits.Get(no)) && slices.Equal(v.definitions.Get(no), other.definitions.Get(no))
}
