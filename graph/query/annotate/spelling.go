package annotate

// Only a word that is in neither the vocabulary nor the English list is
// corrected. Candidates are indexed by their sound keys, and have the typed
// word's consonants, or one more, fewer or changed.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"healthlex/internal/english"
)

// spellingPolicy is stricter than that of a typed query.
const spellingPolicy = english.RunningText

// shortestShouted is the fewest letters of a word in capitals that is taken for no acronym.
const shortestShouted = 8

// lexicon is the words of a vocabulary.
type lexicon struct {
	roots     table[struct{}]
	bySound   table[spelling]
	sounds    filter // the keys of bySound
	spellings string
}

// spelling is a word in lexicon.spellings, with enough of it to rule most words out unread.
type spelling struct {
	offset              uint32
	length, second, end byte
}

// mayBeOneEditFrom holds for any word that is, since one edit cannot touch both ends.
func (s spelling) mayBeOneEditFrom(word string) bool {
	return int(s.length) >= len(word)-1 && int(s.length) <= len(word)+1 && (s.second == word[1] || s.end == word[len(word)-1])
}

func newLexicon(rootOfWord map[string]uint64) lexicon {
	var (
		roots     []keyed[struct{}]
		sounds    []keyed[spelling]
		keys      []uint64
		spellings strings.Builder
	)
	for _, root := range slices.Compact(slices.Sorted(maps.Values(rootOfWord))) {
		roots = append(roots, keyed[struct{}]{key: root})
	}
	// The order of words has no effect: correct breaks ties by spelling.
	for word := range rootOfWord {
		if spellingPolicy.MayRespell(word) {
			key := mix(english.SoundKey(word))
			at := spelling{uint32(spellings.Len()), byte(len(word)), word[1], word[len(word)-1]}
			sounds, keys = append(sounds, keyed[spelling]{key, at}), append(keys, key)
			spellings.WriteString(word)
		}
	}
	return lexicon{newTable(roots), newTable(sounds), newFilter(keys), strings.Clone(spellings.String())}
}

// read analyses a token of a text.
func (l *lexicon) read(token string) word {
	folded := foldToken(token)
	w := readFolded(token, folded)
	if l.roots.has(w.root) {
		w.traits |= inLexicon
		return w
	}
	typed, ok := w.mayBeMisspelt(folded)
	if !ok {
		return w
	}
	for _, form := range formsOf(typed) {
		if meant := l.correct(form, !w.is(lowerCase|capitals)); meant != "" {
			correction := readWord(meant)
			w.root, w.form = correction.root, correction.form
			w.traits |= inLexicon | corrected
			break
		}
	}
	return w
}

// mayBeMisspelt returns the letters that are corrected unless a vocabulary has the word's root.
func (w *word) mayBeMisspelt(folded string) (typed string, ok bool) {
	typed = strings.TrimSuffix(folded, "'s")
	return typed, w.level == english.Unknown && !w.is(stop) && (!w.is(capitals) || len(typed) >= shortestShouted) && spellingPolicy.MayRespell(typed)
}

// formsOf returns a typed word, and then its singular.
func formsOf(typed string) []string {
	if singular, ok := strings.CutSuffix(typed, "s"); ok && spellingPolicy.MayRespell(singular) {
		return []string{typed, singular}
	}
	return []string{typed}
}

// correct returns the vocabulary's word that typed most likely means, or "".
func (l *lexicon) correct(typed string, capitalised bool) string {
	best, least := "", english.CostliestInText(typed, capitalised)
	try := func(key uint64, sameConsonants bool) {
		if !l.sounds.mayHold(mix(key)) {
			return
		}
		for at := range l.bySound.under(mix(key)) {
			if !sameConsonants && !at.mayBeOneEditFrom(typed) {
				continue
			}
			word := l.spellings[at.offset:][:at.length]
			if cost, ok := spellingPolicy.Slip(typed, word); ok && (cost < least || cost == least && (best == "" || isCommoner(word, best))) {
				best, least = word, cost
			}
		}
	}
	try(english.SoundKey(typed), true)
	if least >= english.ConsonantSlip {
		for key := range english.SoundKeysNear(typed) {
			try(key, false)
		}
	}
	if best == "" || english.IsEverydaySlip(typed, best, least) {
		return ""
	}
	return best
}

func isCommoner(a, b string) bool {
	return cmp.Or(cmp.Compare(english.LevelOf(a), english.LevelOf(b)), strings.Compare(a, b)) < 0
}
