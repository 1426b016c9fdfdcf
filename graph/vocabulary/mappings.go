package vocabulary

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/persistent"
)

// Mapping ties a concept to a code. Relation says how the code's meaning compares with the concept's.
type Mapping struct {
	graph.Xref
	Sources []string
}

// Prefix is that of the code's system, or empty for an address.
func (m Mapping) Prefix() string {
	if prefix, rest, _ := strings.Cut(m.Code, ":"); !strings.HasPrefix(rest, "//") {
		return prefix
	}
	return ""
}

// Mappings returns the codes that a concept is or cites, the closest first and
// then by code. A CUI has the prefix UMLS, and a table's own id is left out.
func (v *Vocabulary) Mappings(no graph.ConceptNo) []Mapping {
	var all []Mapping
	add := func(x graph.Xref, source string) {
		if i := slices.IndexFunc(v.mappings.Get(no), func(own graph.Xref) bool { return own.Code == x.Code }); i >= 0 {
			x = v.mappings.Get(no)[i] // the curators' word comes first
		}
		if graph.IsCUI(x.Code) {
			x.Code = notation.UMLS + ":" + x.Code
		}
		all = append(all, Mapping{x, []string{source}})
	}
	for _, class := range v.classesOf(no) {
		v.eachCitation(class, add)
	}
	for _, x := range v.mappings.Get(no) {
		add(x, graph.Curators)
	}
	slices.SortStableFunc(all, func(a, b Mapping) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), graph.CompareRelations(a.Relation, b.Relation))
	})
	mappings := all[:0]
	for _, m := range all {
		if n := len(mappings); n > 0 && mappings[n-1].Code == m.Code {
			mappings[n-1].Sources = appendNew(mappings[n-1].Sources, m.Sources)
		} else {
			mappings = append(mappings, m)
		}
	}
	slices.SortStableFunc(mappings, func(a, b Mapping) int { return graph.CompareRelations(a.Relation, b.Relation) })
	return mappings
}

// CuratedMappings returns those that curators gave a concept. It must not be changed.
func (v *Vocabulary) CuratedMappings(no graph.ConceptNo) []graph.Xref { return v.mappings.Get(no) }

func (v *Vocabulary) setMapping(no graph.ConceptNo, x graph.Xref, present bool) {
	v.mappings.Set(no, slices.DeleteFunc(slices.Clone(v.mappings.Get(no)), func(old graph.Xref) bool { return strings.EqualFold(old.Code, x.Code) }))
	if key := strings.ToLower(x.Code); present {
		persistent.Append(&v.mappings, no, x)
		v.addedCiters.Set(key, appendNew(slices.Clip(v.addedCiters.Get(key)), []graph.ConceptNo{no}))
	}
}

// OtherMappings returns a concept's mappings less those that its Codes and CUIs already show.
func (v *Vocabulary) OtherMappings(c *graph.Concept) []Mapping {
	return slices.DeleteFunc(v.Mappings(c.No), func(m Mapping) bool {
		code := strings.TrimPrefix(m.Code, notation.UMLS+":")
		return slices.Contains(c.CUIs, code) || slices.ContainsFunc(c.Codes, func(own graph.Code) bool { return own.ID == code })
	})
}

// eachCitation visits the codes that a class is or cites, and those of the classes that cite it from other concepts.
func (v *Vocabulary) eachCitation(class classNo, visit func(x graph.Xref, source string)) {
	if v.coinedClass(class) != nil {
		return
	}
	e, source := v.head(class), v.sourceOfClass(class).Name
	if isGlobal(e.Code) {
		visit(graph.Xref{Code: e.Code, Relation: graph.ExactMatch}, source)
	}
	all := e.details.xrefs()
	for _, cui := range e.CUIs {
		all = append(all, graph.Xref{Code: cui, Relation: graph.Cited})
	}
	var added []string
	for _, m := range run(v.mappedCodes, class, func(m mappedCode) classNo { return m.class }) {
		if visit(m.Xref, v.sources[m.source].Name); m.added {
			added = append(added, m.Code)
		}
	}
	for _, x := range all {
		if !slices.Contains(added, x.Code) {
			visit(x, source)
		}
	}
	for _, l := range run(v.backLinks, class, linkEnd) {
		citer := v.head(l.from)
		for _, x := range citer.details.xrefs() {
			back := graph.Xref{Code: citer.Code, Relation: x.Relation.Inverse()}
			if x.Code == e.Code && isGlobal(citer.Code) && !slices.Contains(all, back) {
				visit(back, v.sources[l.source].Name)
			}
		}
	}
}

