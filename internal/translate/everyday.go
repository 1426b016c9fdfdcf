package translate

import (
	"cmp"
	_ "embed"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"healthlex/internal/text"
)

//go:embed everyday.txt
var everydayText string

var everyday = sync.OnceValue(func() lexicon { return parseLexicon(everydayText) })

// A lexicon lists the wordings under each word that can fill their first place.
type lexicon map[string][]wording

type wording struct {
	// places holds, for each word of the wording, the normal words that can fill it.
	places   [][]string
	meanings [][]word
}

func parseLexicon(source string) lexicon {
	entries, choices := lexicon{}, map[string][]string{}
	for line := range strings.Lines(source) {
		left, right, ok := strings.Cut(line, ":")
		switch {
		case !ok || line[0] == '#':
		case line[0] == '@':
			choices[left] = parsePlace(strings.TrimSpace(right), choices)
		default:
			entries.add(left, right, choices)
		}
	}
	return entries
}

func (l lexicon) add(meaningList, wordingList string, choices map[string][]string) {
	var meanings [][]word
	for meaning := range strings.SplitSeq(meaningList, "|") {
		meanings = append(meanings, parse(meaning).words)
	}
	for source := range strings.SplitSeq(wordingList, ",") {
		w := wording{meanings: meanings}
		for place := range strings.FieldsSeq(source) {
			w.places = append(w.places, parsePlace(place, choices))
		}
		for _, normal := range w.places[0] {
			l[normal] = append(l[normal], w)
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

// rewrites returns the meanings of the wordings in a phrase, those of the longest first.
func (l lexicon) rewrites(words []word) []rewrite {
	var found []rewrite
	for at, first := range words {
		for _, w := range l[first.normal] {
			if positions, ok := w.around(words, at); ok {
				for _, meaning := range w.meanings {
					found = append(found, rewrite{positions, meaning})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b rewrite) int {
		return cmp.Compare(bits.OnesCount64(b.positions), bits.OnesCount64(a.positions))
	})
	return found
}

// reach is how many words from its first the others of a wording may stand.
const reach = 4

// around finds the rest of a wording whose first place is filled at a position.
func (w wording) around(words []word, at int) (positions uint64, ok bool) {
	positions = 1 << at
	for _, place := range w.places[1:] {
		i, end := max(0, at-reach), min(len(words), at+reach+1)
		for i < end && (positions&(1<<i) != 0 || !slices.Contains(place, words[i].normal)) {
			i++
		}
		if i == end {
			return 0, false
		}
		positions |= 1 << i
	}
	return positions, true
}
