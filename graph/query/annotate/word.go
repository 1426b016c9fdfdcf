package annotate

import (
	"strings"
	"unicode"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// word is all that matching needs to know of a token's letters.
type word struct {
	// normal is hashOf the normal form; shift is hashBase to the power of its length.
	normal, shift uint64
	// root is the mixed hash of the root, and form a short hash of the normal
	// form. For a corrected word both are the correction's.
	root   uint64
	form   uint16
	folded uint16 // a short hash of the folded word
	cue    cueWord
	level  english.Level
	length uint8 // of the normal form, in bytes, at most 255
	traits trait
}

// trait is a set of a word's properties.
type trait uint64

const (
	filler      trait = 1 << iota // "the", "my": no part of a loose key
	link                          // "of", "in": nor is this, but it turns the order round
	copula                        // "is", "feels": likewise
	conjunction                   // "and", "or"
	opensVerb                     // "I", "will": a verb is likely to follow
	particle                      // "off", "up"
	stop                          // any function word
	modifier                      // "left", "very": may interrupt a term
	descriptive                   // "short", "broad": it may interrupt a term, or be one of several before a noun
	customary                     // "recurrent": an ontology may have no class without it
	generic                       // "mild", "thing": no mention by itself
	health                        // a common word whose first sense is bodily
	bodyPart                      // "hand", "kidney"
	sufferer                      // "patient", "episode": an adjective before it names a disorder that someone has
	symptomVerb                   // "cough", "itch": it means the same in any inflection
	nounOnly                      // "back", "cold": a mention by itself only as a noun
	ownSense                      // "drops", "burning": it does not mean what its other inflections do
	unit                          // "mg"
	fault                         // "anomaly", "defect": it has the root of "abnormal"
	vague                         // "symptom", "change": it may stand for a fault
	syndrome                      // it may stand for "disease" after a name
	enlarged                      // it may stand for "swollen"
	lacking                       // it may stand for "loss"
	commonStem                    // without its inflection it is an everyday word
	capitals                      // two or more capital letters
	lowerCase                     // no capital letter
	numeric                       // its normal form starts with a digit
	han                           // a Han character
	verbal                        // ends in -ed or -ing
	adjectival                    // ends as "diabetic" and "spinal" do
	adverb                        // ends in -ly
	substituted                   // its root is another word's, by the table of equivalents
	inLexicon                     // its root is in a term that New saw
	opensTerm                     // a term that New saw may start with it
	wholeTerm                     // a term that New saw has its letters and no more
	wholeBag                      // a term that New saw has its root and no other
	opensForm                     // a listed form may start with it
	corrected                     // misspelt
)

const hasSecondRoot = vague | syndrome | enlarged | lacking

func (w *word) is(t trait) bool { return w.traits&t != 0 }

// isEnglish reports whether the word is in a desk dictionary.
func (w *word) isEnglish() bool { return w.level <= english.Familiar }

// readWord analyses a token, whatever the vocabulary.
func readWord(token string) word { return readFolded(token, foldToken(token)) }

func readFolded(token, folded string) word {
	var buffer [48]byte
	normal := english.AppendNormal(buffer[:0], folded)
	w := word{
		normal: hashOf(normal),
		shift:  1,
		folded: shortHash(folded),
		level:  english.LevelOf(strings.TrimSuffix(folded, "'s")),
		length: uint8(min(len(normal), 255)),
		cue:    cues.words[folded],
		traits: listedTraits[string(normal)] | exactTraits[folded] | shapeOf(token, folded),
	}
	if token == "A" { // the letter, and no article
		w.traits &^= filler | stop
	}
	if len(normal) > 0 && '0' <= normal[0] && normal[0] <= '9' {
		w.traits |= numeric
	}
	if english.IsSign(token) { // a dash may look like one, so it negates nothing
		w.cue = 0
	}
	for range normal {
		w.shift *= hashBase
	}
	if w.level <= english.Everyday || w.isEnglish() && (english.IsEveryday(string(normal)) || english.IsEveryday(string(normal)+"e")) {
		w.traits |= commonStem
	}
	root, replaced := rootOf(normal)
	w.root, w.form = mix(root), uint16(mix(w.normal))
	if replaced {
		w.traits |= substituted
	}
	if w.root == faultRoot {
		w.traits |= fault
	}
	return w
}

func shortHash(s string) uint16 { return uint16(mix(hashOf(s))) }

// foldToken also drops the plural s of an acronym, which no rule could tell afterwards.
func foldToken(token string) string {
	if n := len(token); n > 2 && token[n-1] == 's' && 'A' <= token[n-2] && token[n-2] <= 'Z' {
		token = token[:n-1]
	}
	return english.Fold(token)
}

func shapeOf(token, folded string) trait {
	var t trait
	if end := strings.IndexAny(token, " -"); end > 0 {
		token = token[:end] // "Collar Bone" is no acronym
	}
	switch countCapitals(token) {
	case 0:
		t |= lowerCase
	case 1:
	default:
		t |= capitals
	}
	switch {
	case '0' <= token[0] && token[0] <= '9':
	case text.IsHan(token):
		t |= han
	case english.IsStop(folded):
		t |= stop
	case hasAnySuffix(folded, "ed", "ing"):
		t |= verbal
	case len(folded) > 4 && hasAnySuffix(folded, "ic", "ous", "ive", "al", "lar") || len(folded) > 5 && hasAnySuffix(folded, "ary"):
		t |= adjectival
	case len(folded) > 5 && hasAnySuffix(folded, "ly") && !hasAnySuffix(folded, "aly", "yly", "ily", "lly") || hasAnySuffix(folded, "ally"):
		t |= adverb
	}
	return t
}

func countCapitals(s string) int {
	n := 0
	for _, r := range s {
		if unicode.IsUpper(r) {
			n++
		}
	}
	return n
}

func hasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}
