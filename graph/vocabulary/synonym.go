package vocabulary

// Type-ahead reads a little of many concepts, and so builds none.

import (
	"cmp"

	"healthlex/graph"
)

// Name returns a concept's Name.
func (v *Vocabulary) Name(no graph.ConceptNo) string {
	synonyms, codes := make([]graph.Assertion, 0, 24), make([]graph.Code, 0, 4) // on the stack
	for _, class := range v.classesOf(no) {
		var e entry
		e, synonyms = v.unpack(class, synonyms)
		codes = append(codes, graph.Code{ID: e.Code, Source: v.sourceOfClass(class).Name, Label: e.Label})
	}
	if len(codes) == 0 {
		return ""
	}
	return cmp.Or(bestName(&graph.Concept{Synonyms: v.edited(no, synonyms), Codes: codes}, "").Text, codes[0].Label)
}

// Synonym returns the one at a place among a concept's Assertions, and as a rule reads none of the others whole.
func (v *Vocabulary) Synonym(no graph.ConceptNo, place int) graph.Synonym {
	if len(v.synonymEdits.Get(no)) == 0 {
		left := place
		for _, class := range v.classesOf(no) {
			if v.coinedClass(class) != nil {
				break
			}
			u := v.packed.open(class)
			label := u.skipHead()
			if n := u.number(); left >= n {
				left -= n
				continue
			}
			for range left {
				u.synonym(label)
			}
			return u.synonym(label)
		}
	}
	return v.Assertions(no)[place].Synonym
}

// skipHead steps over what head reads, and returns the label.
func (u *unpacker) skipHead() (label string) {
	const lists = 4
	u.string()
	label = u.string()
	for range lists {
		for range u.number() {
			u.string()
		}
	}
	u.string()
	u.string()
	return label
}
