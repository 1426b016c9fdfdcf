package ontology

import (
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/graph/semtype"
)

// Term is a class as a file states it, with its ids as notation.Code spells them.
type Term struct {
	ID    string
	Texts []Text
	// Xrefs are as written, CUIs among them.
	Xrefs                  []graph.Xref
	Parents, SemanticTypes []string
	AltIDs, ReplacedBy     []string
	// Lineages are the edges of an export that do not chain.
	Lineages []graph.Lineage
	// Group is the id of a semantic group. LayDefinition is in the language of the name.
	Group, LayDefinition string
	Obsolete             bool
}

// Text is a name, a synonym or a definition.
type Text struct {
	Use   Use
	Value string
	// Tag is the language as the file writes it, if it does.
	Tag string
	// Type is the id of a synonym's type.
	Type  string
	Marks notation.Marks
}

// Use is what a property's value is for. Among names, and among definitions, the lowest is best.
type Use uint8

// The uses. Those of synonyms are in the order of graph.Scope.
const (
	Unused Use = iota
	PreferredName
	Name
	ExactSynonym
	BroadSynonym
	NarrowSynonym
	RelatedSynonym
	HiddenSynonym
	Definition
	ScopeNote
	Xref
	exactMatch
	closeMatch
	broadMatch
	narrowMatch
	relatedMatch
	cui
	semanticType
	semanticGroup
	layDefinition
	unchainedParent
	otherAncestor
	altID
	replacedBy
	deprecated
)

// SynonymOf is the use of a synonym with a scope.
func SynonymOf(scope graph.Scope) Use { return ExactSynonym + Use(scope) }

// IsName reports whether u is that of a name.
func (u Use) IsName() bool { return u == PreferredName || u == Name }

// IsTerm reports whether u is that of a name or a synonym.
func (u Use) IsTerm() bool { return PreferredName <= u && u <= HiddenSynonym }

// IsDefinition reports whether u is that of a definition, or of what may stand for one.
func (u Use) IsDefinition() bool { return u == Definition || u == ScopeNote }

// Relation is that of a match or an xref, and empty for other uses.
func (u Use) Relation() graph.Relation { return relations[u] }

var relations = map[Use]graph.Relation{
	Xref: graph.Cited, exactMatch: graph.ExactMatch, closeMatch: graph.CloseMatch,
	broadMatch: graph.BroadMatch, narrowMatch: graph.NarrowMatch, relatedMatch: graph.RelatedMatch,
}

// uses has the properties of RDFS, SKOS, oboInOwl and BioPortal, and those that
// ontologies coin for the same jobs, by local name in lower case without marks.
// Properties that have only a number stand under their code.
var uses = map[string]Use{
	"preflabel": PreferredName, "preferredname": PreferredName, "label": Name,
	"altlabel": ExactSynonym, "synonym": ExactSynonym, "synonyms": ExactSynonym, "alternativeterm": ExactSynonym,
	"hasexactsynonym": ExactSynonym, "exactsynonym": ExactSynonym, "IAO:0000118": ExactSynonym, "NCIT:P90": ExactSynonym,
	"hasbroadsynonym": BroadSynonym, "hasnarrowsynonym": NarrowSynonym,
	"hasrelatedsynonym": RelatedSynonym, "hassynonym": RelatedSynonym, "hiddenlabel": HiddenSynonym,
	"definition": Definition, "hasdefinition": Definition, "IAO:0000115": Definition, "NCIT:P97": Definition, "scopenote": ScopeNote,
	"hasdbxref": Xref, "exactmatch": exactMatch, "closematch": closeMatch,
	"broadmatch": broadMatch, "narrowmatch": narrowMatch, "relatedmatch": relatedMatch,
	"cui": cui, "umlscui": cui, "NCIT:P207": cui, "tui": semanticType, "hassty": semanticType, "NCIT:P106": semanticType,
	"semanticgroup": semanticGroup, "laydefinition": layDefinition, "unchainedparent": unchainedParent, "otherancestor": otherAncestor,
	"hasalternativeid": altID, "isreplacedby": replacedBy, "IAO:0100001": replacedBy, "deprecated": deprecated,
}

// UseOf tells the use of a property by its IRI or CURIE.
func UseOf(property string) Use {
	if use, known := uses[notation.Code(property)]; known {
		return use
	}
	return uses[strings.ToLower(strings.ReplaceAll(notation.LocalName(property), "_", ""))]
}

// Annotate notes a property of the term, if it is one that the graph uses.
func (t *Term) Annotate(property, value string) { t.Add(Text{Use: UseOf(property), Value: value}) }

// Add notes a value of any use.
func (t *Term) Add(v Text) {
	switch value := strings.TrimSpace(v.Value); {
	case value == "":
	case v.Use.IsTerm(), v.Use.IsDefinition():
		t.Texts = append(t.Texts, v)
	case v.Use.Relation() != "":
		t.Xrefs = append(t.Xrefs, graph.Xref{Code: value, Relation: v.Use.Relation()})
	case v.Use == cui:
		t.Cite("UMLS:" + notation.LocalName(value))
	case v.Use == semanticType:
		if found, known := semtype.Find(notation.LocalName(value)); known {
			t.SemanticTypes = append(t.SemanticTypes, found.ID)
		}
	case v.Use == semanticGroup:
		group, _ := semtype.FindGroup(value)
		t.Group = group.ID
	case v.Use == layDefinition:
		t.LayDefinition = v.Value
	case v.Use == unchainedParent:
		t.Lineages = append(t.Lineages, graph.Lineage{Parent: notation.Code(value), Vocabulary: graph.UnchainedParent})
	case v.Use == otherAncestor:
		t.Lineages = append(t.Lineages, graph.Lineage{Parent: notation.Code(value), Vocabulary: graph.RemoteAncestor})
	case v.Use == altID:
		t.AltIDs = append(t.AltIDs, notation.Code(value))
	case v.Use == replacedBy:
		t.ReplacedBy = append(t.ReplacedBy, notation.Code(value))
	case v.Use == deprecated:
		t.Obsolete = strings.EqualFold(value, "true") || value == "1"
	}
}

// mondoRelations are what Mondo writes among an xref's sources.
var mondoRelations = map[string]graph.Relation{
	"MONDO:equivalentTo": graph.ExactMatch, "MONDO:relatedTo": graph.RelatedMatch, "MONDO:directSiblingOf": graph.RelatedMatch,
	"MONDO:mondoIsNarrowerThanSource": graph.BroadMatch, "MONDO:mondoIsBroaderThanSource": graph.NarrowMatch,
}

// Cite notes an xref, with the relation that one of its sources may state.
func (t *Term) Cite(code string, sources ...string) {
	xref := graph.Xref{Code: strings.TrimSpace(code), Relation: graph.Cited}
	for _, source := range sources {
		if relation, stated := mondoRelations[source]; stated && graph.CompareRelations(relation, xref.Relation) < 0 {
			xref.Relation = relation
		}
	}
	t.Xrefs = append(t.Xrefs, xref)
}
