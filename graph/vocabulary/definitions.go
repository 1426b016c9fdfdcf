package vocabulary

import (
	"slices"

	"healthlex/graph"
)

// Definition is what one source says that a concept means.
type Definition struct {
	graph.Definition
	Source, Code string
}

// Definitions returns the curators', and then those of all of a concept's classes, in the order of its codes.
func (v *Vocabulary) Definitions(no graph.ConceptNo) []Definition {
	var definitions []Definition
	for _, d := range v.definitions.Get(no) {
		definitions = append(definitions, Definition{d, graph.Curators, v.code(v.classesOf(no)[0])})
	}
	for _, class := range v.classesOf(no) {
		e, synonyms := v.unpack(class, nil)
		source := v.sourceOfClass(class).Name
		if e.Definition != "" {
			own := graph.Definition{Text: e.Definition, Lang: graph.English, Register: graph.Professional}
			for _, s := range synonyms {
				if s.Text == e.Label && s.Preferred {
					own.Lang = s.Lang
					break
				}
			}
			definitions = append(definitions, Definition{own, source, e.Code})
		}
		for _, d := range e.details.definitions() {
			definitions = append(definitions, Definition{d, source, e.Code})
		}
	}
	return definitions
}

// DefinitionFor returns a concept's first definition for one kind of reader in a language, or "".
func (v *Vocabulary) DefinitionFor(no graph.ConceptNo, register graph.Register, lang string) string {
	for _, d := range v.Definitions(no) {
		if d.Register == register && d.Lang == lang {
			return d.Text
		}
	}
	return ""
}

// define replaces the curators' definition for one kind of reader in one language.
func (v *Vocabulary) define(no graph.ConceptNo, d graph.Definition) {
	definitions := slices.DeleteFunc(slices.Clone(v.definitions.Get(no)), func(old graph.Definition) bool {
		return old.Register == d.Register && old.Lang == d.Lang
	})
	if d.Text != "" {
		definitions = append(definitions, d)
	}
	v.definitions.Set(no, definitions)
}

// CuratedDefinitions returns those that curators gave a concept. It must not be changed.
func (v *Vocabulary) CuratedDefinitions(no graph.ConceptNo) []graph.Definition {
	return v.definitions.Get(no)
}
