package conllu

import (
	"errors"
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"healthlex/internal/input"
)

const (
	first  = "1\tBól\tból\tNOUN\tsubst\tCase=Nom|Number=Sing\t0\troot\t_\t_\n"
	second = "2\tgłowy\tgłowa\tNOUN\t_\tCase=Gen\t1\tnmod\t_\tSpaceAfter=No\n"
	clean  = "# sent_id = 1\n" + first + second + "\n" + first + "\n"
)

func readAll(file string) (sentences [][]Word, err error) {
	for sentence, err := range Read(strings.NewReader(file)) {
		if err != nil {
			return nil, err
		}
		sentences = append(sentences, sentence)
	}
	return sentences, nil
}

func TestFilesThatSayTheSame(t *testing.T) {
	pain := Word{Form: "Ból", Lemma: "ból", Tag: "NOUN", OwnTag: "subst", Features: "Case=Nom|Number=Sing"}
	want := [][]Word{{pain, {Form: "głowy", Lemma: "głowa", Tag: "NOUN", Features: "Case=Gen", NoSpace: true}}, {pain}}
	for name, file := range map[string]string{
		"clean":                         clean,
		"a byte-order mark and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"no last line end":              strings.TrimSpace(clean),
		"extra blank lines":             "\n" + strings.ReplaceAll(clean, "\n\n", "\n \n\n"),
		"trailing spaces":               strings.ReplaceAll(clean, "\n", "  \n"),
		"decomposed accents":            strings.ReplaceAll(clean, "ó", "o\u0301"),
		"a multiword and an empty node": strings.Replace(clean, first, "1-2"+first[1:]+first+"1.1"+first[1:], 1),
	} {
		if got, err := readAll(file); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

var malformed = []struct{ name, file, want string }{
	{"spaces for tabs", strings.ReplaceAll(clean, "\t", " "), "line 2: found 1 tab-separated columns"},
	{"cut off in a line", clean + first[:12], "line 7: found 4 tab-separated columns"},
	{"no blank line between sentences", first + second + first, `line 3: found word id "1", want 3`},
	{"a word left out", second, `line 1: found word id "2", want 1`},
	{"a tagger's own tag in column 4", strings.Replace(clean, "NOUN", "NN", 1), `line 2: found part of speech "NN"`},
	{"an empty form", strings.Replace(clean, "głowy", "", 1), "line 3: found word 2 empty"},
	{"Latin-2", strings.Replace(clean, "ł", "\xb3", 1), "line 3: found bytes that are not UTF-8"},
}

func TestMalformedFilesAreRefusedWithTheirLine(t *testing.T) {
	for _, c := range malformed {
		if _, err := readAll(c.file); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestIs(t *testing.T) {
	for _, c := range []struct {
		name, head string
		want       bool
	}{
		{"notes.CoNLLU.gz", "anything", true},
		{"notes.txt", clean, true},
		{"notes", "# my tagger\n" + first, true},
		{"notes.txt", "# Notes\n1 tablet a day", false},
		{"notes.txt", "1\tMy head hurts.\n", false},
	} {
		if got := Is(c.name, []byte(c.head)); got != c.want {
			t.Errorf("Is(%q, %q) = %v", c.name, c.head, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	for _, c := range malformed {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for sentence, err := range Read(strings.NewReader(file)) {
			if _, placed := errors.AsType[*input.Error](err); !placed && len(sentence) == 0 {
				t.Errorf("got neither words nor an error with its place: %v", err)
			}
		}
	})
}

func ExampleRead() {
	for sentence, err := range Read(strings.NewReader(first + second)) {
		if err != nil {
			log.Fatal(err)
		}
		for _, word := range sentence {
			fmt.Println(word.Lemma, word.Feature("Case"))
		}
	}
	// Output:
	// ból Nom
	// głowa Gen
}
