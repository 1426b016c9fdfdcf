package phrase

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	_ "unsafe" // for go:linkname

	"github.com/go-ego/gse"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// Tokens that stand for something other than a word. No word can be spelt so.
const (
	Address = "<address>" // a web or e-mail address
	Pause   = "<pause>"   // punctuation, which no phrase crosses
	Unknown = "<unknown>" // a word under the minimum count
)

// IsStandIn reports whether a key is one of those tokens.
func IsStandIn(key string) bool { return strings.HasPrefix(key, "<") }

// Chinese is the language that is segmented with a dictionary.
const Chinese = "zh"

var addresses = regexp.MustCompile(`(?i)(?:\b(?:https?|ftp)://|\bwww\.)[!-~]*[\w/]|\b[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)

// joining are the gaps that may stand inside a phrase.
const joining = text.Space | text.Hyphen

// termFrequency is the weight of a vocabulary's term among the dictionary's
// words, whose counts add up to about sixty million. It is that of a fairly
// rare word: enough to keep a term whole without breaking a common word for it.
const termFrequency = 100

// token is a folded word, or a stand-in, with its bytes in the document.
type token struct {
	word       string
	start, end int
}

// simplifiedChinese is gse's own dictionary. Its LoadDictEmbed, the only other
// way to it, would link 27 MB of Japanese and traditional Chinese as well.
//
//go:linkname simplifiedChinese github.com/go-ego/gse.zhS
var simplifiedChinese string

// splitter cuts documents into tokens.
type splitter struct {
	// dictionary is nil unless the language is Chinese.
	dictionary *gse.Segmenter
}

// newSplitter loads the dictionary, if the language needs one; nothing loads it sooner.
func newSplitter(lang string, terms []string) (splitter, error) {
	if lang != Chinese {
		return splitter{}, nil
	}
	dictionary := &gse.Segmenter{Dict: gse.NewDict(), NotLoadHMM: true}
	dictionary.Init()
	for _, term := range terms {
		if utf8.RuneCountInString(term) < 2 || strings.ContainsFunc(term, func(r rune) bool { return !unicode.Is(unicode.Han, r) }) {
			continue
		}
		if err := dictionary.AddToken(term, termFrequency, "n"); err != nil {
			return splitter{}, fmt.Errorf("adding %q to the Chinese dictionary: %w", term, err)
		}
	}
	if err := dictionary.LoadDictStr(simplifiedChinese); err != nil {
		return splitter{}, fmt.Errorf("loading the Chinese dictionary: %w", err)
	}
	return splitter{dictionary}, nil
}

// split appends the tokens of a document to tokens.
func (s splitter) split(tokens []token, document string) []token {
	start := 0
	if strings.Contains(document, "@") || strings.Contains(document, "://") || strings.Contains(strings.ToLower(document), "www.") {
		for _, at := range addresses.FindAllStringIndex(document, -1) {
			tokens = append(s.splitWords(tokens, document[:at[0]], start), token{Address, at[0], at[1]})
			start = at[1]
		}
	}
	return s.splitWords(tokens, document, start)
}

// splitWords appends the tokens of document[start:].
func (s splitter) splitWords(tokens []token, document string, start int) []token {
	previous := text.Token{End: start}
	for t, ok := text.Next(document, previous); ok; t, ok = text.Next(document, previous) {
		han := text.IsHan(document[t.Start:])
		// Between Chinese characters a space is punctuation.
		if previous.End > start && (t.Gap&^joining != 0 || t.Gap != 0 && han && text.IsHan(document[previous.Start:])) {
			tokens = append(tokens, token{Pause, previous.End, t.Start})
		}
		if han && s.dictionary != nil {
			for text.IsHan(document[t.End:]) {
				_, size := utf8.DecodeRuneInString(document[t.End:])
				t.End += size
			}
			for _, word := range s.dictionary.Segment([]byte(document[t.Start:t.End])) {
				from, to := t.Start+word.Start(), t.Start+word.End()
				tokens = append(tokens, token{document[from:to], from, to})
			}
		} else {
			tokens = append(tokens, token{text.Fold(document[t.Start:t.End]), t.Start, t.End})
		}
		previous = t
	}
	return tokens
}

// edges reports whether a term may open, and close, with a word.
func (s splitter) edges(word string) (opens, closes bool) {
	if IsStandIn(word) || !strings.ContainsFunc(word, unicode.IsLetter) {
		return false, false
	}
	if s.dictionary == nil || !text.IsHan(word) {
		negation := word == "no" || word == "not" || word == "cannot" || strings.HasSuffix(word, "n't")
		return negation || !english.IsStop(word), !english.IsStop(word)
	}
	// The ICTCLAS tags of particles, interjections, prepositions, conjunctions and pronouns.
	_, tag, _ := s.dictionary.Find(word)
	content := (tag == "" || !strings.ContainsAny(tag[:1], "uyepcr")) && !slices.Contains(chineseFunctionWords, word)
	return content && !slices.Contains(chineseSuffixes, word), content
}

// chineseSuffixes belong to the word before them.
var chineseSuffixes = strings.Fields("性 型 期 化 式 状 者")

// chineseFunctionWords are those that the dictionary's tags do not give away:
// the copula, adverbs that link clauses, and particles that it files as "other".
var chineseFunctionWords = strings.Fields("是 就是 不是 也是 都是 是不是 有没有 还有 就 也 还 都 又 才 再 给 啊 呀 哦 嗯 啦 哈")

// Key is the form under which a term is a unit: its folded words, with a space
// between two of them unless one is Chinese.
func Key(term string) string { return join(text.Words(term)) }

func join(words []string) string {
	var joined strings.Builder
	for i, word := range words {
		if i > 0 && !text.IsHan(word) && !text.IsHan(words[i-1]) {
			joined.WriteByte(' ')
		}
		joined.WriteString(word)
	}
	return joined.String()
}
