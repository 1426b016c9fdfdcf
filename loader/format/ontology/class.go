package ontology

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/language"
	"healthlex/internal/order"
)

// classMaker turns the terms of one ontology into classes.
type classMaker struct {
	*Ontology
	skips graph.Skips
	// variants and kinds remember what each language tag and each synonym type means.
	variants map[string]variant
	kinds    map[string]graph.Synonym
}

// variant is a language tag as the user's choice of languages sees it.
type variant struct {
	// lang is empty if its texts are left out.
	lang     string
	distance int
}

func (m *classMaker) variant(tag string) variant {
	v, known := m.variants[tag]
	if !known {
		// A tag that names no language leaves "", and its terms are counted.
		lang, _ := language.Parse(cmp.Or(tag, m.FirstLanguage()))
		wanted := slices.IndexFunc(m.Langs, func(name string) bool { code, _ := language.Parse(name); return code == lang })
		switch {
		case tag == "" && m.English:
			v = variant{lang: graph.English}
		case wanted >= 0:
			v = variant{lang, language.Distance(cmp.Or(tag, lang), m.Langs[wanted])}
		case len(m.Langs) == 0:
			v = variant{lang, language.Distance(cmp.Or(tag, lang), lang)}
		}
		m.variants[tag] = v
	}
	return v
}

// namedTwice reports whether a term has a name with no tag beside one that is
// tagged with the first language, which the untagged names are then not in.
func (m *classMaker) namedTwice(t Term) bool {
	untagged := slices.IndexFunc(t.Texts, func(name Text) bool { return name.Use.IsName() && name.Tag == "" })
	return untagged >= 0 && slices.ContainsFunc(t.Texts, func(name Text) bool {
		return name.Use.IsName() && name.Tag != "" && name.Value != t.Texts[untagged].Value && m.variant(name.Tag).lang == m.FirstLanguage()
	})
}

// FirstLanguage is the one to name things in.
func (o *Ontology) FirstLanguage() string {
	if len(o.Langs) == 0 {
		return graph.English
	}
	lang, _ := language.Parse(o.Langs[0])
	return lang
}

// best returns one text for each language, the first language first: by use, then variant, then sort order.
func (m *classMaker) best(all []Text, is func(Use) bool) (texts []Text) {
	for _, t := range all {
		if is(t.Use) && m.variant(t.Tag).lang != "" {
			texts = append(texts, t)
		}
	}
	if len(texts) < 2 {
		return texts
	}
	first := m.FirstLanguage()
	slices.SortFunc(texts, func(a, b Text) int {
		x, y := m.variant(a.Tag), m.variant(b.Tag)
		return cmp.Or(order.TrueFirst(x.lang == first, y.lang == first), order.TrueFirst(x.lang == graph.English, y.lang == graph.English),
			strings.Compare(x.lang, y.lang), cmp.Compare(a.Use, b.Use), x.distance-y.distance, strings.Compare(a.Value, b.Value))
	})
	return slices.CompactFunc(texts, func(a, b Text) bool { return m.variant(a.Tag).lang == m.variant(b.Tag).lang })
}

func (m *classMaker) class(t *Term) graph.Class {
	class := graph.Class{Code: t.ID, Parents: t.Parents, Lineages: t.Lineages, SemanticTypes: t.SemanticTypes, Synonyms: make([]graph.Synonym, 0, len(t.Texts))}
	names, lang := m.best(t.Texts, Use.IsName), m.variant("").lang
	if len(names) > 0 {
		class.Label, lang = names[0].Value, m.variant(names[0].Tag).lang
	}
	for _, text := range t.Texts {
		if !text.Use.IsTerm() {
			continue
		}
		if s := m.synonym(text); s.Lang == "" {
			m.skips["terms in other languages"]++
		} else {
			s.Preferred = text.Marks == "" && text.Use.IsName() && slices.Contains(names, text)
			class.Synonyms = append(class.Synonyms, text.Marks.Apply(s))
		}
	}
	for _, d := range m.best(t.Texts, Use.IsDefinition) {
		if its := m.variant(d.Tag).lang; !m.Supplement && class.Definition == "" && (its == lang || d.Tag == "") {
			class.Definition = d.Value
		} else {
			class.Definitions = append(class.Definitions, graph.Definition{Text: d.Value, Lang: its, Register: graph.Professional})
		}
	}
	if class.Group = t.Group; t.LayDefinition != "" {
		class.Definitions = append(class.Definitions, graph.Definition{Text: t.LayDefinition, Lang: lang, Register: graph.Consumer})
	}
	m.cite(&class, t.Xrefs)
	return class
}

func (m *classMaker) synonym(t Text) (s graph.Synonym) {
	switch {
	case t.Use.IsName():
		s.Register = graph.Professional
	case t.Use == HiddenSynonym:
		s.Hidden = true
	default:
		s = m.kind(t.Type)
		s.Scope = graph.Scope(t.Use - ExactSynonym)
	}
	s.Text, s.Lang = t.Value, m.variant(t.Tag).lang
	return s
}

// The OMO ids are those of the OBO Metadata Ontology's synonym types.
var (
	layType          = regexp.MustCompile(`(?i)layperson|layman|\blay\b|consumer|patient.friendly|OMO:0003003`)
	professionalType = regexp.MustCompile(`(?i)\bprofessional\b`)
	abbreviationType = regexp.MustCompile(`(?i)abbrev|acronym|OMO:0003000|OMO:0003012`)
	hiddenType       = regexp.MustCompile(`(?i)obsolete|deprecated|discarded|misspel|dubious|exclude|OMO:0003002|OMO:0003006`)
)

// kind is a synonym with the traits of a type, and no text.
func (m *classMaker) kind(synonymType string) graph.Synonym {
	kind, known := m.kinds[synonymType]
	if !known {
		id := notation.Code(synonymType)
		words := id[strings.LastIndexAny(id, "/#")+1:] + " " + m.TypeLabels[id]
		kind = graph.Synonym{Abbreviation: abbreviationType.MatchString(words), Hidden: hiddenType.MatchString(words)}
		if layType.MatchString(words) {
			kind.Register = graph.Consumer
		} else if professionalType.MatchString(words) {
			kind.Register = graph.Professional
		}
		m.kinds[synonymType] = kind
	}
	return kind
}

// cite parts a term's xrefs into CUIs, semantic types and other codes. A CUI
// that is said to mean something else is no CUI of the class, though it is cited bare too.
func (m *classMaker) cite(class *graph.Class, xrefs []graph.Xref) {
	var others map[string]bool
	for _, x := range xrefs {
		x.Code = notation.Code(x.Code)
		id, isType := strings.CutPrefix(x.Code, notation.TypePrefix)
		switch {
		case isType:
			class.SemanticTypes = append(class.SemanticTypes, id)
		case notation.ClaimsCUI(x.Code):
			m.skips["malformed CUIs"]++
		case !graph.IsCUI(x.Code) && !strings.Contains(x.Code, ":"):
			m.skips["xrefs without a prefix"]++
		case !graph.IsCUI(x.Code):
			class.Xrefs = append(class.Xrefs, x)
		case x.Relation == graph.Cited, x.Relation == graph.ExactMatch, x.Relation == graph.CloseMatch:
			class.CUIs = append(class.CUIs, x.Code)
		default:
			if others == nil {
				others = map[string]bool{}
			}
			class.Xrefs, others[x.Code] = append(class.Xrefs, x), true
		}
	}
	class.CUIs = slices.DeleteFunc(class.CUIs, func(cui string) bool { return others[cui] })
}
