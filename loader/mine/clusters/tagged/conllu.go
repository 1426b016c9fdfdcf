package tagged

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/jdkato/prose/v3/tag"

	"healthlex/graph"
	"healthlex/loader/format/conllu"
)

// AddCoNLLU adds the sentences of a tagged file.
func (c *Corpus) AddCoNLLU(ctx context.Context, r io.Reader) error {
	nouns, declined := 0, 0
	for sentence, err := range conllu.Read(r) {
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		tokens := c.fromCoNLLU(sentence)
		for _, token := range tokens {
			if token.Tag == Noun {
				nouns++
				declined += min(len(token.Case), 1)
			}
		}
		if err := c.add(tokens); err != nil {
			return err
		}
	}
	switch {
	case nouns == 0:
		return errors.New("found no noun, want sentences with universal parts of speech in column 4")
	case c.Lang == graph.English && 2*declined > nouns:
		return errors.New("its nouns have cases, so it is not English: give its language, as in --lang pl")
	}
	return nil
}

// fromCoNLLU puts together the compounds and possessives that a tagger took apart.
func (c *Corpus) fromCoNLLU(sentence []conllu.Word) []Word {
	// A file that says nothing of spaces has them around every hyphen.
	spaced := slices.ContainsFunc(sentence, func(w conllu.Word) bool { return w.NoSpace })
	var tokens []Word
	for i := 0; i < len(sentence); i++ {
		token, last := c.token(sentence[i]), len(tokens)-1
		switch {
		case last >= 0 && i+1 < len(sentence) && joins(sentence[i-1:i+2], spaced):
			i++
			tokens[last] = compound(tokens[last], token.Form, c.token(sentence[i]))
		case last >= 0 && sentence[i].OwnTag == "POS":
			tokens[last].Form, tokens[last].Gap = tokens[last].Form+token.Form, token.Gap
		default:
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// joins reports whether the second of three tokens makes one word of the others.
func joins(three []conllu.Word, spaced bool) bool {
	before, mark, after := three[0], three[1], three[2]
	if spaced && (!before.NoSpace || !mark.NoSpace) {
		return false
	}
	words := strings.ContainsFunc(before.Form, isAlphanumeric) && strings.ContainsFunc(after.Form, isAlphanumeric)
	// Penn tags mark a dash as ":" and the comma of a list as ",".
	return words && mark.OwnTag != ":" && mark.OwnTag != "," && (isJoiner(mark.Form) || inNumber(before.Form, mark.Form, after.Form))
}

func compound(first Word, mark string, last Word) Word {
	last.Tag = compoundTag(first.Tag, last.Tag)
	if last.Lemma != "" {
		last.Lemma = cmp.Or(first.Lemma, first.Form) + mark + last.Lemma
	}
	last.Form = first.Form + mark + last.Form
	return last
}

func (c *Corpus) token(w conllu.Word) Word {
	token := Word{Form: w.Form, Lemma: w.Lemma, Tag: Tag(w.Tag), Gap: " "}
	if w.NoSpace {
		token.Gap = ""
	}
	if c.Lang == graph.English {
		token.Inflection = pennInflection(w.OwnTag)
		token.Tag = cmp.Or(token.Tag, Tag(tag.ToUniversal(w.OwnTag)))
	}
	if w.Features != "" {
		token.Inflection = Inflection{w.Feature("Case"), w.Feature("Number"), w.Feature("Gender"), w.Feature("Degree"), w.Feature("VerbForm")}
	}
	token.Tag = plainTag(token.Tag)
	return token
}

func plainTag(t Tag) Tag {
	if t == "PROPN" {
		return Noun
	}
	return cmp.Or(t, Other)
}
