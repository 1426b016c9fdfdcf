package vocabulary

// How names are compared when classes are joined.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

var (
	fillers          = english.Set("name-fillers")
	doseForms        = english.Set("dose-forms")
	ailmentWords     = keysOf("ailment-words")
	diseaseWords     = keysOf("disease-words")
	adjectiveEndings = english.List("adjective-endings")
	malignantWords   = keysOf("malignant-words")
	growthWords      = keysOf("growth-words")
	animalWords      = keysOf("animal-words")
	narrowingWords   = keysOf("narrowing-words")
)

func keysOf(list string) map[string]bool {
	keys := map[string]bool{}
	for _, word := range english.List(list) {
		keys[wordKey(word)] = true
	}
	return keys
}

// wordKey is alike for a folded word's plural, possessive and other spellings.
// It keeps the endings of verbs: smoking is not smoke, nor aging the aged.
func wordKey(word string) string {
	key := english.Normalize(word)
	switch {
	case strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ings"):
		return key + "~ing"
	case strings.HasSuffix(word, "ed"):
		return key + "~ed"
	}
	return key
}

// nameWords returns the keys of a name's words, in order. A sign after a word, as in "HER2+", stays with it.
func nameWords(name string) []string {
	words := make([]string, 0, 6)
	for t := range text.Tokens(name) {
		if word := text.Fold(name[t.Start:t.End]); !fillers[word] {
			words = append(words, wordKey(word)+signAfter(name[t.End:]))
		}
	}
	return words
}

func signAfter(rest string) string {
	switch {
	case strings.HasPrefix(rest, "+"):
		return "+"
	case rest == "-" || strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "-)"):
		return "-"
	}
	return ""
}

// nameKey is alike for names that differ in case, punctuation, inflection and
// word order. Order counts where it says what each of several numbers belongs
// to, as in a chemical's name, and in Chinese, whose tokens are characters. An
// acronym of up to three letters keeps its case, so that "ALL" is not "All".
func nameKey(name string) string {
	words := nameWords(name)
	if len(words) == 0 || len(name) <= 3 && !strings.ContainsFunc(name, unicode.IsLower) {
		return name
	}
	numbers := 0
	for _, word := range words {
		if isDigit(word[0]) {
			numbers++
		}
	}
	if numbers < 2 && !slices.ContainsFunc(words, text.IsHan) {
		slices.Sort(words)
	}
	for _, sign := range []string{"(+)", "(-)", "(+-)"} { // of optical rotation
		if strings.Contains(name, sign) {
			words = append(words, sign)
		}
	}
	return strings.Join(words, " ")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

var (
	aside = regexp.MustCompile(` \([^()]*\pL{4}[^()]*\)`)
	// biosimilarSuffix is the four letters that the FDA adds to a biologic's name.
	biosimilarSuffix = regexp.MustCompile(`(\pL{6})-[a-z]{4}$`)
)

// substance returns a drug's label without its asides and dose form, or "" if it has neither.
func substance(label string) string {
	words := strings.Fields(label)
	if strings.Contains(label, " (") {
		words = strings.Fields(aside.ReplaceAllString(label, ""))
	}
	for len(words) > 1 && doseForms[strings.ToLower(words[len(words)-1])] {
		words = words[:len(words)-1]
	}
	if name := strings.Join(words, " "); name != label {
		return biosimilarSuffix.ReplaceAllString(name, "$1")
	}
	return ""
}

// isAcronym reports whether a name is short and has no small letters.
func isAcronym(name string) bool {
	return len(name) <= 6 && strings.ContainsFunc(name, unicode.IsUpper) && !strings.ContainsFunc(name, unicode.IsLower)
}

// spellsOut reports whether a name has an acronym's letters in
// turn and starts with its first, as "gastroesophageal reflux disease" has "GERD".
func spellsOut(name, acronym string) bool {
	if !isAcronym(acronym) || len(acronym) < 3 {
		return false
	}
	rest, letters := strings.ToLower(uninverted(name)), strings.ToLower(acronym)
	for i, letter := range letters {
		at := strings.IndexRune(rest, letter)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}

// uninverted turns an index's "Hypertension, Portal" into "Portal Hypertension".
func uninverted(name string) string {
	parts := strings.Split(name, ", ")
	slices.Reverse(parts)
	return strings.Join(parts, " ")
}

// sameSpelling reports whether two names have the same words in the same order, once they are not inverted.
func sameSpelling(a, b string) bool {
	spelt := func(name string) string {
		return strings.ReplaceAll(strings.Join(text.Words(name), " ")+" ", "'s ", " ")
	}
	plainA, plainB := spelt(a), spelt(b)
	return plainA == plainB || spelt(uninverted(a)) == plainB || plainA == spelt(uninverted(b))
}

// compareWording says how two labels with different words differ.
func compareWording(a, b string) evidence {
	wordsA, wordsB := nameWords(a), nameWords(b)
	onlyA, onlyB := unshared(wordsA, wordsB), unshared(wordsB, wordsA)
	has := func(words []string, set map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return set[word] })
	}
	malignantA, malignantB := has(wordsA, malignantWords), has(wordsB, malignantWords)
	benignA, benignB := slices.Contains(wordsA, "benign"), slices.Contains(wordsB, "benign")
	switch {
	case len(onlyA)+len(onlyB) == 0, isAnion(a, b), isAnion(b, a):
		return labelsAlike
	case has(wordsA, animalWords) != has(wordsB, animalWords):
		return oneIsAnimals
	case malignantA && !malignantB && has(wordsB, growthWords), malignantB && !malignantA && has(wordsA, growthWords),
		benignA != benignB && has(wordsA, growthWords) && has(wordsB, growthWords):
		return oneIsCancer
	case len(onlyA) > 0 && isTumourKind(a, b), len(onlyB) > 0 && isTumourKind(b, a):
		return oneIsTumourKind
	case slices.ContainsFunc(onlyA, isOrdinal) && slices.ContainsFunc(onlyB, isOrdinal):
		return otherNumbers
	case has(onlyA, narrowingWords) || has(onlyB, narrowingWords) || slices.ContainsFunc(slices.Concat(onlyA, onlyB), isOrdinal) && len(onlyA)*len(onlyB) == 0:
		return oneIsNarrowed
	case len(onlyA) == 0 || len(onlyB) == 0:
		return oneSaysMore
	}
	return 0
}

