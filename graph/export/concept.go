package export

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
	"healthlex/internal/order"
)

// concept is a concept as every format sees it.
type concept struct {
	id, definition, layDefinition string
	// group is the main semantic group, where it has no types to tell that.
	group string
	// terms are grouped by language, names first. The very first is the usual name.
	terms []term
	// cui is the concept's own, which is then its id too; cited are the others.
	cui   string
	cited []string
	// matches are its classes, other than the one that gives the id.
	matches []match
	// xrefs are its other mappings.
	xrefs          []graph.Xref
	aliases, types []string
	parents        []parent
}

// term is what all sources say of one text in one language and register. Only
// a name and a lay name are Preferred.
type term struct {
	graph.Synonym
	sources []string
	// isName marks the concept's name in the term's language.
	isName bool
}

type match struct {
	code, label string
	// merged says that a curator merged the class with another.
	merged bool
}

type parent struct {
	id, name string
	sources  []string
}

func (c *concept) name() string { return c.terms[0].Text }

func (c *concept) matchCodes() []string {
	codes := make([]string, len(c.matches))
	for i, m := range c.matches {
		codes[i] = m.code
	}
	return codes
}

// xrefCodes returns those of the xrefs with one relation.
func (c *concept) xrefCodes(relation graph.Relation) (codes []string) {
	for _, x := range c.xrefs {
		if x.Relation == relation {
			codes = append(codes, x.Code)
		}
	}
	return codes
}

// eachOwnProperty visits what SKOS and OBO have no property for.
func (c *concept) eachOwnProperty(visit func(property, value string)) {
	if c.layDefinition != "" {
		visit("hl:layDefinition", c.layDefinition)
	}
	if c.group != "" {
		visit("hl:semanticGroup", c.group)
	}
}

// predicate is the CURIE of the property that states a relation.
func predicate(relation graph.Relation) string {
	if relation == graph.Cited {
		return "oboInOwl:hasDbXref"
	}
	return "skos:" + string(relation) + "Match"
}

func byCurators(sources []string) bool { return slices.Contains(sources, graph.Curators) }

// concepts returns the concepts to write, by id.
func (e *Export) concepts() []*concept {
	v, merged := e.index.Vocabulary(), mergedCodes(e.index.Log())
	var all []*concept
	names := map[string]string{}
	for c := range v.Concepts() {
		all, names[c.ID] = append(all, newConcept(v, c, merged)), c.Name
	}
	for _, c := range all {
		for i, p := range c.parents {
			c.parents[i].name = names[p.id]
		}
	}
	if e.curated {
		all = curatedPart(all)
	}
	slices.SortFunc(all, func(a, b *concept) int { return strings.Compare(a.id, b.id) })
	return all
}

func mergedCodes(log []graph.Decision) map[string]bool {
	merged := map[string]bool{}
	for _, d := range graph.Standing(log) {
		for _, edit := range d.Edits {
			if edit.Op == graph.Merge {
				for _, code := range slices.Concat(edit.Concept.Codes, edit.Other.Codes) {
					merged[code] = true
				}
			}
		}
	}
	return merged
}

func newConcept(v *vocabulary.Vocabulary, from *graph.Concept, merged map[string]bool) *concept {
	c := &concept{id: from.ID, cui: from.CUI, definition: from.Definition, types: from.SemanticTypes, terms: terms(v, from)}
	c.layDefinition = v.DefinitionFor(from.No, graph.Consumer, c.terms[0].Lang)
	if len(c.types) == 0 && len(from.Groups) > 0 {
		c.group = from.Groups[0]
	}
	for _, m := range v.OtherMappings(from) {
		c.xrefs = append(c.xrefs, graph.Xref{Code: notation.Code(m.Code), Relation: m.Relation})
	}
	c.cited = slices.DeleteFunc(from.CUIs, func(cui string) bool { return cui == c.cui })
	for _, class := range from.Codes {
		c.aliases = append(c.aliases, class.Aliases...)
		code := class.ID
		if !graph.IsCUI(code) && !strings.Contains(code, ":") {
			code = graph.GlobalID(class.Source, code) // a table's own "17" means nothing elsewhere
		}
		if class.ID != c.id && code != c.id && !slices.Contains(c.matchCodes(), code) {
			c.matches = append(c.matches, match{code, class.Label, merged[code]})
		}
	}
	for _, edge := range v.ParentEdges(from.No) {
		id := v.ID(edge.To)
		i := slices.IndexFunc(c.parents, func(p parent) bool { return p.id == id })
		if i < 0 {
			i, c.parents = len(c.parents), append(c.parents, parent{id: id})
		}
		c.parents[i].sources = append(c.parents[i].sources, edge.Source)
	}
	slices.SortFunc(c.parents, func(a, b parent) int { return strings.Compare(a.id, b.id) })
	return c
}

