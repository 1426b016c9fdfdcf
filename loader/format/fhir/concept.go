package fhir

import (
	"cmp"

	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/loader/format/ontology"
)

// addAll adds the concepts of a code system.
func (s *system) addAll(codeSystem element) {
	first := len(s.Terms)
	s.addBelow(codeSystem, "")
	for i := first; i < len(s.Terms); i++ {
		s.Terms[i].Parents = s.parents[s.Terms[i].ID]
	}
}

func (s *system) addBelow(e element, parent string) {
	for concept := range e.all("concept") {
		if concept.get("code") == "" {
			s.skips["concepts without a code"]++
			s.addBelow(concept, parent)
			continue
		}
		t := s.term(concept)
		s.Terms = input.Append(s.Terms, t)
		if parent != "" {
			s.link(t.ID, parent)
		}
		if t.Obsolete {
			t.ID = parent // its children stay below what is left
		}
		s.addBelow(concept, t.ID)
	}
}

func (s *system) link(child, parent string) {
	if s.isA {
		s.parents[child] = append(s.parents[child], parent)
	} else {
		s.skips["edges of a hierarchy that is not is-a"]++
	}
}

func (s *system) term(concept element) ontology.Term {
	t := ontology.Term{ID: s.code(concept.get("code"))}
	display := ontology.Text{Use: ontology.PreferredName, Value: concept.get("display"), Tag: s.language}
	if display.Marks = marksOf(concept); display.Marks != "" {
		display.Marks += " preferred" // an export leaves that unsaid of a name
	}
	t.Add(display)
	t.Add(ontology.Text{Use: ontology.Definition, Value: concept.get("definition"), Tag: s.language})
	for d := range concept.all("designation") {
		t.Add(s.designation(d, concept.get("display") != ""))
	}
	for p := range concept.all("property") {
		value := cmp.Or(p.get("valueCode"), p.get("valueBoolean"), p.get("valueString"), p.child("valueCoding").get("code"))
		switch name := cmp.Or(s.properties[p.get("code")], p.get("code")); {
		case value == "":
		case name == "parent", name == "subsumedBy":
			s.link(t.ID, s.code(value))
		case name == "child":
			s.link(s.code(value), t.ID)
		case name == "inactive" && value == "true", name == "status" && (value == "retired" || value == "inactive"):
			t.Obsolete = true
		case name == notation.PropertyBase+"otherTerm":
			t.Add(ontology.Text{Use: ontology.ExactSynonym, Value: value, Tag: s.language, Marks: marksOf(p)})
		case s.exported:
			t.Annotate(name, value)
		}
	}
	return t
}

func marksOf(e element) notation.Marks {
	for extension := range e.all("extension") {
		if extension.get("url") == notation.MarksProperty {
			return notation.Marks(extension.get("valueString"))
		}
	}
	return ""
}

// uses are the codes of a designation's use. The numbers are SNOMED CT's fully
// specified name, which ends in a tag such as "(disorder)", and its definition.
var uses = map[string]ontology.Use{
	"display": ontology.Name, "preferredForLanguage": ontology.Name, "definition": ontology.Definition,
	"900000000000003001": ontology.HiddenSynonym, "900000000000550004": ontology.Definition,
}

// designation is a name if it has no use and no display stands in its language.
// Any other use is a synonym's type.
func (s *system) designation(d element, displayed bool) ontology.Text {
	use := d.child("use")
	text := ontology.Text{Use: uses[use.get("code")], Value: d.get("value"), Tag: cmp.Or(d.get("language"), s.language), Marks: marksOf(d)}
	switch {
	case text.Use != ontology.Unused:
	case use.get("code") == "" && (!displayed || cmp.Or(text.Tag, "en") != cmp.Or(s.language, "en")):
		text.Use = ontology.Name
	default:
		text.Use, text.Type = ontology.ExactSynonym, use.get("code")+" "+use.get("display")
		for more := range d.all("additionalUse") {
			text.Type += " " + more.get("code") + " " + more.get("display")
		}
	}
	return text
}
