package wordlist_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

func list(words ...string) wordlist.List {
	var b wordlist.Builder
	for _, word := range words {
		b.Add(word)
	}
	l, _ := b.Build()
	return l
}

func ExampleList_Near() {
	for _, near := range list("larynx", "liver", "lynx").Near("larnyx", 2) {
		fmt.Println(near.Text, near.Edits)
	}
	// Output: larynx 1
}

func TestLookUpsAgreeWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	randomWord := func() string {
		letters := make([]byte, 1+random.IntN(7))
		for i := range letters {
			letters[i] = "abc"[random.IntN(3)]
		}
		return string(letters)
	}
	var words []string
	for range 300 {
		words = append(words, randomWord())
	}
	l := list(words...)
	words = slices.Compact(slices.Sorted(slices.Values(words)))
	spelt := func(spans ...wordlist.Span) (found []string) {
		for _, span := range spans {
			found = append(found, words[span.From:span.To]...)
		}
		return found
	}
	near := func(neighbours []wordlist.Neighbour) (found []string) {
		for _, n := range neighbours {
			found = append(found, spelt(n.Words)...)
		}
		return found
	}
	for range 200 {
		typed, edits := randomWord(), 1+random.IntN(2)
		isNear := func(w string) bool { return w[0] == typed[0] && text.Distance(typed, w, edits) <= edits }
		check := func(what string, got []string, belongs func(string) bool) {
			if want := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !belongs(w) }); !slices.Equal(got, want) {
				t.Fatalf("%s %q, %d edits: got %q, want %q", what, typed, edits, got, want)
			}
		}
		check("WithPrefix", spelt(l.WithPrefix(typed)), func(w string) bool { return strings.HasPrefix(w, typed) })
		check("Near", near(l.Near(typed, edits)), isNear)
		check("NearPrefixes", near(l.NearPrefixes(typed, edits)), func(w string) bool {
			for w != "" && !isNear(w) {
				w = w[:len(w)-1]
			}
			return w != ""
		})
		if no, ok := l.Find(typed); ok != slices.Contains(words, typed) || ok && l.Word(no) != typed {
			t.Fatalf("Find(%q) = %d, %v", typed, no, ok)
		}
	}
}

func TestAnEmptyListFindsNothing(t *testing.T) {
	l := list()
	if _, ok := l.Find("a"); ok || !l.WithPrefix("").Empty() || l.Near("ache", 1) != nil {
		t.Error("found a word")
	}
}
