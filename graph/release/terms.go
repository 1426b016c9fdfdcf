package release

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/order"
)

func terms(v *vocabulary.Vocabulary, c *graph.Concept) []Term {
	all, usual := unite(c.Synonyms), vocabulary.NameLang(c)
	if !prefer(all, c.Name, usual, true) {
		// Curators have removed every name, and each format needs one.
		name := graph.Synonym{Text: c.Name, Lang: usual, Register: graph.Professional, Preferred: true}
		all = append(all, Term{name, []string{c.Codes[0].Source}, true})
	}
	langs := map[string]bool{}
	for _, t := range all {
		langs[t.Lang] = true
	}
	for lang := range langs {
		prefer(all, vocabulary.Name(c, lang), lang, true)
		prefer(all, v.LayName(c, lang), lang, false)
	}
	slices.SortStableFunc(all, func(a, b Term) int {
		return cmp.Or(order.TrueFirst(a.Lang == usual, b.Lang == usual), strings.Compare(a.Lang, b.Lang), order.TrueFirst(a.IsName, b.IsName), order.TrueFirst(a.Preferred, b.Preferred))
	})
	return all
}

// registerOrder puts the register that best suits a name first.
var registerOrder = [...]int{graph.Professional: 0, graph.UnknownRegister: 1, graph.Consumer: 2}

// unite makes one term of each text, language and register: a shown one before
// a hidden one, then the closest in scope, as a load does.
func unite(assertions []graph.Assertion) []Term {
	assertions = slices.Clone(assertions)
	slices.SortStableFunc(assertions, func(a, b graph.Assertion) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Lang, b.Lang),
			registerOrder[a.Register]-registerOrder[b.Register], order.TrueFirst(!a.Hidden, !b.Hidden), cmp.Compare(a.Scope, b.Scope))
	})
	var all []Term
	for _, a := range assertions {
		if n := len(all); n == 0 || all[n-1].Text != a.Text || all[n-1].Lang != a.Lang || all[n-1].Register != a.Register {
			a.Preferred = false
			all = append(all, Term{Synonym: a.Synonym})
		}
		last := &all[len(all)-1]
		if last.Abbreviation = last.Abbreviation || a.Abbreviation; !slices.Contains(last.Sources, a.Source) {
			last.Sources = append(last.Sources, a.Source)
		}
	}
	return all
}

// prefer marks a text as a name, or else as a lay name, and reports whether a term could be one.
func prefer(all []Term, text, lang string, asName bool) bool {
	i := slices.IndexFunc(all, func(t Term) bool {
		return t.Text == text && t.Lang == lang && t.Scope == graph.Exact && !t.Hidden && (asName || t.Register == graph.Consumer)
	})
	if i >= 0 {
		all[i].Preferred, all[i].IsName = true, all[i].IsName || asName
	}
	return i >= 0
}
