package annotate

// Only a word that is in neither the vocabulary nor the English list is
// corrected. Its correction starts with the same sound, and either sounds the
// same ("diareah") or is one edit away ("larnyx"); a long word may be two edits
// away if they touch only vowels and order. Candidates are indexed by their
// multiset of consonants, as in anagram hashing (Reynaert, "Text induced
// spelling correction", 2004), so that changing one consonant is an addition.

import (
	"maps"
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// Lengths of words, in letters.
const (
	shortestCorrected = 5
	shortestSwapped   = 7
	shortestTwoEdits  = 8
	longestCorrected  = 32
)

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
		if isCorrectable(word) {
			key := mix(consonantSum(soundOf(word)))
			at := spelling{uint32(spellings.Len()), byte(len(word)), word[1], word[len(word)-1]}
			sounds, keys = append(sounds, keyed[spelling]{key, at}), append(keys, key)
			spellings.WriteString(word)
		}
	}
	return lexicon{newTable(roots), newTable(sounds), newFilter(keys), strings.Clone(spellings.String())}
}

func isCorrectable(word string) bool {
	return len(word) >= shortestCorrected && len(word) <= longestCorrected &&
		!strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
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
		if meant := l.correct(form); meant != "" {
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
	return typed, w.level == english.Unknown && !w.is(stop) && (!w.is(capitals) || len(typed) >= shortestTwoEdits) && isCorrectable(typed)
}

// formsOf returns a typed word, and then its singular.
func formsOf(typed string) []string {
	if singular, ok := strings.CutSuffix(typed, "s"); ok && len(singular) >= shortestCorrected {
		return []string{typed, singular}
	}
	return []string{typed}
}

// The costs of corrections.
const (
	sameSound = iota
	oneEdit
	twoEdits
	tooFar
)

// correct returns the vocabulary's word that typed most likely means, or "".
func (l *lexicon) correct(typed string) string {
	sound, best, least := soundOf(typed), "", tooFar
	try := func(sum uint64, sameConsonants bool) {
		if !l.sounds.mayHold(mix(sum)) {
			return
		}
		for at := range l.bySound.under(mix(sum)) {
			if !sameConsonants && !at.mayBeOneEditFrom(typed) {
				continue
			}
			word := l.spellings[at.offset:][:at.length]
			cost := costOf(typed, sound, word, sameConsonants)
			if cost < least || cost == least && cost < tooFar && isLikelier(typed, word, best) {
				best, least = word, cost
			}
		}
	}
	try(consonantSum(sound), true)
	if least > sameSound && len(typed) > shortestCorrected {
		for sum := range sumsNear(sound) {
			try(sum, false)
		}
	}
	if best == "" || contrasts(typed, best) || isRunTogether(typed) || hasEverydayRival(typed, best, least) {
		return ""
	}
	return best
}

func costOf(typed, sound, word string, sameConsonants bool) int {
	// In a short word, one consonant for another makes too many names and other words.
	if !sameConsonants && (!isOneEdit(typed, word) || len(word) == len(typed) && len(typed) < shortestSwapped) {
		return tooFar
	}
	switch distance := text.Distance(typed, word, 3); {
	case distance <= min(3, len(typed)/2) && soundOf(word) == sound:
		return sameSound
	case distance == 1:
		return oneEdit
	case len(typed) >= shortestTwoEdits && distance <= 3 && text.Distance(sound, soundOf(word), 1) == 1,
		len(typed) >= shortestTwoEdits && distance == 2:
		return twoEdits
	}
	return tooFar
}

// isOneEdit reports whether a and b differ by one letter added, dropped or changed.
func isOneEdit(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return b != "" && (a == b[1:] || a != "" && a[1:] == b[1:])
}

// isLikelier prefers the nearer word, then the commoner.
func isLikelier(typed, a, b string) bool {
	if da, db := text.Distance(typed, a, 3), text.Distance(typed, b, 3); da != db {
		return da < db
	}
	if la, lb := english.LevelOf(a), english.LevelOf(b); la != lb {
		return la < lb
	}
	return a < b
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// hasEverydayRival reports whether typed is as near to an everyday word as to
// meant: "thier" is "their" even if a vocabulary knows only "thief".
func hasEverydayRival(typed, meant string, cost int) bool {
	level, sound := english.LevelOf(meant), soundOf(typed)
	rivals := func(word string) bool {
		return english.IsEveryday(word) && english.LevelOf(word) < level && english.Normalize(word) != english.Normalize(meant) &&
			(cost > sameSound || soundOf(word) == sound)
	}
	for i := 1; i <= len(typed); i++ {
		head, tail := typed[:i], typed[i:]
		if tail != "" && rivals(head+tail[1:]) || len(tail) > 1 && rivals(head+tail[1:2]+tail[:1]+tail[2:]) {
			return true
		}
		for j := range len(alphabet) {
			if letter := alphabet[j : j+1]; rivals(head+letter+tail) || tail != "" && rivals(head+letter+tail[1:]) {
				return true
			}
		}
	}
	return false
}

// isRunTogether reports whether typed is two function words without their space: "inthe".
func isRunTogether(typed string) bool {
	for i := 1; i < len(typed); i++ {
		if english.IsStop(typed[:i]) && english.IsStop(typed[i:]) {
			return true
		}
	}
	return false
}

// contrasts reports whether two words differ in a part that medicine tells
// things apart by, so that the first is likely a real word too rare to be listed.
func contrasts(typed, meant string) bool {
	for _, parts := range [][]string{
		{"hypo", "hyper"}, {"micro", "macro"}, {"inter", "intra"}, {"endo", "ecto", "exo"}, {"abduct", "adduct"},
		{"ectom", "ostom", "otom"}, {"phag", "phas", "plas"}, {"ureter", "urethr"}, {"itis", "osis"}, {"emia", "uria"},
		{"gram", "graph"}, {"ase", "ose"},
	} {
		only := func(a, b string) bool {
			return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(a, part) && !strings.Contains(b, part) })
		}
		if only(typed, meant) && only(meant, typed) {
			return true
		}
	}
	return false
}
