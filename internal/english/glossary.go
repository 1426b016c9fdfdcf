package english

import (
	"slices"
	"strings"
	"sync"
)

// Gloss is plain words for a piece of jargon.
type Gloss struct {
	Spellings []string
	Plain     string
	Reach     Reach
}

// Reach says where a gloss holds. A later one holds in more places.
type Reach uint8

// The reaches.
const (
	Whole     Reach = iota // only of the term taken whole: "hypertension", but not in "portal hypertension"
	Part                   // in any phrase: "stenosis"
	Qualifier              // in any phrase, whose meaning it leaves alone: "bilateral"
)

// Glossary returns the glosses, which callers must not change.
var Glossary = sync.OnceValue(func() (glosses []Gloss) {
	endings := List("transparent-endings")
	for _, list := range []struct {
		name  string
		reach Reach
	}{{"plain-terms", Whole}, {"plain-medicines", Whole}, {"plain-parts", Part}, {"plain-qualifiers", Qualifier}} {
		for _, line := range Lines(list.name) {
			spellings, plain, _ := strings.Cut(line, " = ")
			gloss := Gloss{strings.Split(spellings, ", "), plain, list.reach}
			first := gloss.Spellings[0]
			if !strings.Contains(first, " ") && slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(first, ending) }) {
				gloss.Reach = max(gloss.Reach, Part)
			}
			glosses = append(glosses, gloss)
		}
	}
	return glosses
})
