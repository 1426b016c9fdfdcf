package judge

import (
	"iter"
	"strings"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/english"
	"healthlex/loader/format/corpus"
)

// Post is something that a consumer wrote.
type Post struct {
	Text string
	// Author is the same for one person's posts. Where writers are unknown, it is the same for copies of one text.
	Author uint64
}

// Posts yields posts until they end or one error does. It may be ranged over again.
type Posts = iter.Seq2[Post, error]

// Documents takes each document of a corpus, which may be nil, for another person's post.
func Documents(documents corpus.Corpus) Posts {
	if documents == nil {
		return nil
	}
	return func(yield func(Post, error) bool) {
		for document, err := range documents {
			if !yield(Post{document, xxh3.HashString(document)}, err) {
				return
			}
		}
	}
}

// Asked is the loaded questions, or nil. MedQuAD's count only if there are no others: they were made from templates.
func Asked(ix *index.Index) Posts {
	templated := map[string]bool{}
	for _, s := range ix.Sources() {
		templated[s.Name] = s.Format == graph.FormatMedQuAD
	}
	var asked, made []*index.Question
	for i := range ix.Questions() {
		if q := &ix.Questions()[i]; templated[q.Source] {
			made = append(made, q)
		} else {
			asked = append(asked, q)
		}
	}
	if asked == nil {
		asked = made
	}
	if asked == nil {
		return nil
	}
	return func(yield func(Post, error) bool) {
		for _, q := range asked {
			post := Post{Text: strings.TrimSpace(q.Subject + "\n" + q.Body)}
			if post.Author = xxh3.HashString(post.Text); q.User != "" {
				post.Author = xxh3.HashString(graph.GlobalID(q.Source, q.User))
			}
			if post.Text != "" && !yield(post, nil) {
				return
			}
		}
	}
}

// Texts is the corpus of some posts, which may be nil.
func Texts(posts Posts) corpus.Corpus {
	if posts == nil {
		return nil
	}
	return func(yield func(string, error) bool) {
		for post, err := range posts {
			if !yield(post.Text, err) {
				return
			}
		}
	}
}

// Token is a word of a post.
type Token struct {
	Start, End int
	// Key is shared with its plural and its other spellings, but "spotting" is not "spot".
	Folded, Key string
	// Joined says that no punctuation parts it from the word before. Hyphened says that a hyphen is all that does.
	Joined, Hyphened bool
}

// Tokens appends the words of a text to dst.
func Tokens(dst []Token, text string) []Token {
	end := -1
	for w := range english.Words(text) {
		t := Token{Start: w.Start, End: w.End, Folded: english.Fold(w.Spelling)}
		if t.Key = t.Folded; !(word{folded: t.Folded}).isParticiple() {
			t.Key = english.Normalize(t.Folded)
		}
		if end >= 0 {
			gap := text[end:w.Start]
			t.Hyphened = gap == "-"
			t.Joined = t.Hyphened || strings.Trim(gap, " ") == ""
		}
		dst, end = append(dst, t), w.End
	}
	return dst
}

// Key is what a term shares with its plural and its other spellings.
func Key(term string) string { return KeyOf(Tokens(nil, term)) }

// KeyOf is the Key of some words.
func KeyOf(tokens []Token) string {
	var key []byte
	for _, t := range tokens {
		key = t.AppendKey(key)
	}
	return string(key)
}

// AppendKey extends the key of the words before.
func (t Token) AppendKey(key []byte) []byte { return append(append(key, t.Key...), ' ') }
