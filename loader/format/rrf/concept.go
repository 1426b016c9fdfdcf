package rrf

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/internal/order"
)

// concept is what the tables say of one CUI.
type concept struct {
	cui         string
	atoms       []atom
	parents     []*concept
	types       []string
	definitions []definition
}

type atom struct {
	graph.Synonym
	// rank is 0 for the name that UMLS prefers, and 7 for one that fails all of TS, STT and ISPREF.
	rank uint8
}

type definition struct{ vocabulary, text string }

func (c *concept) named() bool {
	return slices.ContainsFunc(c.atoms, func(a atom) bool { return !a.Hidden })
}

// class makes the best professional atom of each language preferred, and the
// best of all the label: shown, professional, English, and first in UMLS's eyes.
func (c *concept) class(english map[string]bool) graph.Class {
	slices.SortFunc(c.atoms, func(a, b atom) int {
		return cmp.Or(
			order.TrueFirst(!a.Hidden, !b.Hidden), cmp.Compare(a.Register, b.Register), order.TrueFirst(a.Lang == graph.English, b.Lang == graph.English),
			order.TrueFirst(a.Preferred, b.Preferred), cmp.Compare(a.rank, b.rank), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Lang, b.Lang))
	})
	class := graph.Class{Code: c.cui, Label: c.atoms[0].Text, SemanticTypes: c.types, Synonyms: make([]graph.Synonym, len(c.atoms))}
	var named []string
	for i, a := range c.atoms {
		if i == 0 || a.Register == graph.Professional && !a.Hidden && !slices.Contains(named, a.Lang) {
			a.Preferred, named = true, append(named, a.Lang)
		}
		class.Synonyms[i] = a.Synonym
	}
	for _, parent := range c.parents {
		if parent.named() {
			class.Parents = append(class.Parents, parent.cui)
		}
	}
	if len(c.definitions) > 0 {
		class.Definition = slices.MinFunc(c.definitions, func(a, b definition) int {
			return cmp.Or(
				order.TrueFirst(english[a.vocabulary], english[b.vocabulary]),
				order.TrueFirst(a.vocabulary == "MSH", b.vocabulary == "MSH"), order.TrueFirst(a.vocabulary == "NCI", b.vocabulary == "NCI"),
				cmp.Compare(a.vocabulary, b.vocabulary), cmp.Compare(a.text, b.text))
		}).text
	}
	return class
}
