package translate

// A phrase shares most of its words with its opposite, and lies next to it for the encoder:
// "can't lose weight" and weight loss. This file reads which way a phrase points.

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/internal/english"
)

var (
	unable, trouble       = english.NormalSet("unable"), english.NormalSet("trouble")
	withinDenial          = english.NormalSet("within-denial")
	endings, rises, falls = expressions("endings"), expressions("rises"), expressions("falls")
)

// A stance is what a phrase says of its subject's amount. Each int is 1 for more, -1 for less, or 0.
type stance struct {
	// amount is what there is too much or too little of, or no end to.
	amount int
	// unchanged is the change that does not happen.
	unchanged int
	// untroubled says that a trouble is denied: "no problem swallowing".
	untroubled bool
	// denied has a bit for each word that does not happen, and deniers for each that says so.
	denied, deniers uint64
}

// expressions returns the normal words of each entry of a list.
func expressions(list string) (all [][]string) {
	for _, entry := range english.List(list) {
		all = append(all, english.NormalWords(strings.ReplaceAll(entry, "_", " ")))
	}
	return all
}

// opening returns the length of the expression with which words start, or 0. None starts another.
func opening(words []word, expressions [][]string) int {
	for _, e := range expressions {
		if len(e) <= len(words) && slices.EqualFunc(words[:len(e)], e, func(w word, normal string) bool { return w.normal == normal }) {
			return len(e)
		}
	}
	return 0
}

// changeOf returns the direction of the change with which words start.
func changeOf(words []word) int {
	switch {
	case len(words) == 0 || english.Negation(words[0].folded) != "":
		return 0
	case opening(words, rises) > 0:
		return 1
	case opening(words, falls) > 0:
		return -1
	}
	return english.Amount(words[0].normal)
}

// readStance marks the words that cancel each other, and returns what the phrase says.
func readStance(words []word) (s stance) {
	for i, w := range words {
		denies := english.Negation(w.folded) != "" || unable[w.normal]
		switch {
		case w.cancelled:
		case denies || trouble[w.normal]:
			s.readDenial(words, i, denies)
		case w.folded == "too" && i+1 < len(words):
			if s.amount = changeOf(words[i+1:]); words[i+1].folded == "many" {
				s.amount = 1
			}
			if next := &words[i+1]; s.amount != 0 && next.filler { // "too much iron" is more than iron
				next.filler, next.qualifier = false, true
			}
		case w.folded == "stopped" && i+1 < len(words) && strings.HasSuffix(words[i+1].folded, "ing"):
			s.deny(i, i+1)
		case (w.folded == "stopped" || w.folded == "gone") && i+1 == len(words):
			if subject := slices.IndexFunc(words[:i], word.substantial); subject >= 0 {
				s.deny(i, subject)
			}
		}
	}
	return s
}

func (s *stance) deny(by, at int) { s.deniers, s.denied = s.deniers|1<<by, s.denied|1<<at }

// readDenial reads what follows a denial or, if outright is false, a word for trouble.
func (s *stance) readDenial(words []word, by int, outright bool) {
	for at := by + 1; at < min(len(words), by+reach+1); at++ {
		w, rest := words[at], words[at:]
		switch n := opening(rest, endings); {
		case n > 0:
			for i := by; i < at+n; i++ {
				words[i].cancelled, words[i].filler, words[i].qualifier = true, true, false
			}
			s.amount = cmp.Or(changeOf(rest[n:]), 1) // "can't stop losing weight" says less
		case words[at-1].folded == "no" && w.folded == "feeling": // a noun here, and no filler
			words[at].filler = false
		case withinDenial[w.normal]:
			continue
		case changeOf(rest) != 0:
			s.unchanged = changeOf(rest)
		case !w.substantial():
			continue
		case !outright:
		case trouble[w.normal]:
			s.untroubled = true
		case len(rest) == 2 && changeOf(rest[1:]) != 0: // "no weight gain", "not eating enough"
			s.unchanged = changeOf(rest[1:])
			s.deny(by, at)
		default:
			s.deny(by, at)
		}
		return
	}
}
