package text_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"healthlex/internal/text"
)

func ExampleWords() {
	fmt.Println(text.Words("Ménière’s X-ray: 头痛, can't"))
	// Output: [meniere's x ray 头 痛 can't]
}

func ExampleOffsets() {
	const s = "😀 it’s acne"
	offsets, at := text.NewOffsets(s), strings.Index(s, "acne")
	fmt.Println(at, offsets.CodePoints(at), offsets.UTF16(at))
	// Output: 12 7 8
}

func TestFoldIgnoresCaseAccentsAndWidth(t *testing.T) {
	for s, want := range map[string]string{
		"Sjögren": "sjogren", "Sjo\u0308gren": "sjogren", "ŒDEMA": "oedema", "ﬁbrosis": "fibrosis",
		"ＣＴ": "ct", "Łódź": "lodz", "it´s": "it's", "头痛": "头痛", "": "",
	} {
		if got := text.Fold(s); got != want {
			t.Errorf("Fold(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestSentencesEndWherePeopleEndThem(t *testing.T) {
	for _, want := range [][]string{
		{"Dr. Lee found E. coli, 2.5 mg b.i.d. helped.", " it is back!", ` "Why?"`},
		{"Low vitamin D.", " It hurts.", "Then it stops"},
		{"no rash", "\nfever"},
		{"头痛。", "发烧"},
		{},
	} {
		s := strings.Join(want, "")
		got := slices.Collect(text.Sentences(s))
		if !slices.EqualFunc(got, want, func(a, b string) bool { return a == strings.TrimSpace(b) }) {
			t.Errorf("Sentences(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestDistanceCountsEditsUpToItsLimit(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		limit, want int
	}{
		{"larnyx", "larynx", 2, 1}, {"kitten", "sitting", 5, 3}, {"kitten", "sitting", 1, 2},
		{"", "ab", 2, 2}, {"ab", "", 2, 2}, {"头痛", "头疼", 2, 1}, {strings.Repeat("a", 50), strings.Repeat("a", 49), 2, 1},
	} {
		if got := text.Distance(c.a, c.b, c.limit); got != c.want {
			t.Errorf("Distance(%q, %q, %d) = %d, want %d", c.a, c.b, c.limit, got, c.want)
		}
	}
}

func FuzzTokensAdvanceAndOffsetsAgree(f *testing.F) {
	for _, s := range []string{"", "a'b' 'c", "\xff\xe4a\xb8", "😀 it’s 头痛ʼ\u0301x\u00ady.", "x\u3099ひ"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		end, offsets := 0, text.NewOffsets(s)
		for token := range text.Tokens(s) {
			if token.Start < end || token.End <= token.Start {
				t.Fatalf("token %+v after byte %d", token, end)
			}
			end = token.End
			text.Fold(s[token.Start:end])
			for _, at := range []int{end, token.Start} {
				before := []rune(s[:at])
				if offsets.CodePoints(at) != len(before) || offsets.UTF16(at) != len(utf16.Encode(before)) {
					t.Fatalf("wrong offsets at byte %d", at)
				}
			}
		}
	})
}
