package graph

// ConceptNo numbers the concepts of one resolved vocabulary densely from zero.
// It is never stored.
type ConceptNo uint32

// Concept is one meaning, with all that its classes say of it.
type Concept struct {
	No ConceptNo
	// ID is CUI where the concept has one of its own, else its first code.
	ID  string
	CUI string
	// CUIs are all that its classes cite, its own first.
	CUIs  []string
	Codes []Code
	// Name is the professional name. LayName is the preferred consumer one
	// in the same language, or empty.
	Name, LayName string
	Definition    string
	// LayDefinition is for consumers, in English, or empty.
	LayDefinition string
	SemanticTypes []string
	// Groups are the ids of its semantic groups, the main one first.
	Groups []string
	// Branches are those of its classes.
	Branches []string
	// Synonyms are in the order of Codes. One text stands once for each
	// source and register that asserts it.
	Synonyms []Assertion
	Parents  []ConceptNo
}

// Code is a class as part of a concept.
type Code struct {
	ID, Source, Label string
	CUIs, Aliases     []string
}

// Assertion is a synonym with the source and class that assert it.
type Assertion struct {
	Synonym
	Source, Code string
	// AsName and AsLayName mark what curators chose as such, in its language.
	AsName, AsLayName bool
}

// Match is a concept found for a search or a phrase.
type Match struct {
	Concept ConceptNo
	// Term is the synonym that matched best, as its source spells it.
	Term  string
	Scope Scope
	// Score is in (0, 1].
	Score float64
	// Reasons are given on request.
	Reasons []Reason
}

// Reason is one step in the making of a score. The factors of a score's reasons multiply to it.
type Reason struct {
	// Name is one word, for programs. Detail is for people.
	Name   string
	Factor float64
	Detail string
}
