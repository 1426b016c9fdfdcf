package similar

import "healthlex/internal/english"

// intents is a set of the kinds of thing that a question asks about its topic.
// It is empty for one that asks about the topic in general.
type intents uint32

// cues gives the intents that a normal word shows.
var cues = func() map[string]intents {
	cues := map[string]intents{}
	for kind, words := range []string{
		"treat treatment cure therapy remedy heal relieve relief rid fix manage surgery help",
		"cause why reason trigger contribute",
		"symptom sign",
		"diagnose diagnosis test detect screening exam",
		"prevent prevention avoid protect",
		"outlook prognosis expectancy survival survive fatal recover recovery permanent",
		"inherit hereditary genetic gene",
		"risk susceptible contagious catch",
		"complication",
		"dose dosage overdose mg taper",
		"side reaction adverse",
		"interact interaction together mix combine",
		"safe safety precaution warning dangerous",
		"store storage disposal dispose expire refrigerate",
		"research trial study",
		"diet dietary food eat",
		"support",
		"brand generic",
		"prevalence incidence statistics affected",
	} {
		for _, normal := range english.NormalWords(words) {
			cues[normal] |= 1 << kind
		}
	}
	return cues
}()

// Aspect is the kinds of thing that a text asks, such as a cause or a dose.
type Aspect struct{ intents intents }

// AspectOf reads a text's aspect from its words.
func AspectOf(text string) (a Aspect) {
	for _, normal := range english.NormalWords(text) {
		a.intents |= cues[normal]
	}
	return a
}

var drugAspect = AspectOf("dose side interact safe store brand")

// OfDrug reports whether the aspect is one in which a drug cannot stand for another.
func (a Aspect) OfDrug() bool { return a.intents&drugAspect.intents != 0 }

// Has reports whether a doc asks any of what an aspect does.
func (x *Index) Has(no uint32, a Aspect) bool { return x.intents[no]&a.intents != 0 }
