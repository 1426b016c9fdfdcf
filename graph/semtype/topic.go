package semtype

import (
	"cmp"
	"slices"
	"strings"
)

// topicWords are the words that say what kind of thing a health topic's title names. They are model-written.
var topicWords = byMember(map[string]string{
	"ACTI": "safety exercise fitness preparation preparedness smoking drinking driving violence quitting prevention use control",
	"CHEM": "medicines medications drugs vaccine vaccines supplements vitamins thinners relievers steroids products fats inhalants",
	"DEVI": "aids devices limbs pacemakers defibrillators wear",
	"DISO": "disease diseases disorder disorders injuries injury infection infections problems conditions complications defects " +
		"cancer tumors syndrome pain pressure bleeding bites stings abuse misuse addiction reactions flu fever loss " +
		"poisoning emergencies allergy cysts ulcer wounds fractures strains disabilities leukemia diabetes asthma obesity " +
		"illness malformations dysfunction impairment fevers dislocations dizziness hiv/aids",
	"PROC": "surgery test tests testing screening therapy therapies treatment transplantation replacement imaging scans " +
		"rehabilitation care management checkup diet diets donation chemotherapy shot grafts ligation panel immunization support",
})

// OfTopic returns the group that the title of a health topic implies, in lower
// case: that of the last telling word before any "in", "for" or "during". What
// has none, such as "women's health", is an idea.
func OfTopic(title string) Set {
	words := strings.Fields(title)
	if end := slices.IndexFunc(words, func(w string) bool { return w == "in" || w == "for" || w == "during" }); end > 0 {
		words = words[:end]
	}
	var set Set
	for _, word := range words {
		set = cmp.Or(topicWords[strings.Trim(word, ",:()")], set)
	}
	return cmp.Or(set, SetOf("CONC"))
}
