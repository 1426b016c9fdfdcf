package annotate

import "healthlex/internal/english"

// exactTraits is keyed by folded word.
var exactTraits = addTraits(map[string]trait{}, english.List, map[string]trait{
	"determiners": filler, "prepositions": link, "copulas": copula, "before-verb": opensVerb, "descriptive": descriptive,
	"customary": customary, "particles": particle, "conjunctions": conjunction, "modifiers": modifier, "units": unit,
	"informal-stop": stop, "own-sense": ownSense,
})

// listedTraits is keyed by normal word.
var listedTraits = addTraits(map[string]trait{
	"morphology": filler, english.Normalize("syndrome"): syndrome, english.Normalize("enlarged"): enlarged, "lack": lacking,
}, english.NormalList, map[string]trait{
	"noun-only": nounOnly, "sufferers": sufferer, "vague": vague, "generic": generic,
	"health": health, "body-parts": health | bodyPart, "symptom-verbs": health | symptomVerb,
})

// addTraits gives the words of each of English's lists a trait.
func addTraits(traits map[string]trait, read func(list string) []string, lists map[string]trait) map[string]trait {
	for list, t := range lists {
		for _, word := range read(list) {
			traits[word] |= t
		}
	}
	return traits
}