// isAnion reports whether a name is to an acid's as "risedronate" is to "risedronic acid". A drug goes by both.
func isAnion(name, acid string) bool {
	root, found := strings.CutSuffix(strings.ToLower(acid), "ic acid")
	return found && strings.EqualFold(name, root+"ate")
}

// isTumourKind reports whether a name is that of one tumour, as "trachea leiomyoma" is, beside a heading for all those of a site.
func isTumourKind(name, heading string) bool {
	return strings.Contains(strings.ToLower(heading), "neoplasm") && strings.HasSuffix(name, "oma")
}

// DifferInMalignancy reports whether only one of two names says that a growth is malignant, or that it is benign.
func DifferInMalignancy(a, b string) bool { return compareWording(a, b).has(oneIsCancer) }

// unshared returns the words of a that say something, and have no kin in b.
func unshared(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool {
		return ailmentWords[word] || slices.ContainsFunc(b, func(other string) bool {
			return stem(word) == stem(other) || slices.Contains(english.Equivalents(word), other)
		})
	})
}

// stem is alike for the keys of a noun and its adjective, as of "esophagus" and "esophageal".
func stem(key string) string {
	const shortest = 4
	for _, ending := range adjectiveEndings {
		if rest, ok := strings.CutSuffix(key, ending); ok && len(rest) >= shortest {
			return rest
		}
	}
	return key
}

// ailmentKey is alike for "pancreas disease" and "Pancreatic Disorders". It is "" for a name with neither word.
func ailmentKey(name string) string {
	if lower := strings.ToLower(name); !strings.Contains(lower, "disease") && !strings.Contains(lower, "disorder") {
		return ""
	}
	stems := slices.DeleteFunc(nameWords(name), func(word string) bool { return diseaseWords[word] })
	for i, word := range stems {
		stems[i] = stem(word)
	}
	slices.Sort(stems)
	return strings.Join(stems, " ")
}

// isOrdinal reports whether a word can number a type, as "2", "1b" and "c" do.
func isOrdinal(word string) bool { return len(word) == 1 || strings.ContainsAny(word, "0123456789") }
