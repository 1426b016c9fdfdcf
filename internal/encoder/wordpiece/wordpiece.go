// Package wordpiece turns text into the tokens of BERT and its kin, as Hugging
// Face's tokenizers do (Devlin et al., "BERT", 2019; Wu et al., 2016).
//
// It departs in one way: "[SEP]" and the like are ordinary text, since what users write is never an instruction to the model.
package wordpiece

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	// first holds the pieces that start a word, and later those that go on with one, without their prefix.
	first, later         map[string]int64
	unknown, open, close int64
	longestWord          int // in code points
	longestPiece         int // in bytes
	lowers, stripsMarks  bool
	splitsHan            bool
}

// file is what is read of tokenizer.json.
type file struct {
	Normalizer struct {
		Type         string
		Lowercase    bool
		StripAccents *bool `json:"strip_accents"`
		SplitsHan    bool  `json:"handle_chinese_chars"`
	}
	Model struct {
		Type        string
		Unknown     string `json:"unk_token"`
		Prefix      string `json:"continuing_subword_prefix"`
		LongestWord int    `json:"max_input_chars_per_word"`
		Vocab       json.RawMessage
	}
}

// Parse reads a tokenizer.json.
func Parse(data []byte) (*Tokenizer, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	if f.Normalizer.Type != "BertNormalizer" || f.Model.Prefix == "" || f.Model.LongestWord == 0 {
		return nil, fmt.Errorf("found a tokenizer of the type %q, want WordPiece, as BERT, MiniLM and MPNet have", f.Model.Type)
	}
	t := &Tokenizer{
		later: map[string]int64{}, longestWord: f.Model.LongestWord,
		lowers: f.Normalizer.Lowercase, stripsMarks: f.Normalizer.Lowercase, splitsHan: f.Normalizer.SplitsHan,
	}
	if f.Normalizer.StripAccents != nil {
		t.stripsMarks = *f.Normalizer.StripAccents
	}
	if err := json.Unmarshal(f.Model.Vocab, &t.first); err != nil {
		return nil, err
	}
	for piece, id := range t.first {
		t.longestPiece = max(t.longestPiece, len(piece))
		if rest, found := strings.CutPrefix(piece, f.Model.Prefix); found {
			t.later[rest] = id
		}
	}
	t.unknown = t.first[f.Model.Unknown]
	for _, ends := range [][2]string{{"<s>", "</s>"}, {"[CLS]", "[SEP]"}} { // MPNet has both pairs, and uses the first
		if id, found := t.first[ends[0]]; found {
			t.open, t.close = id, t.first[ends[1]]
			return t, nil
		}
	}
	return nil, fmt.Errorf("found neither [CLS] nor <s> among the tokenizer's %d tokens", len(t.first))
}

// Tokens returns the first tokens of a text, at most limit with the two that open and close it.
func (t *Tokenizer) Tokens(text string, limit int) []int64 {
	if t.stripsMarks {
		text = norm.NFD.String(text)
	}
	tokens := append(make([]int64, 0, min(limit, len(text)/3+3)), t.open)
	word := make([]byte, 0, 64)
	for _, r := range text {
		if len(tokens) >= limit {
			break
		}
		if t.lowers {
			r = unicode.ToLower(r)
		}
		switch t.classOf(r) {
		case letter:
			word = utf8.AppendRune(word, r)
		case space:
			tokens, word = t.appendWord(tokens, word), word[:0]
		case alone:
			tokens = t.appendWord(tokens, word)
			tokens, word = t.appendWord(tokens, utf8.AppendRune(word[:0], r)), word[:0]
		case dropped:
		}
	}
	tokens = t.appendWord(tokens, word)
	return append(tokens[:min(len(tokens), limit-1)], t.close)
}

// appendWord takes the longest piece again and again. A word that cannot be spelt so is unknown as a whole.
func (t *Tokenizer) appendWord(tokens []int64, word []byte) []int64 {
	if utf8.RuneCount(word) > t.longestWord {
		return append(tokens, t.unknown)
	}
	before := len(tokens)
	for pieces := t.first; len(word) > 0; pieces = t.later {
		end := min(len(word), t.longestPiece)
		for ; end > 0; end-- {
			if id, found := pieces[string(word[:end])]; found {
				tokens = append(tokens, id)
				break
			}
		}
		if end == 0 {
			return append(tokens[:before], t.unknown)
		}
		word = word[end:]
	}
	return tokens
}

type class uint8

const (
	letter class = iota
	space
	// alone is a character that is a word by itself.
	alone
	dropped
)

func (t *Tokenizer) classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z':
		return letter
	case r == '\t' || r == '\n' || r == '\r':
		return space
	case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) || t.stripsMarks && unicode.Is(unicode.Mn, r):
		return dropped
	case unicode.IsSpace(r):
		return space
	case r < utf8.RuneSelf || unicode.IsPunct(r) || t.splitsHan && unicode.Is(ideographs, r):
		return alone
	}
	return letter
}

// ideographs are the blocks that BERT takes for Chinese.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}
