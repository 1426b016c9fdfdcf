package wordlist

// This file finds, in a list of normal words (see english.Normalize), those that an
// English word may stand for: its derivations and, if it is no word, its right spellings.

import (
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// Derived returns the other words with the same root as a normal word, as
// "dizziness" has with "dizzy".
func (l List) Derived(normal string) []uint32 {
	stem := root(normal)
	if len(stem) < shortestRoot {
		return nil
	}
	var found []uint32
	for span := l.WithPrefix(stem); !span.Empty(); span.From++ {
		if other := l.Word(span.From); other != normal && root(other) == stem {
			found = append(found, span.From)
		}
	}
	return found
}

// A root of just shortestRoot letters is too often another word ("pat" of
// "patent"), except before -ness.
const shortestRoot = 3

// derivations are endings of normal words, longer before shorter.
var derivations = strings.Fields(`fulness ational ability iness ation ical ness ment etic
	abl ibl ful ity ion ous ish anc enc ant ent ing ial iv at ly al ic ia ur us y e`)

// root strips up to two of the endings that make one part of speech from another.
func root(normal string) string {
	for range 2 {
		for _, ending := range derivations {
			if stem, ok := strings.CutSuffix(normal, ending); ok && (len(stem) > shortestRoot || len(stem) == shortestRoot && ending == "ness") {
				normal = stem
				break
			}
		}
	}
	return normal
}

// Respellings returns the words that a folded one may be a misspelling of. A
// real English word has none. One that sounds right counts an edit less,
// though never less than one.
func (l List) Respellings(folded string) []Neighbour {
	tolerance := Tolerance(folded)
	if tolerance == 0 || len(folded) > maxTyped || english.LevelOf(folded) < english.Name {
		return nil
	}
	// Normalising a misspelt word may take it further from the right one, so both forms are tried.
	normal := english.Normalize(folded)
	found := append(l.Near(normal, tolerance), l.soundsLike(normal, tolerance+1)...)
	if normal != folded {
		found = append(found, l.Near(folded, tolerance)...)
	}
	slices.SortStableFunc(found, func(a, b Neighbour) int {
		if a.Text != b.Text {
			return strings.Compare(a.Text, b.Text)
		}
		return a.Edits - b.Edits
	})
	found = slices.CompactFunc(found, func(a, b Neighbour) bool { return a.Text == b.Text })
	return slices.DeleteFunc(found, func(n Neighbour) bool { return n.Text == normal })
}

// shortestBySound is the fewest letters of a word that is matched by its sound.
const shortestBySound = 6

func (l List) soundsLike(typed string, maxEdits int) []Neighbour {
	if len(typed) < shortestBySound {
		return nil
	}
	var found []Neighbour
	var buffer [2 * maxTyped]byte
	sound := string(appendSound(buffer[:0], typed))
	for span := l.WithPrefix(typed[:1]); !span.Empty(); span.From++ {
		word := l.Word(span.From)
		if max(len(word)-len(typed), len(typed)-len(word)) > maxEdits || string(appendSound(buffer[:0], word)) != sound {
			continue
		}
		if edits := text.Distance(typed, word, maxEdits); edits <= maxEdits {
			found = append(found, Neighbour{word, Span{span.From, span.From + 1}, max(1, edits-1)})
		}
	}
	return found
}

// appendSound appends a word's consonants as they are spoken, a doubled one once.
func appendSound(dst []byte, word string) []byte {
	for i := range len(word) {
		c, rest := word[i], word[i+1:]
		switch {
		case c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y' || c == 'h' || i > 0 && word[i-1] == c:
			continue
		case c == 'z', c == 'c' && rest != "" && strings.IndexByte("eiy", rest[0]) >= 0,
			c == 't' && (strings.HasPrefix(rest, "io") || strings.HasPrefix(rest, "ia")):
			c = 's'
		case c == 'c', c == 'q':
			c = 'k'
		case c == 'p' && strings.HasPrefix(rest, "h"):
			c = 'f'
		}
		dst = append(dst, c)
	}
	return dst
}
