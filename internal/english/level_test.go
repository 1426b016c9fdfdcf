package english_test

import (
	"fmt"
	"testing"

	"healthlex/internal/english"
)

func ExampleLevelOf() {
	fmt.Println(english.LevelOf("lever") <= english.Familiar, english.LevelOf("larnyx") == english.Unknown)
	// Output: true true
}

func TestWordsHaveTheLevelOfTheirList(t *testing.T) {
	for word, want := range map[string]english.Level{
		"back": english.Common, "fever": english.Everyday, "larynx": english.Familiar, "diarrhoea": english.Familiar,
		"hypotension": english.Rare, "edinburgh": english.Name, "diareah": english.Unknown, "": english.Unknown,
	} {
		if got := english.LevelOf(word); got != want || english.IsEveryday(word) != (want <= english.Everyday) {
			t.Errorf("LevelOf(%q) = %d, want %d", word, got, want)
		}
	}
}
