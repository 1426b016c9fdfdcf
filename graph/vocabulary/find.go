package vocabulary

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
)

// Find returns the concept with an id, a CUI, or any source's code, be it
// current, alternative or retired. A code that several tables use is told
// apart as source:code. A code that is not loaded finds the concept that cites it, if that is clear.
// That of a concept that curators retired finds its replacement.
func (v *Vocabulary) Find(id string) (graph.ConceptNo, bool) {
	class, found := v.findClass(id, anyClaim)
	if !found {
		return v.soleCiter(id)
	}
	return v.heir(v.conceptOfClass(class))
}

// reading is a code that an id may mean, and the source that it must then be of, if any.
type reading struct{ code, source string }

// readings lists them best first: as it stands, in the graph's own spelling, as
// source:code, and then as "HP_1" for HP:1, or with the prefix that its form implies.
func readings(id string) []reading {
	id = strings.TrimSpace(id)
	all := []reading{{code: id}}
	add := func(r reading) {
		if !slices.Contains(all, r) {
			all = append(all, r)
		}
	}
	add(reading{code: notation.Code(id)})
	prefix, code, qualified := strings.Cut(id, ":")
	switch cut := strings.LastIndexByte(id, '_'); {
	case qualified && strings.HasPrefix(strings.ToUpper(prefix), "UMLS") && graph.IsCUI(strings.ToUpper(code)):
		add(reading{code: code})
	case qualified:
		add(reading{code, prefix})
	case cut > 0:
		add(reading{code: notation.Code(id[:cut] + ":" + id[cut+1:])})
		add(reading{code: strings.Replace(id, "_", ":", 1)})
	default:
		for _, code := range notation.Prefixed(id) {
			add(reading{code: code})
		}
	}
	return all
}

// claims says which classes answer to a code.
type claims bool

const (
	// ownClaim is a class's own code, an alias, or an exact mapping.
	ownClaim claims = false
	// anyClaim is also a CUI that it only cites, which may well mean something else.
	anyClaim claims = true
)

func (v *Vocabulary) findClass(id string, accept claims) (classNo, bool) {
	for _, r := range readings(id) {
		if class, found := v.bestClass(r.code, r.source, accept); found {
			return class, true
		}
	}
	class, found := v.coinedByCode.Lookup(graph.Key(strings.TrimSpace(id)))
	return class, found
}

// bestClass returns the class with the best claim to a code, within one
// source where that is not empty.
func (v *Vocabulary) bestClass(code, source string, accept claims) (best classNo, found bool) {
	bestClaim := 0
	for class := range v.byCode.find(strings.ToLower(code)) {
		if source != "" && v.sourceOfClass(class).Name != source {
			continue
		}
		if claim := v.claim(class, code, accept); claim > bestClaim {
			best, bestClaim = class, claim
		}
	}
	return best, bestClaim > 0
}

// claim is how strongly a class answers to a code, or zero. Among classes that
// only cite a CUI, the one that cites the fewest others has the best claim.
func (v *Vocabulary) claim(class classNo, code string, accept claims) int {
	const citing = 1000
	u := v.packed.open(class)
	e := u.head()
	same := func(s string) bool { return strings.EqualFold(s, code) }
	switch {
	case e.Code == code:
		return citing + 4
	case accept == anyClaim && same(v.cuiOfClass(class)):
		return citing + 3
	case same(e.Code):
		return citing + 2
	case slices.ContainsFunc(e.Aliases, same) || slices.ContainsFunc(e.mapped, same):
		return citing + 1
	case accept == anyClaim && slices.ContainsFunc(e.CUIs, same):
		return max(1, citing-len(e.CUIs))
	default:
		return 0
	}
}

// Named returns the concepts that have text as a synonym in any case, scope
// and language: first those that it is a source's label for, then those for
// which it is exact, then the rest.
func (v *Vocabulary) Named(text string) []graph.ConceptNo {
	key := graph.Key(strings.TrimSpace(text))
	var ranked [3][]graph.ConceptNo
	for _, no := range v.mayHave(key) {
		rank := len(ranked)
		for _, a := range v.Assertions(no) {
			switch {
			case graph.Key(a.Text) != key:
			case a.Scope != graph.Exact:
				rank = min(rank, 2)
			case a.Preferred:
				rank = 0
			default:
				rank = min(rank, 1)
			}
		}
		if rank < len(ranked) {
			ranked[rank] = append(ranked[rank], no)
		}
	}
	return slices.Concat(ranked[:]...)
}

