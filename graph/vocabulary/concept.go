package vocabulary

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"healthlex/graph"
)

// Len is one more than the highest concept number.
func (v *Vocabulary) Len() int { return v.members.Len() + v.extraConcepts }

// Has reports whether a number is in use. A merge or a retirement leaves one unused.
func (v *Vocabulary) Has(no graph.ConceptNo) bool { return len(v.classesOf(no)) > 0 }

// Count is the number of concepts.
func (v *Vocabulary) Count() int {
	n := v.Len()
	for _, classes := range v.regrouped.All() {
		if len(classes) == 0 {
			n--
		}
	}
	return n
}

// Concepts yields every concept in order of number.
func (v *Vocabulary) Concepts() iter.Seq[*graph.Concept] {
	return func(yield func(*graph.Concept) bool) {
		for no := range graph.ConceptNo(v.Len()) {
			if v.Has(no) && !yield(v.Concept(no)) {
				return
			}
		}
	}
}

// Concept builds the concept with a number, anew on each call. An unused
// number gives one with nothing but the number.
func (v *Vocabulary) Concept(no graph.ConceptNo) *graph.Concept {
	c := &graph.Concept{No: no}
	classes := v.classesOf(no)
	if len(classes) == 0 {
		return c
	}
	if c.CUI = v.cui(classes); c.CUI != "" {
		c.ID, c.CUIs = c.CUI, []string{c.CUI}
	} else {
		c.ID = v.firstCode(classes)
	}
	for _, class := range classes {
		var e entry
		e, c.Synonyms = v.unpack(class, c.Synonyms)
		c.Codes = append(c.Codes, v.codeOf(class, e))
		c.CUIs = appendNew(c.CUIs, e.cuis())
		c.SemanticTypes = appendNew(c.SemanticTypes, e.SemanticTypes)
		c.Definition = cmp.Or(c.Definition, e.Definition)
		c.Branches = appendNew(c.Branches, e.details.branches())
		for _, d := range e.details.definitions() {
			if c.LayDefinition == "" && d.Register == graph.Consumer && d.Lang == graph.English {
				c.LayDefinition = d.Text
			}
		}
	}
	c.Synonyms = v.edited(no, c.Synonyms)
	name := bestName(c, "")
	c.Name, c.LayName = cmp.Or(name.Text, c.Codes[0].Label), v.layName(c, name, no)
	for _, d := range v.definitions.Get(no) {
		if d.Register == graph.Professional && (d.Lang == name.Lang || c.Definition == "") {
			c.Definition = d.Text
		} else if d.Register == graph.Consumer && d.Lang == graph.English {
			c.LayDefinition = d.Text
		}
	}
	if len(classes) == 1 && c.Codes[0].Source == graph.Curators {
		c.Codes[0].Label = c.Name
	}
	c.Parents, c.Groups = v.Parents(no), v.Groups(no)
	return c
}

func (v *Vocabulary) codeOf(class classNo, e entry) graph.Code {
	if former := v.formerIDs.Get(class); former != nil {
		e.Aliases = appendNew(slices.Clip(e.Aliases), former)
	}
	return graph.Code{ID: e.Code, Source: v.sourceOfClass(class).Name, Label: e.Label, CUIs: e.CUIs, Aliases: e.Aliases}
}

// ID returns a concept's id without building the concept.
func (v *Vocabulary) ID(no graph.ConceptNo) string {
	classes := v.classesOf(no)
	if cui := v.cui(classes); cui != "" || len(classes) == 0 {
		return cui
	}
	return v.firstCode(classes)
}

// Assertions returns a concept's synonyms without building the concept.
func (v *Vocabulary) Assertions(no graph.ConceptNo) []graph.Assertion {
	return v.edited(no, v.unedited(no))
}

func (v *Vocabulary) unedited(no graph.ConceptNo) []graph.Assertion {
	var assertions []graph.Assertion
	for _, class := range v.classesOf(no) {
		_, assertions = v.unpack(class, assertions)
	}
	return assertions
}

// SemanticTypes returns a concept's type ids without building the concept.
func (v *Vocabulary) SemanticTypes(no graph.ConceptNo) []string {
	var types []string
	for _, class := range v.classesOf(no) {
		if v.coinedClass(class) == nil {
			u := v.packed.open(class)
			u.string() // code
			u.string() // label
			types = appendNew(types, u.strings())
		}
	}
	return types
}

// Branches returns a concept's tree numbers without building the concept.
func (v *Vocabulary) Branches(no graph.ConceptNo) []string {
	var branches []string
	for _, class := range v.classesOf(no) {
		branches = appendNew(branches, v.head(class).details.branches())
	}
	return branches
}

// head returns a class without its synonyms.
func (v *Vocabulary) head(class classNo) entry {
	if own := v.coinedClass(class); own != nil {
		return entry{Class: graph.Class{Code: own.code, Label: own.ref.Name}}
	}
	u := v.packed.open(class)
	return u.head()
}

// HasCHV reports whether any concept is InCHV.
func (v *Vocabulary) HasCHV() bool { return v.hasCHV }

// InCHV reports whether the Consumer Health Vocabulary names a concept, in its
// own file or through UMLS.
func (v *Vocabulary) InCHV(no graph.ConceptNo) bool {
	return slices.ContainsFunc(v.classesOf(no), func(class classNo) bool {
		_, assertions := v.unpack(class, nil)
		format := v.sourceOfClass(class).Format
		return slices.ContainsFunc(assertions, func(a graph.Assertion) bool { return FromCHV(format, a.Synonym) })
	})
}

// unpack returns a class without its synonyms, and appends those to assertions.
func (v *Vocabulary) unpack(class classNo, assertions []graph.Assertion) (entry, []graph.Assertion) {
	if own := v.coinedClass(class); own != nil {
		e := v.head(class)
		return e, append(assertions, graph.Assertion{Synonym: own.ref.Synonym(), Source: graph.Curators, Code: e.Code})
	}
	u := v.packed.open(class)
	e, source, n := u.head(), v.sourceOfClass(class).Name, u.number()
	assertions = slices.Grow(assertions, n)
	for range n {
		assertions = append(assertions, graph.Assertion{Synonym: u.synonym(e.Label), Source: source, Code: e.Code})
	}
	return e, assertions
}

func (v *Vocabulary) code(class classNo) string {
	if own := v.coinedClass(class); own != nil {
		return own.code
	}
	u := v.packed.open(class)
	return u.string()
}

// firstCode is the id of a concept with no CUI. A table's own code stands
// bare as long as it finds this class and no other.
func (v *Vocabulary) firstCode(classes []classNo) string {
	code := v.code(classes[0])
	if !isGlobal(code) {
		if class, _ := v.bestClass(code, "", anyClaim); class != classes[0] {
			return v.qualifiedCode(classes[0])
		}
	}
	return code
}

func (v *Vocabulary) cui(classes []classNo) string {
	for _, class := range classes {
		if cui := v.cuiOfClass(class); cui != "" {
			return cui
		}
	}
	return ""
}

func (v *Vocabulary) cuiOfClass(class classNo) string {
	if int(class) >= len(v.ownCUI) || v.ownCUI[class] == 0 {
		return ""
	}
	const leadingOne = 10_000_000 // keeps the zeros; the letter takes its place
	var buffer [8]byte
	digits := strconv.AppendInt(buffer[:0], int64(leadingOne+v.ownCUI[class]-1), 10)
	digits[0] = 'C'
	return string(digits)
}

func appendNew[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
