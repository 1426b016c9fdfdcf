package tagged

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"sync"
	"unicode"

	"github.com/jdkato/prose/v3/tag"
	"golang.org/x/text/unicode/norm"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/parallel"
	"healthlex/internal/text"
)

// tagger is prose's averaged perceptron, which gives Penn Treebank tags. Its
// model is read on first use, so a program that tags nothing never pays for it.
var tagger = sync.OnceValues(func() (*tag.Tagger, error) { return tag.New() })

// batchSentences is how many sentences are tagged side by side.
const batchSentences = 2000

// AddText tags documents on all cores, and adds their sentences in order.
func (c *Corpus) AddText(ctx context.Context, documents iter.Seq2[string, error]) error {
	if c.Lang != graph.English {
		return fmt.Errorf("only English is tagged here: tag text in language %q with a tagger such as UDPipe or Stanza, and give its CoNLL-U", c.Lang)
	}
	var batch []string
	for document, err := range documents {
		if err != nil {
			return err
		}
		for sentence := range text.Sentences(norm.NFC.String(document)) {
			if batch = append(batch, sentence); len(batch) < batchSentences {
				continue
			}
			if err := c.addBatch(ctx, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return c.addBatch(ctx, batch)
}

func (c *Corpus) addBatch(ctx context.Context, sentences []string) error {
	english, err := tagger()
	if err != nil {
		return fmt.Errorf("load the English tagger: %w", err)
	}
	done := make([][]Word, len(sentences))
	if err := parallel.Each(ctx, len(sentences), func(i int) { done[i] = tagSentence(english, sentences[i]) }); err != nil {
		return err
	}
	for _, tokens := range done {
		if err := c.add(tokens); err != nil {
			return err
		}
	}
	return nil
}

func tagSentence(english *tag.Tagger, sentence string) []Word {
	tokens := tokenize(sentence)
	forms := make([]string, len(tokens))
	for i := range tokens {
		forms[i] = tokens[i].Form
	}
	for i, penn := range english.Tag(forms) {
		tokens[i].Tag = corrected(tokens[i].Form, plainTag(Tag(tag.ToUniversal(penn.Tag))))
		tokens[i].Inflection = pennInflection(penn.Tag)
	}
	return tokens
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
	return len(ending) <= 2 && (ending != "s" || english.IsStop(word))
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
	return english.Normalize(folded)
}
