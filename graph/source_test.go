package graph

import (
	"slices"
	"testing"
)

func TestSkipsReadWellForAnyNumber(t *testing.T) {
	got := Skips{"obsolete classes": 2399, "edits that copy a term": 1}.Phrases()
	if want := []string{"edits that copy a term (just one)", "2,399 obsolete classes"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}
