package experts

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

const (
	keywordCount = 20
	// keywordSample is how many questions, and how many answers, choose the keywords.
	keywordSample = 25_000
	// maxKnownWords bounds the lexicon's memory. Words met later are rare.
	maxKnownWords = 1 << 19
)

// frequentWords returns the forum's keywords: its commonest words, apart from
// function words and numbers.
func frequentWords(ctx context.Context, forum Forum) ([]string, error) {
	counts := map[string]int{}
	count := func(s string) {
		for _, word := range text.Words(s) {
			counts[word]++
		}
	}
	questions, answers := 0, 0
	for part, err := range forum.Parts {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		each(ctx, part.Questions[:min(len(part.Questions), keywordSample-questions)], func(q graph.Question) { questions++; count(q.Subject); count(q.Body) })
		each(ctx, part.Answers[:min(len(part.Answers), keywordSample-answers)], func(a graph.Answer) { answers++; count(a.Body) })
		if answers == keywordSample {
			break
		}
	}
	maps.DeleteFunc(counts, func(word string, _ int) bool {
		return len(word) < 2 || english.IsStop(word) || !strings.ContainsFunc(word, unicode.IsLetter)
	})
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	return slices.Clone(words[:min(len(words), keywordCount)]), ctx.Err()
}

// usage counts one user's words.
type usage struct {
	words    int
	classes  [len(wordClasses)]int32
	keywords [keywordCount]int32
}

// lexicon counts words into usages.
type lexicon struct {
	dictionary *Dictionary
	keywords   []string
	// known is keyed by words as they are written.
	known map[string]sense
}

// sense is what a word counts towards. Its keyword is −1 if it is none.
type sense struct {
	classes classSet
	keyword int8
}

// count returns the number of words in s.
func (l *lexicon) count(s string, u *usage) int {
	words := 0
	for token := range text.Tokens(s) {
		words++
		sense := l.sense(s[token.Start:token.End])
		if sense.keyword >= 0 {
			u.keywords[sense.keyword]++
		}
		for i := range u.classes {
			u.classes[i] += int32(sense.classes >> i & 1)
		}
	}
	u.words += words
	return words
}

func (l *lexicon) sense(word string) sense {
	s, found := l.known[word]
	if !found {
		folded := text.Fold(word)
		s = sense{l.dictionary.classes(folded), int8(slices.Index(l.keywords, folded))}
		if len(l.known) < maxKnownWords {
			l.known[strings.Clone(word)] = s
		}
	}
	return s
}