func terms(v *vocabulary.Vocabulary, c *graph.Concept) []term {
	all, usual := unite(c.Synonyms), vocabulary.NameLang(c)
	if !prefer(all, c.Name, usual, true) {
		// Curators have removed every name, and each format needs one.
		name := graph.Synonym{Text: c.Name, Lang: usual, Register: graph.Professional, Preferred: true}
		all = append(all, term{name, []string{c.Codes[0].Source}, true})
	}
	langs := map[string]bool{}
	for _, t := range all {
		langs[t.Lang] = true
	}
	for lang := range langs {
		prefer(all, vocabulary.Name(c, lang), lang, true)
		prefer(all, v.LayName(c, lang), lang, false)
	}
	slices.SortStableFunc(all, func(a, b term) int {
		return cmp.Or(order.TrueFirst(a.Lang == usual, b.Lang == usual), strings.Compare(a.Lang, b.Lang), order.TrueFirst(a.isName, b.isName), order.TrueFirst(a.Preferred, b.Preferred))
	})
	return all
}

// registerOrder puts the register that best suits a name first.
var registerOrder = [...]int{graph.Professional: 0, graph.UnknownRegister: 1, graph.Consumer: 2}

// unite makes one term of each text, language and register: a shown one before
// a hidden one, then the closest in scope, as a load does.
func unite(assertions []graph.Assertion) []term {
	assertions = slices.Clone(assertions)
	slices.SortStableFunc(assertions, func(a, b graph.Assertion) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Lang, b.Lang),
			registerOrder[a.Register]-registerOrder[b.Register], order.TrueFirst(!a.Hidden, !b.Hidden), cmp.Compare(a.Scope, b.Scope))
	})
	var all []term
	for _, a := range assertions {
		if n := len(all); n == 0 || all[n-1].Text != a.Text || all[n-1].Lang != a.Lang || all[n-1].Register != a.Register {
			a.Preferred = false
			all = append(all, term{Synonym: a.Synonym})
		}
		last := &all[len(all)-1]
		if last.Abbreviation = last.Abbreviation || a.Abbreviation; !slices.Contains(last.sources, a.Source) {
			last.sources = append(last.sources, a.Source)
		}
	}
	return all
}

// prefer marks a text as a name, or else as a lay name, and reports whether a term could be one.
func prefer(all []term, text, lang string, asName bool) bool {
	i := slices.IndexFunc(all, func(t term) bool {
		return t.Text == text && t.Lang == lang && t.Scope == graph.Exact && !t.Hidden && (asName || t.Register == graph.Consumer)
	})
	if i >= 0 {
		all[i].Preferred, all[i].isName = true, all[i].isName || asName
	}
	return i >= 0
}

// curatedPart keeps curators' terms, edges and merges. Their concepts and
// parents keep a name and codes, so that the file stands alone.
func curatedPart(all []*concept) []*concept {
	needed := map[string]bool{}
	for _, c := range all {
		name := c.terms[0]
		c.terms = slices.DeleteFunc(c.terms, func(t term) bool { return t.Synonym != name.Synonym && !byCurators(t.sources) })
		c.parents = slices.DeleteFunc(c.parents, func(p parent) bool { return !byCurators(p.sources) })
		c.definition, c.cited, c.aliases, c.types = "", nil, nil, nil
		c.layDefinition, c.group, c.xrefs = "", "", nil
		if len(c.terms) > 1 || byCurators(name.sources) || slices.ContainsFunc(c.matches, func(m match) bool { return m.merged }) {
			needed[c.id] = true
		}
		for _, p := range c.parents {
			needed[c.id], needed[p.id] = true, true
		}
	}
	return slices.DeleteFunc(all, func(c *concept) bool { return !needed[c.id] })
}
