package tagged

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/jdkato/prose/v3/tag"

	"healthlex/graph"
	"healthlex/internal/text"
)

// tagger is prose's averaged perceptron, which gives Penn Treebank tags.
var tagger = sync.OnceValues(func() (*tag.Tagger, error) { return tag.New() })

// AddText tags a document and adds its sentences.
func (c *Corpus) AddText(document string) error {
	if c.Lang != graph.English {
		return fmt.Errorf("only English is tagged here: tag text in language %q with a tagger such as UDPipe or Stanza, and give its CoNLL-U", c.Lang)
	}
	english, err := tagger()
	if err != nil {
		return fmt.Errorf("load the English tagger: %w", err)
	}
	for sentence := range text.Sentences(document) {
		tokens := tokenize(sentence)
		forms := make([]string, len(tokens))
		for i := range tokens {
			forms[i] = tokens[i].Form
		}
		for i, penn := range english.Tag(forms) {
			tokens[i].Tag = corrected(tokens[i].Form, plainTag(Tag(tag.ToUniversal(penn.Tag))))
			tokens[i].Inflection = pennInflection(penn.Tag)
		}
		if err := c.add(tokens); err != nil {
			return err
		}
	}
	return nil
}

// Split cuts text into words as a corpus would, but gives them no tags.
func Split(s, lang string) []Word {
	words := splitCompounds(tokenize(s))
	for i, word := range words {
		word.Tag = Other
		words[i] = complete(word, lang)
	}
	return words
}

// tokenize keeps compounds and numbers whole, and makes a token of each other mark.
func tokenize(s string) []Word {
	var tokens []Word
	var before text.Token
	start := 0
	for t := range text.Tokens(s) {
		gap := s[before.End:t.Start]
		if before.End > 0 && (isJoiner(gap) || inNumber(s[before.Start:before.End], gap, s[t.Start:t.End])) {
			tokens[len(tokens)-1].Form = s[start:t.End]
		} else {
			tokens, start = append(appendMarks(tokens, gap), Word{Form: s[t.Start:t.End]}), t.Start
		}
		before = t
	}
	return appendMarks(tokens, s[before.End:])
}

func appendMarks(tokens []Word, gap string) []Word {
	for i, r := range gap {
		last := len(tokens) - 1
		switch {
		case unicode.IsSpace(r):
			if last >= 0 {
				tokens[last].Gap = " "
			}
		case r == '+' && i == 0 && last >= 0: // CD4+
			tokens[last].Form += "+"
		default:
			tokens = append(tokens, Word{Form: string(r)})
		}
	}
	return tokens
}

// corrected mends what a tagger trained on newspapers, with contractions
// taken apart, cannot know.
func corrected(form string, t Tag) Tag {
	switch {
	case !strings.ContainsFunc(form, isAlphanumeric):
		return Punctuation
	case !HasLetter(form):
		return Number
	case form == "and/or":
		return Conjunction
	case isContraction(form):
		return Auxiliary
	case t != Noun && t != Adjective && strings.ContainsAny(form, joiners):
		return compoundTag(Other, t)
	}
	return t
}

func isContraction(form string) bool {
	if !strings.ContainsAny(form, "'’") {
		return false
	}
	word, ending, _ := strings.Cut(text.Fold(form), "'")
	return len(ending) <= 2 && (ending != "s" || text.IsStop(word))
}

func pennInflection(penn string) Inflection {
	switch penn {
	case "JJR":
		return Inflection{Degree: "Cmp"}
	case "JJS":
		return Inflection{Degree: "Sup"}
	case "VBN":
		return Inflection{VerbForm: "Part"}
	case "VBG":
		return Inflection{VerbForm: "Ger"}
	}
	return Inflection{}
}

// englishBase does not use a tagger's lemma, so that words meet whatever file
// or list they come from. It keeps "AIDS" from "aid" and "imaging" from "image".
func englishBase(w Word) string {
	folded := text.Fold(w.Form)
	switch {
	case w.Form == strings.ToUpper(w.Form):
		return folded
	case strings.HasSuffix(folded, "ings"):
		return strings.TrimSuffix(folded, "s")
	case strings.HasSuffix(folded, "ing"), strings.HasSuffix(folded, "ed"):
		return folded
	}
	return text.Normalize(folded)
}
