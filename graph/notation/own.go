package notation

// The spellings by which an export says what SKOS and OBO have no place for,
// so that loading it loses nothing.

import (
	"net/url"
	"strings"

	"healthlex/graph"
	"healthlex/internal/language"
)

// OwnPrefix and OwnBase start the CURIE and the IRI of an id that has no form of its own.
const (
	OwnPrefix = "healthlex:"
	OwnBase   = "urn:healthlex:id:"
)

// PropertyBase starts the IRIs of an export's own properties. MarksProperty gives a SKOS-XL label its Marks.
const (
	PropertyBase  = "urn:healthlex:property:"
	MarksProperty = PropertyBase + "marks"
	// IDProperty gives the id of a concept whose IRI is under a release's base.
	IDProperty = PropertyBase + "id"
)

// A semantic type is an OBO xref with TypePrefix, or in RDF the TypeProperty
// with an IRI under TypeBase, as BioPortal writes it.
const (
	TypePrefix   = "STY:"
	TypeProperty = "http://bioportal.bioontology.org/ontologies/umls/hasSTY"
	TypeBase     = "http://purl.bioontology.org/ontology/STY/"
)

// TermUses is the code system, in a FHIR export, that says who uses a designation.
const TermUses = "urn:healthlex:CodeSystem:term-use"

// Restricted stands in the credit of a source that the UMLS licence restricts.
const Restricted = "restricted by the UMLS licence"

// Wrap spells any id as a CURIE of letters, digits and "%-._~" that Code undoes.
func Wrap(id string) string {
	return OwnPrefix + strings.ReplaceAll(url.QueryEscape(id), "+", "%20")
}

func unwrap(id string) (string, bool) {
	local, ok := strings.CutPrefix(id, OwnPrefix)
	if !ok {
		if local, ok = strings.CutPrefix(id, OwnBase); !ok {
			return "", false
		}
	}
	code, err := url.PathUnescape(local)
	return code, err == nil
}

// Marks are words that describe a synonym: its register, its scope, "preferred",
// "abbreviation", "hidden", and its language after an "@".
type Marks string

// MarksOf returns the marks that turn assumed into s. They cannot clear a flag.
func MarksOf(s, assumed graph.Synonym) Marks {
	var words []string
	add := func(needed bool, word string) {
		if needed {
			words = append(words, word)
		}
	}
	add(s.Register != assumed.Register, s.Register.String())
	add(s.Scope != assumed.Scope, s.Scope.String())
	add(s.Preferred && !assumed.Preferred, "preferred")
	add(s.Abbreviation && !assumed.Abbreviation, "abbreviation")
	add(s.Hidden && !assumed.Hidden, "hidden")
	add(s.Lang != assumed.Lang, "@"+s.Lang)
	return Marks(strings.Join(words, " "))
}

// Apply returns s as the marks describe it. It ignores words that it does not know.
func (m Marks) Apply(s graph.Synonym) graph.Synonym {
	for word := range strings.FieldsSeq(string(m)) {
		s.Preferred = s.Preferred || word == "preferred"
		s.Abbreviation = s.Abbreviation || word == "abbreviation"
		s.Hidden = s.Hidden || word == "hidden"
		if tag, ok := strings.CutPrefix(word, "@"); ok {
			if lang, err := language.Parse(tag); err == nil {
				s.Lang = lang
			}
		} else if register, err := graph.ParseRegister(word); err == nil {
			s.Register = register
		} else if scope, err := graph.ParseScope(word); err == nil {
			s.Scope = scope
		}
	}
	return s
}
