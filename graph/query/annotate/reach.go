package annotate

import (
	"maps"
	"slices"
)

// Reach gives, in a Filer's keys, the clues to the texts in which either
// annotator can find each of some terms, and the words that the two may correct
// differently. The terms must include all that only one of them has, and both
// must have every word that shares a root with the terms'. Rare are the texts' RareWords.
func Reach(before, after *Annotator, terms, rare []string) (all []Clues, respelt []uint64) {
	wanted, r := map[uint64]bool{}, newReader(phraseCacheBits, readWord)
	for _, term := range terms {
		all = append(all, CluesOf(term))
		r.read(term)
		for _, t := range r.tokens {
			if wanted[t.root] = true; before.lexicon.roots.has(t.root) != after.lexicon.roots.has(t.root) {
				respelt = append(respelt, rareKey(t.root))
			}
		}
	}
	was, is := before.lexicon.words(), after.lexicon.words()
	both := maps.Clone(was)
	maps.Copy(both, is)
	words := slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(word string) bool { return !wanted[readWord(word).root] })
	misspelt := map[uint64][]uint64{} // the roots of what was typed, by that of what may be meant
	eachMisspelling(rare, words, func(typed, word string) {
		key, root := rareKey(readWord(typed).root), readWord(word).root
		if misspelt[root] = append(misspelt[root], key); was[word] != is[word] {
			respelt = append(respelt, key)
		}
	})
	for _, clues := range all {
		for i, keys := range clues {
			clues[i] = append(keys, misspelt[keys[0]]...)
		}
	}
	return all, respelt
}

// words returns those to which a text's can be corrected.
func (l *lexicon) words() map[string]bool {
	words := map[string]bool{}
	for _, slot := range l.bySound.slots {
		words[l.spellings[slot.value.offset:][:slot.value.length]] = true
	}
	return words
}

// eachMisspelling visits each rare word with each word that is near enough to be its correction.
func eachMisspelling(rare, words []string, visit func(typed, word string)) {
	bySum, byLength := map[uint64][]string{}, [longestCorrected + 2][]string{}
	for _, word := range words {
		sum := consonantSum(soundOf(word))
		bySum[sum] = append(bySum[sum], word)
		for length := len(word) - 1; length <= len(word)+1; length++ {
			byLength[length] = append(byLength[length], word)
		}
	}
	for _, typed := range rare {
		for _, form := range formsOf(typed) {
			sound := soundOf(form)
			for i, near := range [][]string{bySum[consonantSum(sound)], byLength[len(form)]} {
				for _, word := range near {
					if costOf(form, sound, word, i == 0) < tooFar {
						visit(typed, word)
					}
				}
			}
		}
	}
}
