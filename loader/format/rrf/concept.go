package rrf

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/internal/language"
	"healthlex/internal/order"
	"healthlex/loader/format/medlineplus"
)

// concept is what the tables say of one CUI.
type concept struct {
	cui         string
	atoms       []atom
	parents     []edge
	types       []string
	definitions []definition
	xrefs       []graph.Xref
	aliases     []string
	// named says that some atom may be shown.
	named bool
}

type atom struct {
	graph.Synonym
	// rank is 0 for the name that UMLS prefers, and 7 for one that fails all of TS, STT and ISPREF.
	rank uint8
}

type edge struct {
	vocabulary *vocabulary
	parent     *concept
}

type definition struct {
	vocabulary *vocabulary
	text       string
}

// class makes the best professional atom of each language preferred, and the
// best of all the label: shown, professional, English, and first in UMLS's eyes.
func (c *concept) class(langs language.Filter) graph.Class {
	slices.SortFunc(c.atoms, func(a, b atom) int {
		return cmp.Or(
			order.TrueFirst(!a.Hidden, !b.Hidden), cmp.Compare(a.Register, b.Register), order.TrueFirst(a.Lang == graph.English, b.Lang == graph.English),
			order.TrueFirst(a.Preferred, b.Preferred), cmp.Compare(a.rank, b.rank), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Lang, b.Lang))
	})
	class := graph.Class{Code: c.cui, Label: c.atoms[0].Text, SemanticTypes: c.types, Aliases: c.aliases, Xrefs: c.xrefs, Synonyms: make([]graph.Synonym, len(c.atoms))}
	var named []string
	for i, a := range c.atoms {
		if i == 0 || a.Register == graph.Professional && !a.Hidden && !slices.Contains(named, a.Lang) {
			a.Preferred, named = true, append(named, a.Lang)
		}
		class.Synonyms[i] = a.Synonym
	}
	c.link(&class)
	c.define(&class, langs)
	return class
}

// link gives the class its parents, each with the vocabulary that asserts it.
func (c *concept) link(class *graph.Class) {
	edges := slices.DeleteFunc(c.parents, func(e edge) bool { return !e.parent.named })
	slices.SortFunc(edges, func(a, b edge) int {
		return cmp.Or(cmp.Compare(a.parent.cui, b.parent.cui), cmp.Compare(a.vocabulary.name, b.vocabulary.name))
	})
	edges = slices.Compact(edges) // MRREL gives each from both sides
	class.Parents, class.Lineages = slices.Grow(class.Parents, len(edges)), slices.Grow(class.Lineages, len(edges))
	for _, e := range edges {
		e.vocabulary.used = true
		class.Parents = append(class.Parents, e.parent.cui)
		class.Lineages = append(class.Lineages, graph.Lineage{Parent: e.parent.cui, Vocabulary: e.vocabulary.name})
	}
}

// define keeps one definition for each language and register: MeSH's, else
// NCI's, else the first by name. The class's own is in the language of its label.
func (c *concept) define(class *graph.Class, langs language.Filter) {
	slices.SortFunc(c.definitions, func(a, b definition) int {
		x, y := a.vocabulary, b.vocabulary
		return cmp.Or(order.TrueFirst(x.lang != "", y.lang != ""), order.TrueFirst(x.name == "MSH", y.name == "MSH"),
			order.TrueFirst(x.name == "NCI", y.name == "NCI"), cmp.Compare(x.name, y.name), cmp.Compare(a.text, b.text))
	})
	var kept []graph.Definition
	for _, d := range c.definitions {
		next := d.worded(class.Label)
		taken := slices.ContainsFunc(kept, func(k graph.Definition) bool { return k.Lang == next.Lang && k.Register == next.Register })
		if taken || next.Text == "" || !langs.Keeps(next.Lang) {
			continue
		}
		kept, d.vocabulary.used = append(kept, next), true
		if next.Register == graph.Professional && next.Lang == c.atoms[0].Lang {
			class.Definition = next.Text
		} else {
			class.Definitions = append(class.Definitions, next)
		}
	}
}

// worded cuts MedlinePlus's definitions, which are whole summaries in HTML, to their opening.
func (d definition) worded(name string) graph.Definition {
	worded := graph.Definition{Text: d.text, Lang: cmp.Or(d.vocabulary.lang, graph.English), Register: graph.Professional}
	switch {
	case d.vocabulary.prefix == medlineplus.Prefix:
		worded.Text, worded.Register = medlineplus.Opening(d.text, name), graph.Consumer
	case d.vocabulary.name == "CHV":
		worded.Register = graph.Consumer
	}
	return worded
}
