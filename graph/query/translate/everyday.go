package translate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

var everyday = sync.OnceValue(func() lexicon { return parseLexicon(english.Lines("everyday")) })

type lexicon struct {
	// wordings lists each wording under every word that can fill its first place.
	wordings map[string][]wording
	// words are all that can fill a place.
	words wordlist.List
	// meant holds the normal words of the meanings.
	meant map[string]bool
}

type wording struct {
	// places holds, for each word of the wording, the normal words that can fill it.
	places   [][]string
	meanings [][]word
	// qualifies marks a named choice by itself, such as the words for "less", which is no whole complaint.
	qualifies bool
}

func parseLexicon(lines []string) lexicon {
	l, choices := lexicon{wordings: map[string][]wording{}, meant: map[string]bool{}}, map[string][]string{}
	for _, line := range lines {
		if left, right, _ := strings.Cut(line, ":"); line[0] == '@' {
			choices[left] = parsePlace(strings.TrimSpace(right), choices)
		} else {
			l.add(left, right, choices)
		}
	}
	var words wordlist.Builder
	for _, wordings := range l.wordings {
		for _, w := range wordings {
			for _, normal := range slices.Concat(w.places...) {
				words.Add(normal)
			}
		}
	}
	l.words, _ = words.Build()
	return l
}

func (l lexicon) add(meaningList, wordingList string, choices map[string][]string) {
	var meanings [][]word
	for meaning := range strings.SplitSeq(meaningList, "|") {
		meanings = append(meanings, parse(meaning).words)
	}
	for _, w := range slices.Concat(meanings...) {
		l.meant[w.normal] = true
	}
	for source := range strings.SplitSeq(wordingList, ",") {
		w := wording{meanings: meanings}
		for place := range strings.FieldsSeq(source) {
			w.places = append(w.places, parsePlace(place, choices))
		}
		w.qualifies = choices[strings.TrimSpace(source)] != nil
		for _, normal := range w.places[0] {
			l.wordings[normal] = append(l.wordings[normal], w)
		}
	}
}

func parsePlace(place string, choices map[string][]string) []string {
	var normals []string
	for choice := range strings.SplitSeq(place, "/") {
		if named, ok := choices[choice]; ok {
			normals = append(normals, named...)
		} else {
			normals = append(normals, normalize(text.Fold(choice)))
		}
	}
	slices.Sort(normals)
	return slices.Compact(normals)
}

// has reports whether a normal word is in any wording or meaning.
func (l lexicon) has(normal string) bool {
	_, listed := l.words.Find(normal)
	return listed || l.meant[normal]
}

// A form is a word of the lexicon that a phrase's word may be.
type form struct {
	normal   string
	strength float64
}

// forms returns a word's forms, surest first. One that the vocabulary knows is not respelt.
func (l lexicon) forms(w word, known bool) []form {
	forms := []form{{cmp.Or(unitOf(w.folded), w.normal), 1}}
	if _, listed := l.words.Find(w.normal); listed || w.filler {
		return forms
	}
	for _, no := range l.words.Derived(w.normal) {
		// "Sleeplessness" means what "sleepless" does; "mood" does not mean "moody".
		if base := l.words.Word(no); len(base) < len(w.normal) {
			forms = append(forms, form{base, derivedStrength})
		}
	}
	if !known {
		for _, near := range l.words.Respellings(w.folded) {
			forms = append(forms, form{near.Text, spellingStrength(near)})
		}
	}
	slices.SortStableFunc(forms, func(a, b form) int { return cmp.Compare(b.strength, a.strength) })
	return forms
}

// rewrites returns the meanings of the wordings in a phrase, those of the longest first.
func (l lexicon) rewrites(words []word, known func(normal string) bool) []rewrite {
	forms := make([][]form, len(words))
	for i, w := range words {
		forms[i] = l.forms(w, known(w.normal))
		if w.cancelled {
			forms[i] = nil
			if i == 0 || !words[i-1].cancelled {
				forms[i] = []form{{normalize("excessive"), 1}}
			}
		}
	}
	var found []rewrite
	for at := range words {
		for _, first := range forms[at] {
			for _, w := range l.wordings[first.normal] {
				if positions, strength := w.around(forms, at); strength > 0 {
					for _, meaning := range w.meanings {
						found = append(found, rewrite{positions, qualify(meaning, words, positions), first.strength * strength})
					}
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b rewrite) int {
		return cmp.Or(cmp.Compare(bits.OnesCount64(b.positions), bits.OnesCount64(a.positions)), cmp.Compare(b.strength, a.strength))
	})
	return found
}

// qualify returns a meaning as qualifiers, unless it is put for a substantial word.
func qualify(meaning, words []word, positions uint64) []word {
	for i, w := range words {
		if positions&(1<<i) != 0 && w.substantial() {
			return meaning
		}
	}
	meaning = slices.Clone(meaning)
	for i := range meaning {
		meaning[i].qualifier = true
	}
	return meaning
}

// reach is how many words from its first the others of a wording may stand.
const reach = 4

// around finds the rest of a wording whose first place is filled at a position.
// The strength is zero if a place stays empty.
func (w wording) around(forms [][]form, at int) (positions uint64, strength float64) {
	positions, strength = 1<<at, 1
	for _, place := range w.places[1:] {
		nearest, surest := at, 0.0
		for i := max(0, at-reach); i < min(len(forms), at+reach+1); i++ {
			for _, f := range forms[i] {
				if positions&(1<<i) == 0 && f.strength > surest && slices.Contains(place, f.normal) {
					nearest, surest = i, f.strength
				}
			}
		}
		positions, strength = positions|1<<nearest, strength*surest
	}
	return positions, strength
}

// IsEveryday reports whether a short text is, but for fillers, one everyday wording. It is quick, and respells nothing.
func IsEveryday(s string) bool {
	words := parse(s).words
	forms, needed := make([][]form, len(words)), uint64(0)
	for i, w := range words {
		if forms[i] = []form{{w.normal, 1}}; !w.filler {
			needed |= 1 << i
		}
	}
	for at, w := range words {
		for _, wording := range everyday().wordings[w.normal] {
			if positions, strength := wording.around(forms, at); strength > 0 && !wording.qualifies && needed != 0 && needed&^positions == 0 {
				return true
			}
		}
	}
	return false
}
