package phrase

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/loader/format/corpus"
)

func prepared(t *testing.T, options Options, documents ...string) *Text {
	t.Helper()
	text, err := Prepare(t.Context(), corpus.Texts(documents...), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := text.Close(); err != nil {
			t.Error(err)
		}
	})
	return text
}

func cut(s splitter, document string) string {
	var words []string
	for _, token := range s.split(nil, document) {
		words = append(words, token.word)
	}
	return strings.Join(words, " ")
}

func TestSplit(t *testing.T) {
	chinese, err := newSplitter(Chinese, []string{"蛋花汤样便", "x光"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name           string
		splitter       splitter
		document, want string
	}{
		{"words are folded", splitter{}, "Ménière ATTACK", "meniere attack"},
		{"punctuation is a pause and a hyphen is not", splitter{}, "light-headed, sick", "light headed <pause> sick"},
		{"a web address is one token", splitter{}, "see https://example.org/a?b=1 or WWW.example.org now", "see <address> or <address> now"},
		{"so is an e-mail address", splitter{}, "ask a.b@example.org", "ask <address>"},
		{"Chinese is cut into words", chinese, "宝宝拉肚子，咳嗽 发烧", "宝宝 拉肚子 <pause> 咳嗽 <pause> 发烧"},
		{"a vocabulary's term stays whole", chinese, "今天蛋花汤样便", "今天 蛋花汤样便"},
		{"other scripts stand apart in Chinese", chinese, "检查CT正常", "检查 ct 正常"},
	} {
		if got := cut(c.splitter, c.document); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOnlyChineseLoadsTheDictionary(t *testing.T) {
	if s, err := newSplitter("en", []string{"腹泻"}); err != nil || s.dictionary != nil {
		t.Errorf("got a dictionary, or %v", err)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("It's a rash. See www.example.org/x, 腹泻!")
	f.Add("a@b.c\xff http://")
	f.Fuzz(func(t *testing.T, document string) {
		end := 0
		for _, token := range (splitter{}).split(nil, document) {
			if token.word == "" || token.start < end || token.end < token.start || token.end > len(document) {
				t.Fatalf("%+v follows byte %d of %q", token, end, document)
			}
			end = token.end
			if e := excerpt(document, token.start, token.end); e.Spelling != document[token.start:token.end] {
				t.Fatalf("the excerpt of %+v is %+v", token, e)
			}
		}
	})
}

// complaints put each of some words between varied neighbours, three times.
func complaints(middles ...string) (documents []string) {
	for i, middle := range middles {
		for j := range 3 {
			documents = append(documents, fmt.Sprintf("before%d%d %s after%d%d", i, j, middle, i, j))
		}
	}
	return documents
}

func TestUnits(t *testing.T) {
	documents := append(complaints("sore throat", "pins and needles", "cough, fever", "the runs", "the itch", "the flu", "low blood sugar", "a runny nose"), "once only")
	text := prepared(t, Options{Terms: []string{"The Runs", "Once only"}, Asked: []string{"the flu"}}, documents...)
	for _, c := range []struct {
		name, key string
		want      bool
	}{
		{"words that keep together are a phrase", "sore throat", true},
		{"its words stay units", "throat", true},
		{"a function word may stand inside", "pins and needles", true},
		{"but not at an edge", "the itch", false},
		{"unless the vocabulary has the phrase", "the runs", true},
		{"or it is asked about", "the flu", true},
		{"no phrase crosses punctuation", "cough fever", false},
		{"a run that is always part of a longer one is no phrase", "low blood", false},
		{"unless the longer one only adds a function word", "runny nose", true},
		{"a rare word is unknown", "once", false},
		{"so is a rare term", "once only", false},
	} {
		if _, got := text.Find(c.key); got != c.want {
			t.Errorf("%s: found %q is %t", c.name, c.key, got)
		}
	}
}

func TestReadingsGiveWordsAndPhrasesTheirTurns(t *testing.T) {
	var seen []string
	for keys, err := range prepared(t, Options{}, complaints("sore throat")...).Readings(t.Context(), 10) {
		if err != nil {
			t.Fatal(err)
		}
		seen = append(seen, strings.Join(keys, "|"))
	}
	slices.Sort(seen)
	want := []string{"<unknown>|sore throat|<unknown>", "<unknown>|sore|throat|<unknown>"}
	if len(seen) != 30 || !slices.Equal(slices.Compact(seen), want) {
		t.Errorf("read %q, want 30 of %q", seen, want)
	}
}

func TestExamplesAreDifferentSentencesAsWritten(t *testing.T) {
	long := strings.Repeat("é", 100) + " sore throat"
	text := prepared(t, Options{}, "Hello. A Sore-throat again! Help.", "Hello. A Sore-throat again!", long, "My sore throat", "One more sore throat")
	unit, _ := text.Find("sore throat")
	examples, err := text.Examples(t.Context(), []int32{unit})
	want := []Example{
		{"A Sore-throat again!", "Sore-throat"}, {"…" + strings.Repeat("é", 59) + " sore throat", "sore throat"}, {"My sore throat", "sore throat"},
	}
	if err != nil || !slices.Equal(examples[unit], want) {
		t.Errorf("got %q, %v; want %q", examples[unit], err, want)
	}
}

func TestTheMinimumCountGrowsToThePapers(t *testing.T) {
	for tokens, want := range map[int]int{5000: 3, 2_000_000: 5, 12_000_000: 12, 30_000_000: 30, 1 << 30: 30} {
		if got := scaledMinCount(tokens); got != want {
			t.Errorf("%d tokens give %d, want %d", tokens, got, want)
		}
	}
}

func TestPrepareStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Prepare(ctx, corpus.Texts(complaints("sore throat")...), Options{Progress: func(_, _ int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
