// Package rxnorm reads the drugs of RxNorm, in its full release or its Current
// Prescribable Content: names from RXNCONSO, and what each contains from RXNREL.
//
// Patients name an ingredient or a brand, seldom a product, so there is a class
// for each ingredient and each combination of them. Brands and salts are
// narrow synonyms of theirs; strengths, dose forms and packs are left out.
package rxnorm

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/loader/format/rrf"
)

// The tables that are read.
const (
	Names     rrf.Table = "RXNCONSO"
	Relations rrf.Table = "RXNREL"
)

// Licence is that of what is kept, which NLM itself made. The files do not state it.
const Licence = "Public domain; courtesy of the U.S. National Library of Medicine"

const prefix = notation.RxNorm + ":"

// The term types (TTY) that are kept.
const (
	ingredient  = "IN"
	salt        = "PIN" // a precise ingredient: a salt, an ester or an isomer
	combination = "MIN"
	brand       = "BN"
)

// containing are the relations between an ingredient and a brand, salt or combination that has it.
var containing = []string{"has_tradename", "tradename_of", "has_form", "form_of", "has_part", "part_of"}

// TableNamed returns the table that a file with this stem holds.
func TableNamed(stem string) (rrf.Table, bool) {
	t := rrf.Table(strings.ToUpper(stem))
	return t, t == Names || t == Relations
}

// drug is an RXCUI of one of the kept types.
type drug struct {
	name, kind  string
	ingredients []string
}

// Release gathers the tables of one release, in any order.
type Release struct {
	drugs map[string]*drug
	// synonyms and substances, which are FDA's UNII codes, are by RXCUI.
	synonyms, substances map[string][]string
	links                [][2]string
	hasRelations         bool
	products             map[string]bool
}

// NewRelease returns an empty release.
func NewRelease() *Release {
	return &Release{drugs: map[string]*drug{}, synonyms: map[string][]string{}, substances: map[string][]string{}, products: map[string]bool{}}
}

// Read adds a table.
func (r *Release) Read(table rrf.Table, file io.Reader) error {
	if table == Relations {
		return rrf.Rows(file, table, 16, r.addRelation)
	}
	return rrf.Rows(file, table, 18, r.addName)
}

// addName keeps nothing of the licensed vocabularies that the full release also holds.
func (r *Release) addName(f []string) error {
	id, vocabulary, kind, code, text, suppress := f[0], f[11], f[12], f[13], f[14], f[16]
	if id == "" || strings.Trim(id, "0123456789") != "" {
		return fmt.Errorf("found %q in the first column, want an RXCUI such as 161", input.Excerpt(id))
	}
	switch id = strings.Clone(id); {
	case suppress != "N" && suppress != "":
	case vocabulary == "MTHSPL" && kind == "SU" && code != "NOCODE":
		r.substances[id] = append(r.substances[id], "UNII:"+code)
	case vocabulary != "RXNORM", kind == "TMSY": // the name again, in tall man letters
	case kind == "SY":
		r.synonyms[id] = append(r.synonyms[id], strings.Clone(text))
	case kind == ingredient, kind == salt, kind == combination, kind == brand:
		r.drugs[id] = &drug{name: strings.Clone(text), kind: strings.Clone(kind)}
	default:
		r.products[id] = true
	}
	return nil
}

func (r *Release) addRelation(f []string) error {
	r.hasRelations = true
	if first, second, relation, vocabulary := f[0], f[4], f[7], f[10]; vocabulary == "RXNORM" && slices.Contains(containing, relation) {
		r.links = append(r.links, [2]string{strings.Clone(first), strings.Clone(second)})
	}
	return nil
}

// Facts returns the classes, as rows that may share a code, and what was left out.
func (r *Release) Facts() (*graph.Facts, graph.Skips, error) {
	if len(r.drugs)+len(r.products) == 0 {
		return nil, nil, errors.New("found none of RxNorm's names: load the zip or folder that holds RXNCONSO.RRF")
	}
	ids := slices.Sorted(maps.Keys(r.drugs))
	if !r.hasRelations && slices.ContainsFunc(ids, func(id string) bool { return r.drugs[id].kind != ingredient }) {
		return nil, nil, errors.New("found RxNorm's names without RXNREL.RRF, which says what each brand contains: load the zip or folder that holds both")
	}
	r.findIngredients()
	// holders gives the ingredient or combination for each list of ingredients.
	holders := map[string]string{}
	for _, id := range ids {
		if d := r.drugs[id]; d.kind == ingredient {
			holders[id] = id
		} else if d.kind == combination && len(d.ingredients) > 1 {
			holders[d.recipe()] = id
		}
	}
	facts := &graph.Facts{Source: graph.Source{Name: "rxnorm", Format: graph.FormatRxNorm, Title: "RxNorm", Licence: Licence}}
	for _, id := range ids {
		d := r.drugs[id]
		if holder, held := holders[d.recipe()]; held && (d.kind == brand || d.kind == salt) {
			facts.Classes = append(facts.Classes, graph.Class{
				Code: prefix + holder, Synonyms: r.names(id, graph.Narrow), Xrefs: []graph.Xref{{Code: prefix + id, Relation: graph.NarrowMatch}},
			})
		} else {
			facts.Classes = append(facts.Classes, r.class(id))
		}
	}
	skips := graph.Skips{}
	if len(r.products) > 0 {
		skips["strengths, dose forms and packs"] = len(r.products)
	}
	return facts, skips, nil
}

// findIngredients tells the two ends of a link apart by their types, since each link stands both ways.
func (r *Release) findIngredients() {
	for _, link := range r.links {
		for end, id := range link {
			if whole, part := r.drugs[link[1-end]], r.drugs[id]; whole != nil && part != nil && part.kind == ingredient && whole.kind != ingredient {
				whole.ingredients = append(whole.ingredients, id)
			}
		}
	}
	for _, d := range r.drugs {
		slices.Sort(d.ingredients)
		d.ingredients = slices.Compact(d.ingredients)
	}
}

func (d *drug) recipe() string { return strings.Join(d.ingredients, " ") }

// class puts a combination, or a brand of one that RxNorm does not list, under each of its ingredients.
func (r *Release) class(id string) graph.Class {
	d := r.drugs[id]
	class := graph.Class{Code: prefix + id, Label: d.name, Synonyms: r.names(id, graph.Exact)}
	class.Synonyms[0].Register, class.Synonyms[0].Preferred = graph.Professional, true
	for _, part := range d.ingredients {
		class.Parents = append(class.Parents, prefix+part)
	}
	for _, code := range r.substances[id] {
		class.Xrefs = append(class.Xrefs, graph.Xref{Code: code, Relation: graph.Cited})
	}
	return class
}

func (r *Release) names(id string, scope graph.Scope) []graph.Synonym {
	var synonyms []graph.Synonym
	for _, text := range append([]string{r.drugs[id].name}, r.synonyms[id]...) {
		synonyms = append(synonyms, graph.Synonym{Text: text, Lang: graph.English, Scope: scope})
	}
	return synonyms
}
