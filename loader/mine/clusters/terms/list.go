package terms

import (
	"context"
	"slices"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/tagged"
)

// Find returns a term for each text, with that very text, in the same order.
// A text matches in any inflection and letter case, and however its hyphens
// and spaces are set. One that the corpus lacks has no uses.
func Find(ctx context.Context, c *tagged.Corpus, texts []string) ([]Term, error) {
	g, lexicon := grammarOf(c.Lang), c.Lexicon()
	terms := make([]Term, len(texts))
	byForm, byBase := keys{}, keys{}
	for no, text := range texts {
		words := wordsOf(text, c.Lang, lexicon)
		terms[no] = Term{Text: text, Words: words, Head: g.head(words)}
		byForm.add(no, words, formOf)
		byBase.add(no, words, baseOf)
	}
	for sentence := range c.Sentences() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		within := phraseOfEachWord(c, sentence)
		found := func(no int, s tagged.Span) {
			if uses := terms[no].Uses; len(uses) == 0 || uses[len(uses)-1].Start != s.Start {
				before, after := within[s.Start-sentence.Start].Start < s.Start, within[s.End-1-sentence.Start].End > s.End
				terms[no].Uses = append(terms[no].Uses, Use{s, before, after})
			}
		}
		for start := sentence.Start; start < sentence.End; start++ {
			byForm.match(c, start, formOf, found)
			byBase.match(c, start, baseOf, found)
		}
	}
	for no := range terms {
		t := &terms[no]
		t.CValue, t.Forms = cValue(c, t.Uses), otherForms(t.Text, formsOf(c, t.Uses))
	}
	return terms, nil
}

// wordsOf reads a listed term's words as the corpus mostly does. A text of
// nothing but marks keeps them for its words.
func wordsOf(text, lang string, lexicon map[string]*tagged.Word) []tagged.Word {
	words := tagged.Split(text, lang)
	if !slices.ContainsFunc(words, func(w tagged.Word) bool { return !isMark(&w) }) {
		return words
	}
	words = slices.DeleteFunc(words, func(w tagged.Word) bool { return isMark(&w) })
	for i, word := range words {
		// In English the letter case of the list decides between "AIDS" and "aids".
		if known, ok := lexicon[word.Lower]; ok && (lang != graph.English || word.Form == word.Lower) {
			words[i].Base, words[i].Tag = known.Base, known.Tag
		}
	}
	return words
}

func isMark(w *tagged.Word) bool {
	var buffer [32]byte
	return len(appendKey(buffer[:0], w.Lower)) == 0
}

// phraseOfEachWord gives a word outside every phrase a span of its own.
func phraseOfEachWord(c *tagged.Corpus, sentence tagged.Span) []tagged.Span {
	var within []tagged.Span
	for i := sentence.Start; i < sentence.End; i++ {
		within = append(within, tagged.Span{Start: i, End: i + 1})
	}
	for _, phrase := range Phrases(c, sentence) {
		for i := phrase.Start; i < phrase.End; i++ {
			within[i-sentence.Start] = phrase.Span
		}
	}
	return within
}

func formOf(w *tagged.Word) string { return w.Lower }
func baseOf(w *tagged.Word) string { return w.Base }

// keys maps the key of each listed term to the terms that have it, and every
// beginning of a key to none.
type keys map[string][]int

func (k keys) add(no int, words []tagged.Word, part func(*tagged.Word) string) {
	var key []byte
	for i := range words {
		key = appendKey(key, part(&words[i]))
	}
	whole := string(key)
	for end := range whole {
		if _, ok := k[whole[:end]]; !ok {
			k[whole[:end]] = nil
		}
	}
	k[whole] = append(k[whole], no)
}

// match reports the terms that begin at a word. "IL" is not found in "IL-2",
// but "aspirin" is in "aspirin-induced".
func (k keys) match(c *tagged.Corpus, start int32, part func(*tagged.Word) string, found func(no int, s tagged.Span)) {
	if isMark(c.At(start)) {
		return
	}
	key := make([]byte, 0, 64)
	for i := start; !c.At(i).IsBoundary(); i++ {
		key = appendKey(key, part(c.At(i)))
		terms, ok := k[string(key)]
		if !ok {
			return
		}
		if isMark(c.At(i)) || c.At(i).Joined() && isDesignator(c.At(i+1)) {
			continue
		}
		for _, no := range terms {
			found(no, tagged.Span{Start: start, End: i + 1})
		}
	}
}
