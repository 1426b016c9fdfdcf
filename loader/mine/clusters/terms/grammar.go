package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/tagged"
)

// maxPhrase is the longest phrase in which terms are looked for, in units.
const maxPhrase = 12

// grammar is a language's shallow grammar of noun phrases.
type grammar interface {
	// role says what a unit can be in a phrase, given the words around it.
	role(u unit, before, after *tagged.Word) role
	// accepts reports whether units, each with a role, are one whole phrase.
	accepts(units []unit) bool
	// head returns the place of a phrase's head among its words.
	head(words []tagged.Word) int
	// readable returns the form to show, given all, most frequent first.
	readable(forms [][]tagged.Word) []tagged.Word
}

func grammarOf(lang string) grammar {
	switch lang {
	case graph.English:
		return englishGrammar{}
	case "pl":
		return polishGrammar{}
	default:
		return agreeing{}
	}
}

type role uint8

const (
	outside role = iota
	noun
	modifier
	numeral
)

// unit is a word or a whole compound.
type unit struct {
	tagged.Span
	first, last *tagged.Word
	role        role
}

// Phrase is a noun phrase that is part of no longer one.
type Phrase struct {
	tagged.Span
	// Head is the position of its head in the corpus.
	Head int32
}

// Phrases returns those of a sentence, from left to right.
func Phrases(c *tagged.Corpus, sentence tagged.Span) []Phrase {
	var found []Phrase
	g := grammarOf(c.Lang)
	for units := range phrases(c, g, sentence) {
		whole := tagged.Span{Start: units[0].Start, End: units[len(units)-1].End}
		found = append(found, Phrase{whole, whole.Start + int32(g.head(c.Words(whole)))})
	}
	return found
}

// phrases yields the longest phrases of a sentence, from left to right.
func phrases(c *tagged.Corpus, g grammar, sentence tagged.Span) iter.Seq[[]unit] {
	return func(yield func([]unit) bool) {
		for rest := unitsOf(c, g, sentence); len(rest) > 0; {
			n := 0
			for n < min(len(rest), maxPhrase) && rest[n].role != outside {
				n++
			}
			for n > 0 && !g.accepts(rest[:n]) {
				n--
			}
			if n > 0 && !yield(rest[:n]) {
				return
			}
			rest = rest[max(n, 1):]
		}
	}
}

func unitsOf(c *tagged.Corpus, g grammar, sentence tagged.Span) []unit {
	units := make([]unit, 0, sentence.End-sentence.Start)
	start := sentence.Start
	for i := start; i < sentence.End; i++ {
		if !c.At(i).Joined() {
			u := unit{Span: tagged.Span{Start: start, End: i + 1}, first: c.At(start), last: c.At(i)}
			u.role = g.role(u, c.At(start-1), c.At(i+1))
			units, start = append(units, u), i+1
		}
	}
	return units
}

// nested yields the phrases within a phrase, itself among them.
func nested(g grammar, phrase []unit) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for i := range phrase {
			for j := i + 1; j <= min(i+maxUnits, len(phrase)); j++ {
				use := Use{tagged.Span{Start: phrase[i].Start, End: phrase[j-1].End}, i > 0, j < len(phrase)}
				if g.accepts(phrase[i:j]) && !yield(use) {
					return
				}
			}
		}
	}
}

// appendKey adds a word to the key of a phrase. A key has only letters, digits
// and plus signs, so "IL-2", "IL 2" and "IL2" have one; two numbers stay apart.
func appendKey(key []byte, word string) []byte {
	last, _ := utf8.DecodeLastRune(key)
	parted := true
	for _, r := range word {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' {
			parted = true
			continue
		}
		if parted && unicode.IsDigit(last) && unicode.IsDigit(r) {
			key = append(key, '.')
		}
		key, last, parted = utf8.AppendRune(key, r), r, false
	}
	return key
}

// isAcronym reports whether a word has a capital after its first letter, or
// both letters and digits: "USG", "mRNA", "p53".
func isAcronym(form string) bool {
	_, size := utf8.DecodeRuneInString(form)
	return strings.ContainsFunc(form[size:], unicode.IsUpper) || tagged.HasLetter(form) && strings.ContainsFunc(form, unicode.IsDigit)
}
