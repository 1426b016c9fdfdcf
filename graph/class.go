package graph

import "slices"

// Class is one source's entry for a meaning. Classes of different sources are
// joined into concepts.
type Class struct {
	// Code is unique within the source: a CUI, a CURIE such as HP:0000217, an
	// IRI, or a table's own id.
	Code string
	// Label is the source's name for the class. It also stands in Synonyms,
	// as an exact and preferred one.
	Label    string
	Synonyms []Synonym
	// CUIs are the class's cross-references to UMLS.
	CUIs []string
	// Aliases are other codes that find the class: alternative ids, and
	// retired ids whose chain of replacements ends here.
	Aliases []string
	// Parents are codes. They may belong to another source, or to none loaded.
	Parents []string
	// Lineages say which vocabulary gives a parent, in a source that holds several, as UMLS does,
	// and which edges of an export do not chain. They override Parents with the same code.
	Lineages []Lineage
	// Definition is the source's own, written for professionals.
	Definition string
	// Definitions are the others: those for consumers, and translations.
	Definitions []Definition
	// SemanticTypes are UMLS type ids such as T047.
	SemanticTypes []string
	// Group is the id of a semantic group, such as DISO, where the source or its user gives one.
	Group string
	// Branches are the class's places in its source's own tree, such as MeSH's tree number C19.246.
	Branches []string
	// Xrefs cite codes of other vocabularies, loaded or not. Those of UMLS are in CUIs.
	Xrefs []Xref
}

// Lineage is one vocabulary's word that a class has a parent.
type Lineage struct {
	Parent, Vocabulary string
}

// What an export's Lineages have in place of a vocabulary. Each holds for the class alone: no chain leads through it.
const (
	// UnchainedParent is a direct parent.
	UnchainedParent = "(parent)"
	// RemoteAncestor is no parent, and no chain of parents reaches it.
	RemoteAncestor = "(ancestor)"
)

// Definition says what a class means, to one kind of reader.
type Definition struct {
	Text, Lang string
	Register   Register
}

// Xref is a code that a class cites.
type Xref struct {
	Code     string
	Relation Relation
}

// Relation says how the meaning of a cited code compares with that of the class that cites it.
type Relation string

// The relations. Cited is a bare cross-reference, which promises nothing. A
// BroadMatch means more than the class, a NarrowMatch less.
const (
	Cited        Relation = "xref"
	ExactMatch   Relation = "exact"
	CloseMatch   Relation = "close"
	BroadMatch   Relation = "broad"
	NarrowMatch  Relation = "narrow"
	RelatedMatch Relation = "related"
)

var relations = []Relation{ExactMatch, CloseMatch, BroadMatch, NarrowMatch, RelatedMatch, Cited}

// CompareRelations puts the closer relation first, and a bare cross-reference last.
func CompareRelations(a, b Relation) int {
	return slices.Index(relations, a) - slices.Index(relations, b)
}

// Inverse is the relation as the cited code would state it.
func (r Relation) Inverse() Relation {
	switch r {
	case BroadMatch:
		return NarrowMatch
	case NarrowMatch:
		return BroadMatch
	default:
		return r
	}
}

// Mapping compares the meanings of two codes or CUIs.
type Mapping struct {
	Subject, Object string
	// Relation is that of Object to Subject. It is empty where they mean exactly the same.
	Relation Relation
}

// Exclusion says that a consumer vocabulary must not give Term to the concept
// CUI. With no Term it names a stop concept, which gets none of its terms.
type Exclusion struct {
	CUI, Term string
}

// IsCUI reports whether id has the form of a UMLS concept identifier.
func IsCUI(id string) bool {
	if len(id) != 8 || id[0] != 'C' {
		return false
	}
	for _, digit := range id[1:] {
		if digit < '0' || digit > '9' {
			return false
		}
	}
	return true
}
