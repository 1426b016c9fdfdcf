package release

import (
	"slices"
	"strings"

	"healthlex/graph"
)

// Vocabulary is the concepts of one moment.
type Vocabulary struct {
	Info Info
	// Ontologies are the prefixes whose codes have addresses at the OBO Foundry.
	Ontologies []string
	// Skips counts the decisions that are left out.
	Skips graph.Skips
	// Concepts and Retired are in order of id.
	Concepts []Concept
	Retired  []Retired
}

// Concept is one meaning, with what its sources and curators said of it.
type Concept struct {
	ID string
	// CUI is its own, and then its ID too. Cited are the others.
	CUI   string
	Cited []string
	// Terms are grouped by language, names first. The very first is the usual name.
	Terms []Term
	// Definitions has one for each language and register at most.
	Definitions []Definition
	Classes     []Class
	Aliases     []string
	// Mappings leave out what Classes and the CUIs show.
	Mappings []Mapping
	// Types are semantic types. Groups has the main one first.
	Types, Groups []string
	// Parents are in order of id, and Ancestors nearest first. Either may lie outside the vocabulary.
	Parents   []Parent
	Ancestors []string
}

// Term is what all sources say of one text in one language and register. Only a name and a lay name are Preferred.
type Term struct {
	graph.Synonym
	Sources []string
	// IsName marks the concept's name in the term's language.
	IsName bool
}

// Definition is the first for its language and register.
type Definition struct {
	graph.Definition
	Curated bool
}

// Class is one source's entry. A table's own id has the source's name before it.
type Class struct {
	Code, Source, Label string
	// Merged says that a curator merged it with another.
	Merged bool
}

// Mapping is a code that a concept cites.
type Mapping struct {
	graph.Xref
	Curated bool
}

// Parent is the end of an is-a edge.
type Parent struct {
	ID      string
	Sources []string
	// Vocabularies are those that give it, inside a source that holds several.
	Vocabularies []string
}

// Retired is a concept that curators took out. ReplacedBy is an id, or empty.
type Retired struct {
	ID, Name, ReplacedBy string
}

// Name is the usual name.
func (c *Concept) Name() string { return c.Terms[0].Text }

// Lang is the language of the usual name.
func (c *Concept) Lang() string { return c.Terms[0].Lang }

// Definition returns the one for a kind of reader in the language of the name, or "".
func (c *Concept) Definition(register graph.Register) string {
	for _, d := range c.Definitions {
		if d.Register == register && d.Lang == c.Lang() {
			return d.Text
		}
	}
	return ""
}

// GivesID reports whether the concept's id is a class's code.
func (c *Concept) GivesID(class Class) bool {
	return class.Code == c.ID || class.Code == graph.GlobalID(class.Source, c.ID)
}

// Concept returns the one with exactly an id, or nil.
func (v *Vocabulary) Concept(id string) *Concept {
	i, found := slices.BinarySearchFunc(v.Concepts, id, func(c Concept, id string) int { return strings.Compare(c.ID, id) })
	if !found {
		return nil
	}
	return &v.Concepts[i]
}

// ByCurators reports whether the curators are among some sources.
func ByCurators(sources []string) bool { return slices.Contains(sources, graph.Curators) }