// Bearer returns the concept that a name means, if that is clear: the one that
// curators coined it for, or the only one that has it exactly.
func (v *Vocabulary) Bearer(name, lang string) (graph.ConceptNo, bool) {
	if class, found := v.coinedAs(name); found {
		return v.conceptOfClass(class), true
	}
	bearers := v.Bearers(name, lang)
	if len(bearers) != 1 {
		return 0, false
	}
	return bearers[0], true
}

// Bearers returns the concepts that have a name as an exact synonym, in any letter case.
func (v *Vocabulary) Bearers(name, lang string) []graph.ConceptNo {
	key := graph.Key(name)
	return slices.DeleteFunc(v.mayHave(key), func(no graph.ConceptNo) bool { return !namesExactly(v.Assertions(no), key, lang) })
}

func namesExactly(assertions []graph.Assertion, key, lang string) bool {
	return slices.ContainsFunc(assertions, func(a graph.Assertion) bool {
		return a.Scope == graph.Exact && a.Lang == lang && graph.Key(a.Text) == key
	})
}

// Uses returns every assertion of a term, spelt exactly so.
func (v *Vocabulary) Uses(text, lang string) []graph.Assertion {
	var uses []graph.Assertion
	for _, no := range v.mayHave(graph.Key(text)) {
		for _, a := range v.Assertions(no) {
			if a.Text == text && a.Lang == lang {
				uses = append(uses, a)
			}
		}
	}
	return uses
}

// mayHave returns, in order, the concepts that may have a term with the key.
func (v *Vocabulary) mayHave(key string) []graph.ConceptNo {
	var concepts []graph.ConceptNo
	for class := range v.byTerm.find(key) {
		concepts = append(concepts, v.conceptOfClass(class))
	}
	for _, class := range v.addedTerms.Get(key) {
		concepts = append(concepts, v.conceptOfClass(class))
	}
	slices.Sort(concepts)
	return slices.Compact(concepts)
}

// Ref returns what finds a concept again after any load.
func (v *Vocabulary) Ref(no graph.ConceptNo) graph.Ref {
	var ref graph.Ref
	for _, class := range v.classesOf(no) {
		if own := v.coinedClass(class); own != nil {
			if ref.Name == "" {
				ref.Name, ref.Lang, ref.Lay, ref.ID, ref.Distinct = own.ref.Name, own.ref.Lang, own.ref.Lay, own.ref.ID, own.ref.Distinct
			}
		} else if code := v.qualifiedCode(class); !slices.Contains(ref.Codes, code) {
			ref.Codes = append(ref.Codes, code)
		}
	}
	return ref
}

// RefsTo returns references to a concept: one that starts from each class which has, or was given,
// a term that matches. An edit that is made through all of them holds after any split.
func (v *Vocabulary) RefsTo(no graph.ConceptNo, matches func(graph.Assertion) bool) (refs []graph.Ref) {
	var classes []classNo
	for _, class := range v.classesOf(no) {
		if _, assertions := v.unpack(class, nil); slices.ContainsFunc(assertions, matches) {
			classes = append(classes, class)
		}
	}
	for _, edit := range v.synonymEdits.Get(no) {
		if edit.Op.AddsTerm() && matches(graph.Assertion{Synonym: edit.Synonym}) {
			class, _ := v.classOf(edit.Concept)
			classes = appendNew(classes, []classNo{class})
		}
	}
	for _, class := range classes {
		ref := v.Ref(no)
		if own := v.coinedClass(class); own != nil {
			ref = own.ref
		} else {
			ref.Codes = appendNew([]string{v.qualifiedCode(class)}, ref.Codes)
		}
		refs = append(refs, ref)
	}
	return refs
}

// Follow returns the concept that a reference means, or its replacement, if that exists.
func (v *Vocabulary) Follow(ref graph.Ref) (graph.ConceptNo, bool) {
	if ref.Distinct && ref.ID == "" { // it is yet to be coined
		return 0, false
	}
	if class, found := v.classOf(ref); found {
		return v.heir(v.conceptOfClass(class))
	}
	if ref.ID != "" {
		return 0, false
	}
	return v.Bearer(ref.Name, ref.Lang)
}

// qualifiedCode is a code that finds the class whatever else is loaded.
func (v *Vocabulary) qualifiedCode(class classNo) string {
	code := v.code(class)
	if isGlobal(code) {
		return code
	}
	return graph.GlobalID(v.sourceOfClass(class).Name, code)
}
