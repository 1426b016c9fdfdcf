package annotate

// Which texts a term can match, told without annotating them.

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/internal/english"
)

// Keys returns a text's keys, sorted and distinct. They are the same for an
// annotator and all its overlaid copies, so they can be indexed once.
func (a *Annotator) Keys(text string) []uint64 {
	s := a.scanner(text)
	defer s.release()
	keys := make([]uint64, 0, len(s.tokens))
	for i := range s.tokens {
		t := &s.tokens[i]
		if keys = t.appendKeys(keys); t.is(corrected) {
			keys = append(keys, readWord(s.span(i, i)).root)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (w *word) appendKeys(keys []uint64) []uint64 {
	if w.is(hasSecondRoot) {
		keys = append(keys, w.secondRoot())
	}
	return append(keys, w.root)
}

// Clues pick out the texts whose Keys include one key of each list. No lists pick out no text.
type Clues [][]uint64

const (
	// clueWords is how many of a term's words give clues. The longest are the rarest, as a rule.
	clueWords = 3
	// longestJoin is, in letters, the longest that a text is expected to run a term's words together.
	longestJoin = 64
)

// CluesOf picks out the texts that can be annotated differently if With adds
// or removes a term, or changes what is asserted of it. Each list starts with
// the root of one of the term's words, and ends with those of the listed forms that may stand for it.
func CluesOf(term string) Clues {
	r := newReader(1, readWord)
	r.read(term)
	var normals []string
	for w := range english.Words(term) {
		normals = append(normals, english.Normalize(foldToken(w.Spelling)))
	}
	var needed []int
	for i := range r.tokens {
		if i >= r.optionalWords() && !r.tokens[i].is(glue) {
			needed = append(needed, i)
		}
	}
	if i, ok := r.implyingWord(); ok {
		needed = []int{i}
	}
	if len(needed) == 0 && len(normals) > 0 {
		needed = []int{0}
	}
	slices.SortStableFunc(needed, func(a, b int) int { return cmp.Compare(len(normals[b]), len(normals[a])) })
	var clues Clues
	forms := listedForms().roots[r.wholePhrase().key()]
	for _, i := range needed[:min(len(needed), clueWords)] {
		clues = append(clues, append(appendRespacings([]uint64{r.tokens[i].root}, normals, i), forms...))
	}
	return clues
}

// appendRespacings appends the roots that a text has for word i of a term if
// it splits that word or joins it to its neighbours.
func appendRespacings(keys []uint64, normals []string, i int) []uint64 {
	add := func(normal string) {
		root, _ := rootOf([]byte(normal))
		keys = append(keys, mix(root))
	}
	word := normals[i]
	for cut := 1; cut < len(word); cut++ {
		if 2*cut >= len(word) {
			add(word[:cut])
		} else {
			add(word[cut:])
		}
	}
	for first := max(0, i-longestJoin); first <= i; first++ {
		for last := max(i, first+1); last < len(normals); last++ {
			joined := strings.Join(normals[first:last+1], "")
			if len(joined) > longestJoin {
				break
			}
			add(joined)
		}
	}
	return keys
}
