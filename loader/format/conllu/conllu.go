// Package conllu reads tagged text in the CoNLL-U format of Universal
// Dependencies (https://universaldependencies.org/format.html).
package conllu

import (
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"healthlex/internal/input"
)

const columns = 10

var universalTags = strings.Fields("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

var (
	// notAWord matches the id of a multiword token or of an empty node.
	notAWord = regexp.MustCompile(`^\d+[-.]\d+$`)
	// opening matches a standard comment, or any comments and then a first word.
	opening = regexp.MustCompile(`^\s*(# *(sent_id|text|generator) *=|# *newdoc\b|(#[^\r\n]*\s+)*1(-\d+)?(\t[^\t\r\n]+){7})`)
)

// Word is one syntactic word. A field that the file leaves open is empty.
type Word struct {
	Form, Lemma string
	// Tag is the universal part of speech, and OwnTag the tagger's own.
	Tag, OwnTag string
	// Features are as written: "Case=Gen|Number=Sing".
	Features string
	// NoSpace says that the next word follows without a space.
	NoSpace bool
}

// Feature returns the value of a morphological feature, or "".
func (w Word) Feature(name string) string {
	for feature := range strings.SplitSeq(w.Features, "|") {
		if key, value, _ := strings.Cut(feature, "="); key == name {
			return value
		}
	}
	return ""
}

// Is reports whether a file is meant as CoNLL-U, by its name or by the text
// that it starts with. One that is may still be malformed.
func Is(name string, head []byte) bool {
	extension := input.Extension(name)
	return extension == ".conllu" || extension == ".conll" || opening.Match(head)
}

// Read yields the words of each sentence, without multiword tokens and empty
// nodes. It stops at the first error, which is an *input.Error with the line.
func Read(r io.Reader) iter.Seq2[[]Word, error] {
	return func(yield func([]Word, error) bool) {
		lines := input.NewLines(r)
		var words []Word
		for lines.Scan() {
			var err error
			if strings.TrimSpace(lines.Text()) == "" {
				if len(words) > 0 && !yield(words, nil) {
					return
				}
				words = nil
			} else if words, err = appendLine(words, lines.Text()); err != nil {
				yield(nil, input.At(lines.Number(), err))
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(nil, err)
		} else if len(words) > 0 {
			yield(words, nil)
		}
	}
}

func appendLine(words []Word, line string) ([]Word, error) {
	if line[0] == '#' {
		return words, nil
	}
	fields := strings.Split(strings.TrimRight(line, " "), "\t")
	if len(fields) != columns {
		return nil, fmt.Errorf("found %d tab-separated columns, want the %d of CoNLL-U", len(fields), columns)
	}
	if want := strconv.Itoa(len(words) + 1); fields[0] != want {
		if notAWord.MatchString(fields[0]) {
			return words, nil
		}
		return nil, fmt.Errorf("found word id %.40q, want %s: ids count from 1, and a blank line ends each sentence", fields[0], want)
	}
	word := Word{
		Form: input.Tidy(fields[1]), Lemma: input.Tidy(given(fields[2])), Tag: given(fields[3]), OwnTag: given(fields[4]), Features: given(fields[5]),
		NoSpace: slices.Contains(strings.Split(fields[9], "|"), "SpaceAfter=No"),
	}
	if word.Tag == "CONJ" { // as version 1 of the format spells it
		word.Tag = "CCONJ"
	}
	switch {
	case word.Form == "":
		return nil, fmt.Errorf("found word %s empty, want its form in column 2", fields[0])
	case word.Tag != "" && !slices.Contains(universalTags, word.Tag):
		return nil, fmt.Errorf("found part of speech %.40q in column 4, want one of %s", word.Tag, strings.Join(universalTags, ", "))
	}
	return append(words, word), nil
}

func given(field string) string {
	if field == "_" {
		return ""
	}
	return field
}
