package release

import (
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
)

// freezer copies the concepts out of a draft.
type freezer struct {
	*Draft
	vocab *vocabulary.Vocabulary
	ids   []string // by number
	// merged has the codes that curators merged.
	merged map[string]bool
	// adopted has the parents that curators gave in sources that were not chosen.
	adopted map[graph.ConceptNo][]string
}

// Freeze returns the vocabulary under what a curator says of it, which may be nothing.
func (d *Draft) Freeze(info Info) *Vocabulary {
	f := &freezer{Draft: d, vocab: d.Index.Vocabulary(), merged: mergedCodes(d.Index.Log())}
	f.ids = make([]string, f.vocab.Len())
	for no := range f.ids {
		f.ids[no] = f.vocab.ID(graph.ConceptNo(no))
	}
	f.findAdopted()
	v := &Vocabulary{Info: info, Skips: d.Skips, Concepts: make([]Concept, 0, f.vocab.Count())}
	v.Info.Terms = 0
	for c := range f.vocab.Concepts() {
		v.Concepts = append(v.Concepts, f.concept(c))
		v.Info.Terms += len(v.Concepts[len(v.Concepts)-1].Terms)
	}
	slices.SortFunc(v.Concepts, func(a, b Concept) int { return strings.Compare(a.ID, b.ID) })
	v.Info.Concepts, v.Info.Decisions, v.Info.Credits, v.Info.Withheld = len(v.Concepts), len(d.Index.Log()), d.credits(), d.Withheld
	v.Ontologies, v.Retired = f.ontologies(v.Concepts), f.retired(v)
	return v
}

// retired leaves out an id that a concept in use has come to have.
func (f *freezer) retired(v *Vocabulary) (all []Retired) {
	for _, r := range f.vocab.Retirements() {
		retired := Retired{ID: r.ID, Name: r.Name}
		if r.Replaced {
			retired.ReplacedBy = f.ids[r.Replacement]
		}
		if v.Concept(r.ID) == nil {
			all = append(all, retired)
		}
	}
	slices.SortFunc(all, func(a, b Retired) int { return strings.Compare(a.ID, b.ID) })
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

func (f *freezer) ontologies(concepts []Concept) []string {
	isOntology, prefixes := map[string]bool{}, map[string]bool{}
	for _, s := range f.Index.Sources() {
		isOntology[s.Name] = s.Format == graph.FormatOBO || s.Format == graph.FormatOBOGraphs || s.Format == graph.FormatOWL
	}
	for i := range concepts {
		for _, class := range concepts[i].Classes {
			prefix, local, _ := strings.Cut(class.Code, ":")
			if isOntology[class.Source] && prefix != class.Source && local != "" && strings.Trim(local, "0123456789") == "" {
				prefixes[prefix] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(prefixes))
}

func (f *freezer) concept(from *graph.Concept) Concept {
	c := Concept{ID: from.ID, CUI: from.CUI, Types: from.SemanticTypes, Groups: from.Groups, Terms: terms(f.vocab, from)}
	c.Definitions = f.definitions(from, c.Lang())
	for _, m := range f.vocab.OtherMappings(from) {
		c.Mappings = append(c.Mappings, Mapping{graph.Xref{Code: notation.Code(m.Code), Relation: m.Relation}, ByCurators(m.Sources)})
	}
	c.Cited = slices.DeleteFunc(from.CUIs, func(cui string) bool { return cui == c.CUI })
	for _, code := range from.Codes {
		c.Aliases, c.Classes = append(c.Aliases, code.Aliases...), append(c.Classes, f.class(code))
	}
	for _, edge := range f.vocab.ParentEdges(from.No) {
		p := c.addParent(f.ids[edge.To], edge.Source)
		p.Vocabularies = append(p.Vocabularies, f.vocab.VocabulariesOf(from.No, edge)...)
	}
	above := f.vocab.Ancestors(from.No)
	for _, no := range above {
		c.Ancestors = append(c.Ancestors, f.ids[no])
	}
	f.linkOutside(&c, from.No, above)
	slices.SortFunc(c.Parents, func(a, b Parent) int { return strings.Compare(a.ID, b.ID) })
	return c
}

func (f *freezer) class(from graph.Code) Class {
	code := from.ID
	if !graph.IsCUI(code) && !strings.Contains(code, ":") {
		code = graph.GlobalID(from.Source, code) // a table's own "17" means nothing elsewhere
	}
	return Class{code, from.Source, from.Label, f.merged[code]}
}

// definitions takes the concept's own for the one in the language of its name.
func (f *freezer) definitions(from *graph.Concept, lang string) (kept []Definition) {
	all := f.vocab.Definitions(from.No)
	if i := slices.IndexFunc(all, func(d vocabulary.Definition) bool {
		return d.Text == from.Definition && d.Register == graph.Professional
	}); i >= 0 {
		main := all[i]
		main.Lang = lang
		all = slices.Insert(slices.Delete(all, i, i+1), 0, main)
	}
	for _, d := range all {
		if !slices.ContainsFunc(kept, func(k Definition) bool { return k.Lang == d.Lang && k.Register == d.Register }) {
			kept = append(kept, Definition{d.Definition, d.Source == graph.Curators})
		}
	}
	return kept
}

func (c *Concept) addParent(id, source string) *Parent {
	i := slices.IndexFunc(c.Parents, func(p Parent) bool { return p.ID == id })
	if i < 0 {
		i, c.Parents = len(c.Parents), append(c.Parents, Parent{ID: id})
	}
	c.Parents[i].Sources = append(c.Parents[i].Sources, source)
	return &c.Parents[i]
}
