package rrf

// What a row of each table says.

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/language"
)

func (r *Release) addAtom(f []string) error {
	cui, lat, status, stringType, isPreferred := f[0], f[1], f[2], f[4], f[6]
	v, termType, code, text, restriction, suppress := r.vocabulary(f[11]), f[12], f[13], f[14], f[15], f[16]
	lang, err := r.language(lat)
	if err != nil {
		return err
	}
	if v.lang != graph.English {
		v.lang = lang
	}
	restricted := restriction != "0" && restriction != ""
	v.restricted = v.restricted || restricted
	switch {
	case !v.chosen:
		r.skips["terms of other vocabularies"]++
		return nil
	case !r.langs.Keeps(lang):
		r.skips["terms in other languages"]++
		return nil
	}
	a := atom{Synonym: graph.Synonym{
		Lang: lang, Register: graph.Professional,
		Abbreviation: termType == "AB" || termType == "ACR" || termType == "AA",
		Hidden:       !shown(suppress),
	}}
	if a.Hidden {
		r.skips["suppressed terms, recognised but never shown"]++
	}
	if v.name == "CHV" {
		a.Register, a.Preferred = graph.Consumer, termType == "PT" && !a.Hidden
	}
	for _, preferred := range [...]bool{status == "P", stringType == "PF", isPreferred == "Y"} {
		if a.rank *= 2; !preferred {
			a.rank++
		}
	}
	v.used = v.used || restricted
	c := r.concept(cui)
	if i := slices.IndexFunc(c.atoms[:min(len(c.atoms), 8)], func(b atom) bool { return b.Text == text }); i >= 0 {
		a.Text = c.atoms[i].Text // many vocabularies give a concept's first names
	} else {
		a.Text = strings.Clone(text)
	}
	c.atoms, c.named = append(c.atoms, a), c.named || !a.Hidden
	r.cite(c, v, code, termType)
	return nil
}

func shown(suppress string) bool { return suppress == "N" || suppress == "" }

func (r *Release) language(lat string) (string, error) {
	if lang, ok := r.languages[lat]; ok {
		return lang, nil
	}
	lang, err := language.Parse(lat)
	if err == nil {
		r.languages[strings.Clone(lat)] = lang
	}
	return lang, err
}

// partWhole are the labels under which anatomies file parts as children.
var partWhole = []string{"part_of", "has_part", "branch_of", "has_branch", "tributary_of", "has_tributary"}

// addRelation reads PAR as "the second concept is a parent of the first", and CHD the other way.
func (r *Release) addRelation(f []string) error {
	child, relation, parent, label, suppress := f[0], f[3], f[4], f[7], f[14]
	if relation == "CHD" {
		child, parent = parent, child
	} else if relation != "PAR" {
		return nil
	}
	// Two terms of one concept are often parent and child in their vocabulary.
	if v := r.vocabulary(f[10]); child != parent && shown(suppress) && v.chosen && !slices.Contains(partWhole, label) {
		c := r.concept(child)
		c.parents = append(c.parents, edge{v, r.concept(parent)})
	}
	return nil
}

func (r *Release) addType(f []string) error {
	c := r.concept(f[0])
	c.types = append(c.types, strings.Clone(f[1]))
	return nil
}

func (r *Release) addDefinition(f []string) error {
	if v, text, suppress := r.vocabulary(f[4]), f[5], f[6]; shown(suppress) && v.chosen {
		c := r.concept(f[0])
		c.definitions = append(c.definitions, definition{v, strings.Clone(text)})
	}
	return nil
}

// addRetired takes SY, a merge. The other rows name a concept that means something else, or none.
func (r *Release) addRetired(f []string) error {
	if retired, relation, current := f[0], f[2], f[5]; relation == "SY" {
		r.merged[strings.Clone(retired)] = strings.Clone(current)
	}
	return nil
}
