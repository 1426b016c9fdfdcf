// Package language turns the ways in which files name a language into the
// codes that the graph holds.
package language

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// spellings are names, and the three-letter codes of UMLS that BCP 47 lacks.
var spellings = map[string]string{
	"baq": "eu", "chi": "zh", "cze": "cs", "dut": "nl", "fre": "fr", "ger": "de", "gre": "el", "ice": "is", "rum": "ro", "scr": "hr",
	"arabic": "ar", "chinese": "zh", "czech": "cs", "danish": "da", "dutch": "nl", "english": "en", "finnish": "fi",
	"french": "fr", "german": "de", "greek": "el", "hebrew": "he", "hindi": "hi", "hungarian": "hu", "italian": "it",
	"japanese": "ja", "korean": "ko", "latin": "la", "norwegian": "no", "polish": "pl", "portuguese": "pt",
	"russian": "ru", "spanish": "es", "swedish": "sv", "turkish": "tr", "ukrainian": "uk", "vietnamese": "vi",
	"中文": "zh", "cn": "zh", "jp": "ja",
}

// withdrawn gives today's code for the older one that ParseBase makes of "heb" and the like.
var withdrawn = map[string]string{"iw": "he", "in": "id", "ji": "yi", "jw": "jv", "mo": "ro"}

// Parse returns the ISO 639-1 code for a tag (en-GB, zh_CN), a three-letter code
// (ENG, FRE) or a common English name. A language without one keeps its three letters.
func Parse(name string) (string, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	if end := strings.IndexAny(key, "-_ ("); end > 0 {
		key = key[:end]
	}
	if code, ok := spellings[key]; ok {
		return code, nil
	}
	base, err := language.ParseBase(key)
	if err != nil {
		return "", fmt.Errorf("found language %q, want a code such as en or zh", name)
	}
	return cmp.Or(withdrawn[base.String()], base.String()), nil
}

// Filter is the languages to load, as Parse gives them. An empty one keeps all.
type Filter []string

// Keeps reports whether terms in the language are loaded.
func (f Filter) Keeps(code string) bool { return len(f) == 0 || slices.Contains(f, code) }
