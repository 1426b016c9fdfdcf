// Package conllu reads tagged text in the CoNLL-U format of Universal
// Dependencies (https://universaldependencies.org/format.html).
package conllu

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	columns      = 10
	maxLineBytes = 1 << 20
)

var universalTags = strings.Fields("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

// notAWord matches the id of a multiword token or of an empty node.
var notAWord = regexp.MustCompile(`^\d+[-.]\d+$`)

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

// Read yields the words of each sentence, without multiword tokens and empty
// nodes. It stops at the first error, which begins with name and the line.
func Read(r io.Reader, name string) iter.Seq2[[]Word, error] {
	return func(yield func([]Word, error) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, maxLineBytes)
		var words []Word
		var err error
		line := 1
		for ; lines.Scan(); line++ {
			if strings.TrimSpace(lines.Text()) == "" {
				if len(words) > 0 && !yield(words, nil) {
					return
				}
				words = nil
			} else if words, err = appendLine(words, lines.Text()); err != nil {
				break
			}
		}
		// A failed read cuts the last line short, so it is the better cause.
		if lines.Err() != nil {
			err = lines.Err()
		}
		if err != nil {
			yield(nil, fmt.Errorf("%s:%d: %w", name, line, err))
		} else if len(words) > 0 {
			yield(words, nil)
		}
	}
}

func appendLine(words []Word, line string) ([]Word, error) {
	if line[0] == '#' {
		return words, nil
	}
	fields := strings.Split(line, "\t")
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
		Form: fields[1], Lemma: given(fields[2]), Tag: given(fields[3]), OwnTag: given(fields[4]), Features: given(fields[5]),
		NoSpace: slices.Contains(strings.Split(fields[9], "|"), "SpaceAfter=No"),
	}
	if word.Tag == "CONJ" { // as version 1 of the format spells it
		word.Tag = "CCONJ"
	}
	switch {
	case strings.TrimSpace(word.Form) == "":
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
