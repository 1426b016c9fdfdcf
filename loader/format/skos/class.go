package skos

import (
	"cmp"
	"slices"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/loader/format/ontology"
)

func (s *scheme) facts() *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Format: graph.FormatSKOS}}
	successors := ontology.Successors{}
	var aboutFile []text
	for _, n := range s.order {
		switch {
		case n.role == describesFile:
			aboutFile = append(aboutFile, n.resolved()...)
			continue
		case !n.isConcept():
		case n.code == "":
			s.skips["concepts without an IRI"]++
		case n.deprecated:
			s.skips["obsolete classes"]++
			for _, successor := range n.successors {
				successors.Add(n.code, successor.code)
			}
			continue
		default:
			facts.Classes = append(facts.Classes, s.class(n))
		}
		for _, match := range n.matches {
			facts.Mappings = append(facts.Mappings, graph.Mapping{Subject: n.code, Object: match})
		}
	}
	successors.Alias(facts.Classes)
	facts.Source.Title = cmp.Or(s.best(aboutFile, title), s.best(aboutFile, prefLabel, plainLabel))
	facts.Source.Version, facts.Source.Licence = s.best(aboutFile, version), s.best(aboutFile, licence, rights)
	return facts
}

// isConcept also takes a node with a preferred label and no type, as many files leave it out.
func (n *node) isConcept() bool {
	return n.role == concept || n.role == untyped && slices.ContainsFunc(n.texts, func(t text) bool { return t.use == prefLabel })
}

// resolved is the node's texts, with those that other nodes hold looked up.
func (n *node) resolved() []text {
	texts := make([]text, 0, len(n.texts))
	for _, t := range n.texts {
		if t.holder == nil {
			texts = append(texts, t)
			continue
		}
		for _, form := range t.holder.texts {
			if form.use == literalForm {
				texts = append(texts, text{use: t.use, value: form.value, lang: form.lang, marks: t.holder.marks()})
			}
		}
	}
	return texts
}

func (n *node) marks() notation.Marks {
	if i := slices.IndexFunc(n.texts, func(t text) bool { return t.use == marks }); i >= 0 {
		return notation.Marks(n.texts[i].value)
	}
	return ""
}

// withoutPlainCopies drops the plain labels that a marked SKOS-XL label repeats.
func withoutPlainCopies(texts []text) []text {
	marked := map[text]bool{}
	for _, t := range texts {
		if t.marks != "" {
			t.marks = ""
			marked[t] = true
		}
	}
	return slices.DeleteFunc(texts, func(t text) bool { return marked[t] })
}

// best chooses among the texts with one of the uses: by language, then use, then sort order.
func (s *scheme) best(texts []text, uses ...use) string {
	foreign := func(t text) int {
		if t.lang == s.firstLanguage() {
			return 0
		}
		return 1
	}
	var best text
	for _, t := range texts {
		if slices.Contains(uses, t.use) && t.value != "" &&
			(best.value == "" || cmp.Or(foreign(t)-foreign(best), cmp.Compare(t.use, best.use), cmp.Compare(t.value, best.value)) < 0) {
			best = t
		}
	}
	return best.value
}

func (s *scheme) class(n *node) graph.Class {
	texts := slices.DeleteFunc(withoutPlainCopies(n.resolved()), func(t text) bool {
		other := t.lang == "" || !s.langs.Keeps(t.lang)
		if other && t.use <= hiddenLabel {
			s.skips["terms in other languages"]++
		}
		return other
	})
	naming := prefLabel
	if s.best(texts, prefLabel) == "" {
		naming = plainLabel
	}
	class := graph.Class{Code: n.code, Label: s.best(texts, naming), Definition: s.best(texts, definition, scopeNote), CUIs: n.cuis, SemanticTypes: n.types}
	for _, t := range texts {
		synonym := graph.Synonym{Text: t.value, Lang: t.lang, Hidden: t.use == hiddenLabel}
		if t.marks != "" {
			synonym = t.marks.Apply(synonym)
		} else if t.use == naming {
			synonym.Register, synonym.Preferred = graph.Professional, true
		}
		if t.use <= hiddenLabel {
			class.Synonyms = append(class.Synonyms, synonym)
		}
	}
	for _, parent := range n.parents {
		class.Parents = append(class.Parents, parent.code)
	}
	for _, match := range n.matches {
		if graph.IsCUI(match) {
			class.CUIs = append(class.CUIs, match)
		}
	}
	return class
}
