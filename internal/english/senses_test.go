package english_test

import (
	"strings"
	"testing"

	"healthlex/internal/english"
)

func TestEachFormIsListedOnceAndItsSharesLeaveRoomForDoubt(t *testing.T) {
	const maxSenses = 8 // the annotator has a bit for each
	seen := map[string]bool{}
	for _, form := range english.Forms() {
		total := 0.0
		for _, sense := range form.Senses {
			total += sense.Share
		}
		if total > 0.995 || len(form.Senses) > maxSenses {
			t.Errorf("%v has %d senses, whose shares sum to %.2f", form.Spellings, len(form.Senses), total)
		}
		for _, spelling := range form.Spellings {
			if seen[spelling] {
				t.Errorf("%q is listed twice", spelling)
			}
			seen[spelling] = true
		}
	}
}

func TestEachPieceOfJargonHasOneGlossThatFitsInBrackets(t *testing.T) {
	seen := map[string]bool{}
	for _, gloss := range english.Glossary() {
		if gloss.Plain == "" || strings.ContainsAny(gloss.Plain, "()") {
			t.Errorf("%v has the gloss %q", gloss.Spellings, gloss.Plain)
		}
		for _, spelling := range gloss.Spellings {
			if seen[spelling] {
				t.Errorf("%q is listed twice", spelling)
			}
			seen[spelling] = true
		}
	}
}