// Citers returns the concepts that are a code or cite it, in any usual spelling, the closest first.
// A bare number is taken for SNOMED CT's or RxNorm's.
func (v *Vocabulary) Citers(id string) []graph.ConceptNo {
	var concepts []graph.ConceptNo
	var listed set[graph.ConceptNo]
	found := v.citations(id)
	if id = strings.TrimSpace(id); strings.Trim(id, "0123456789") == "" {
		found = slices.Concat(found, v.citations(notation.SNOMEDCT+":"+id), v.citations(notation.RxNorm+":"+id))
	}
	for _, c := range found {
		if listed.add(c.concept) {
			concepts = append(concepts, c.concept)
		}
	}
	return concepts
}

type citation struct {
	concept  graph.ConceptNo
	relation graph.Relation
}

// citations takes the first reading of an id that any class answers to.
func (v *Vocabulary) citations(id string) (found []citation) {
	for _, r := range readings(id) {
		key := strings.ToLower(r.code)
		add := func(class classNo, relation graph.Relation) {
			if (r.source == "" || v.sourceOfClass(class).Name == r.source) && v.Has(v.conceptOfClass(class)) {
				found = append(found, citation{v.conceptOfClass(class), relation})
			}
		}
		for class := range v.byCode.find(key) {
			if v.claim(class, r.code, ownClaim) > 0 {
				add(class, graph.ExactMatch)
			} else if v.claim(class, r.code, anyClaim) > 0 {
				add(class, graph.Cited)
			}
		}
		for class := range v.byXref.find(key) {
			for _, x := range v.head(class).details.xrefs() {
				if strings.EqualFold(x.Code, r.code) {
					add(class, x.Relation)
				}
			}
		}
		for class := range v.byCode.find(key) {
			if v.code(class) == r.code {
				v.eachCitedClass(class, func(cited classNo, relation graph.Relation) { add(cited, relation.Inverse()) })
			}
		}
		for _, no := range v.addedCiters.Get(key) {
			if i := slices.IndexFunc(v.mappings.Get(no), func(x graph.Xref) bool { return strings.EqualFold(x.Code, r.code) }); i >= 0 && r.source == "" {
				found = append(slices.DeleteFunc(found, func(c citation) bool { return c.concept == no }), citation{no, v.mappings.Get(no)[i].Relation})
			}
		}
		if len(found) > 0 {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b citation) int { return graph.CompareRelations(a.relation, b.relation) })
	return found
}

// eachCitedClass visits the classes of other concepts that a class's xrefs name.
func (v *Vocabulary) eachCitedClass(class classNo, visit func(classNo, graph.Relation)) {
	relations := map[string]graph.Relation{}
	for _, x := range v.head(class).details.xrefs() {
		relations[x.Code] = x.Relation
	}
	for _, l := range run(v.links, class, linkStart) {
		if relation, cited := relations[v.code(l.to)]; cited {
			visit(l.to, relation)
		}
	}
}

// soleCiter returns the concept that a code which is not loaded stands for: the
// one that cites it most closely, or that all the others which do are kinds of.
func (v *Vocabulary) soleCiter(id string) (graph.ConceptNo, bool) {
	const most = 100
	found := slices.DeleteFunc(v.citations(id), func(c citation) bool { return codeRoles[c.relation] == asOtherCode })
	if len(found) == 0 || len(found) > most {
		return 0, false
	}
	closest := found[0]
	found = slices.DeleteFunc(found, func(c citation) bool { return c.relation != closest.relation })
	top := closest.concept
	for _, c := range found {
		if v.IsA(top, c.concept) {
			top = c.concept
		}
	}
	return top, !slices.ContainsFunc(found, func(c citation) bool { return !v.IsA(c.concept, top) })
}
