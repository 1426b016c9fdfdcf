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
	"LIVB": "virus viruses bacteria parasites",
	"PROC": "surgery test tests testing screening therapy therapies treatment transplantation replacement imaging scans " +
		"rehabilitation care management checkup diet diets donation chemotherapy shot grafts ligation panel immunization support " +
		"procedure procedures removal operation",
})

// OfTitle returns the group of the last telling word of a health topic's title before any "in", "for" or "during", if there is one.
func OfTitle(title string) (set Set) {
	for _, word := range head(title) {
		set = cmp.Or(topicWords[word], set)
	}
	return set
}

// OfTopic returns the group that a topic's title implies, or else its
// summary's "Angina is chest pain". What has none, such as "Women's Health", is an idea.
func OfTopic(title, summary string) Set {
	const reach = 4
	set := OfTitle(title)
	if words := head(summary); set == 0 && !strings.Contains(strings.ToLower(title), "health") {
		if verb := slices.IndexFunc(words, func(w string) bool { return w == "is" || w == "are" }); verb > 0 && slices.ContainsFunc(head(title), func(w string) bool { return slices.Contains(words[:verb], w) }) {
			for _, word := range words[verb:min(verb+1+reach, len(words))] {
				set = cmp.Or(set, topicWords[word])
			}
		}
	}
	return cmp.Or(set, SetOf("CONC"))
}

// head returns a text's words, in lower case, up to the first that starts a circumstance.
func head(text string) []string {
	words := strings.Fields(strings.ToLower(text))
	for i, word := range words {
		if i > 0 && (word == "in" || word == "for" || word == "during") {
			return words[:i]
		}
		words[i] = strings.Trim(word, ".,:()")
	}
	return words
}
