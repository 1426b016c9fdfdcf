package english_test

import (
	"testing"

	"healthlex/internal/english"
)

func TestOpposedTextsPointOppositeWays(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"low sugar", "hyperglycemia"}: true, {"gaining weight", "weight loss"}: true, {"racing heart", "bradycardia"}: true, {"left arm", "right arm"}: true,
		{"low sugar", "hypoglycemia"}: false, {"increased hair loss", "loss of hair"}: false, {"fast pulse", "low pulse pressure"}: false, {"cough", "high fever"}: false,
	} {
		if got := english.Opposed(english.FoldedWords(pair[0]), english.FoldedWords(pair[1])); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}
