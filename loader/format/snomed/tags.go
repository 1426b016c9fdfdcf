package snomed

import (
	"strings"

	"healthlex/internal/input"
)

// tagsByGroup lists the semantic tags that end fully specified names. Those
// under no group span several, so the concept's branch tells.
var tagsByGroup = map[string]string{
	"ANAT": "body structure|cell|cell structure|specimen",
	"CHEM": "substance|product|medicinal product|medicinal product form|clinical drug|real clinical drug|real medicinal product|packaged clinical drug|virtual clinical drug",
	"CONC": "qualifier value|attribute|core metadata concept|foundation metadata concept|link assertion|linkage concept|namespace concept|navigational concept|" +
		"special concept|metadata|OWL metadata concept|record artifact|assessment scale|staging scale|tumor staging|religion/philosophy|social concept|" +
		"disposition|role|dose form|basic dose form|administration method|intended site|release characteristic|state of matter|transformation|unit of presentation",
	"ACTI": "life style",
	"DISO": "disorder|finding|morphologic abnormality|situation",
	"GEOG": "geographic location|environment",
	"LIVB": "organism|person|ethnic group|racial group",
	"OCCU": "occupation",
	"PHEN": "event|physical force",
	"PHYS": "observable entity",
	"PROC": "procedure|regime/therapy",
	"":     "physical object",
}

var groupByTag = func() map[string]string {
	groups := map[string]string{}
	for group, tags := range tagsByGroup {
		for tag := range strings.SplitSeq(tags, "|") {
			groups[tag] = group
		}
	}
	return groups
}()

// cutTag parts a fully specified name from its tag, in whatever language.
func cutTag(fullName string) (name, tag string) {
	fullName = input.Tidy(fullName)
	if open := strings.LastIndex(fullName, " ("); open > 0 && strings.HasSuffix(fullName, ")") {
		return fullName[:open], fullName[open+2 : len(fullName)-1]
	}
	return fullName, ""
}

// Untag is for SNOMED CT's terms in others' tables, where nothing marks the
// fully specified names. It removes a tag that it knows, and gives its group.
func Untag(text string) (name, group string) {
	name, tag := cutTag(text)
	if group, known := groupByTag[tag]; known {
		return name, group
	}
	return text, ""
}
