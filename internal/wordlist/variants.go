package wordlist

// This file finds, in a list of normal words (see english.Normalize), those that an
// English word may stand for: its derivations and, if it is no word, its right spellings.

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// Derived returns the other words of a normal word's family, as "dizziness" is of "dizzy".
func (l List) Derived(normal string) []uint32 {
	var buffer [48]byte
	family := string(english.AppendFamily(buffer[:0], normal))
	if len(family) < shortestFamily {
		return nil
	}
	// An ending may change the last letter before it: "stenotic", "stenosis".
	var found []uint32
	for span := l.WithPrefix(family[:max(len(family)-1, min(len(family), shortestFamily+1))]); !span.Empty(); span.From++ {
		if other := l.Word(span.From); other != normal && string(english.AppendFamily(buffer[:0], other)) == family {
			found = append(found, span.From)
		}
	}
	return found
}

const shortestFamily = 3

// Respellings returns, in order, the words that a folded one may be a misspelling of. A real
// English word or name has none. One that sounds right counts an edit less, though never less than one.
func (l List) Respellings(folded string) []Neighbour {
	if !english.TypedQuery.MayRespell(folded) || english.LevelOf(folded) != english.Unknown {
		return nil
	}
	// Normalising a misspelt word may take it further from the right one, so both forms are tried.
	normal, tolerance := english.Normalize(folded), Tolerance(folded)
	found := slips(normal, append(l.Near(normal, tolerance), l.soundsLike(normal, tolerance+1)...))
	if normal != folded {
		found = append(found, slips(folded, l.Near(folded, tolerance))...)
	}
	slices.SortStableFunc(found, func(a, b Neighbour) int { return cmp.Or(strings.Compare(a.Text, b.Text), a.Edits-b.Edits) })
	found = slices.CompactFunc(found, func(a, b Neighbour) bool { return a.Text == b.Text })
	return slices.DeleteFunc(found, func(n Neighbour) bool { return n.Text == normal })
}

// slips keeps the neighbours that a person might have typed so.
func slips(typed string, neighbours []Neighbour) []Neighbour {
	return slices.DeleteFunc(neighbours, func(n Neighbour) bool {
		_, ok := english.TypedQuery.Slip(typed, n.Text)
		return !ok
	})
}

// RespeltPrefixes returns the starts of words that typed may be a misspelling of, by at most maxEdits.
func (l List) RespeltPrefixes(typed string, maxEdits int) []string {
	var found []string
	for _, near := range l.NearPrefixes(typed, maxEdits) {
		// The shortest start that is near need not be the one meant: "diabet" of "diabetis".
		for no := near.Words.From; no < near.Words.To; {
			word := l.Word(no)
			longest := word[:min(len(word), len(typed)+maxEdits)]
			if start := respeltStart(typed, longest, len(near.Text)); start != "" {
				found, longest = append(found, start), start
			} else if longest == word {
				no++
				continue
			}
			no = l.skipPrefix(no, longest)
		}
	}
	return found
}

// respeltStart returns the shortest start of word, of at least so many letters, that typed is a slip for, or "".
func respeltStart(typed, word string, letters int) string {
	for ; letters <= len(word); letters++ {
		if _, ok := english.TypedQuery.Slip(typed, word[:letters]); ok {
			return word[:letters]
		}
	}
	return ""
}

// shortestBySound is the fewest letters of a word that is matched by its sound.
const shortestBySound = 6

func (l List) soundsLike(typed string, maxEdits int) []Neighbour {
	if len(typed) < shortestBySound {
		return nil
	}
	var found []Neighbour
	key := english.SoundKey(typed)
	for span := l.WithPrefix(typed[:1]); !span.Empty(); span.From++ {
		word := l.Word(span.From)
		if max(len(word)-len(typed), len(typed)-len(word)) > maxEdits || english.SoundKey(word) != key {
			continue
		}
		if edits := text.Distance(typed, word, maxEdits); edits <= maxEdits {
			found = append(found, Neighbour{word, Span{span.From, span.From + 1}, max(1, edits-1)})
		}
	}
	return found
}
