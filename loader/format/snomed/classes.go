package snomed

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/loader/format/ontology"
)

// Licence is that of SNOMED CT, which its files do not state.
const Licence = "SNOMED CT Affiliate License"

func code(id sctid) string { return notation.SNOMEDCT + ":" + strconv.FormatUint(id, 10) }

// active yields the components whose last version is active.
func (l latest[K, V]) active() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for id, last := range l {
			if last.active && !yield(id, last.value) {
				return
			}
		}
	}
}

// term is an active description.
type term struct {
	description
	// dialect is the first reference set that prefers it, or 0.
	dialect sctid
}

// compareDialects puts US English first, and no dialect last.
func compareDialects(a, b sctid) int {
	rank := func(dialect sctid) uint64 {
		if dialect == usEnglish {
			return 0
		}
		return dialect - 1
	}
	return cmp.Compare(rank(a), rank(b))
}

// Facts returns the active concepts, and what was left out.
func (r *Release) Facts() (*graph.Facts, graph.Skips, error) {
	for _, holds := range slices.Sorted(maps.Keys(r.changed)) {
		if !r.whole[holds] {
			return nil, nil, fmt.Errorf("found the %s only in a Delta file, which holds one release's changes: load the Snapshot", holds)
		}
	}
	if !r.whole["descriptions"] {
		return nil, nil, errors.New("found SNOMED CT without its terms: load the release's folder or zip, which holds sct2_Description_Snapshot")
	}
	terms := r.terms()
	classes, byID := make([]graph.Class, len(terms)), make(map[sctid]*graph.Class, len(terms))
	for i, id := range slices.Sorted(maps.Keys(terms)) {
		classes[i], byID[id] = r.class(id, terms[id]), &classes[i]
		if _, known := r.concepts[id]; !known {
			r.skips["concepts taken as active, since no Concept file lists them"]++
		}
	}
	for _, edge := range r.parents.active() {
		if child := byID[edge.from]; child != nil && !r.isInactive(edge.to) {
			child.Parents = append(child.Parents, code(edge.to))
		}
	}
	for _, c := range r.citations.active() {
		if class := byID[c.concept]; class != nil {
			class.Xrefs = append(class.Xrefs, c.xref)
		}
	}
	successors := ontology.Successors{}
	for _, s := range r.successors.active() {
		successors.Add(code(s.from), code(s.to))
	}
	successors.Alias(classes)
	source := graph.Source{Name: "snomedct", Title: "SNOMED CT", Licence: Licence, Restricted: true}
	if r.day > 0 {
		source.Version = fmt.Sprintf("%d-%02d-%02d", r.day/10000, r.day/100%100, r.day%100)
	}
	return &graph.Facts{Source: source, Classes: classes}, r.skips, nil
}

func (r *Release) isInactive(id sctid) bool {
	concept, known := r.concepts[id]
	return known && !concept.active
}

// terms returns those of each active concept. Inactive ones are left out, not
// hidden: many were retired because they meant something else.
func (r *Release) terms() map[sctid][]term {
	dialects := map[sctid]sctid{}
	for _, p := range r.preferences.active() {
		if compareDialects(p.to, dialects[p.from]) < 0 {
			dialects[p.from] = p.to
		}
	}
	for _, concept := range r.concepts {
		if !concept.active {
			r.skips["inactive concepts"]++
		}
	}
	terms := map[sctid][]term{}
	for id, last := range r.descriptions {
		switch d := last.value; {
		case r.isInactive(d.concept):
		case !last.active:
			r.skips["inactive descriptions"]++
		case d.kind != fullNameType && d.kind != synonymType && d.kind != definitionType:
			r.skips["descriptions of other types"]++
		default:
			terms[d.concept] = append(terms[d.concept], term{d, dialects[id]})
		}
	}
	return terms
}

// class names a concept, in each language, by the synonym that its first
// dialect prefers, or else by the fully specified name without its tag.
func (r *Release) class(id sctid, terms []term) graph.Class {
	rank := func(t term) int {
		switch {
		case t.kind == synonymType && t.dialect != 0:
			return 0
		case t.kind == fullNameType:
			return 1
		}
		return 2
	}
	slices.SortFunc(terms, func(a, b term) int {
		return cmp.Or(rank(a)-rank(b), compareDialects(a.dialect, b.dialect), cmp.Compare(a.text, b.text))
	})
	class := graph.Class{Code: code(id)}
	for _, t := range terms {
		if t.kind == fullNameType {
			var tag string
			t.text, tag = cutTag(t.text)
			class.Group = cmp.Or(class.Group, groupByTag[tag])
		}
		switch {
		case !r.langs.Keeps(t.lang):
			r.skips["terms in other languages"]++
		case t.kind == definitionType && t.lang == graph.English:
			class.Definition = cmp.Or(class.Definition, t.text)
		case t.kind == definitionType:
			class.Definitions = append(class.Definitions, graph.Definition{Text: t.text, Lang: t.lang, Register: graph.Professional})
		default:
			first := !slices.ContainsFunc(class.Synonyms, func(s graph.Synonym) bool { return s.Lang == t.lang })
			class.Synonyms = append(class.Synonyms, synonyms(t, first)...)
			if first && (class.Label == "" || t.lang == graph.English) {
				class.Label = t.text
			}
		}
	}
	return class
}

// spelledOut is the editorial form of an abbreviation: "MI - myocardial infarction".
var spelledOut = regexp.MustCompile(`^([A-Z][A-Z0-9]{1,7}) - (\pL.*)$`)

// synonyms gives a term, or the abbreviation and the words that it is made of, since nobody writes both.
func synonyms(t term, first bool) []graph.Synonym {
	whole := graph.Synonym{Text: t.text, Lang: t.lang, Register: graph.Professional, Preferred: first}
	m := spelledOut.FindStringSubmatch(t.text)
	if first || m == nil || !spells(m[1], m[2]) {
		return []graph.Synonym{whole}
	}
	short, long := whole, whole
	short.Text, short.Abbreviation, long.Text = m[1], true, m[2]
	return []graph.Synonym{short, long}
}

// spells reports whether words start as an abbreviation does and hold its
// letters in order, which "HIV - positive" does not.
func spells(abbreviation, words string) bool {
	rest := strings.ToUpper(words)
	if rest[0] != abbreviation[0] {
		return false
	}
	for _, letter := range abbreviation {
		var found bool
		if _, rest, found = strings.Cut(rest, string(letter)); !found {
			return false
		}
	}
	return true
}
