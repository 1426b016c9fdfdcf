package answers

import (
	"iter"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// A run of words is stock, as a disclaimer or a list of links is, if stockSubjects have it. One run in sampled is counted.
const (
	stockSubjects = 40
	sampled       = 4
)

// pointers mark a passage that sends the reader elsewhere, which counts as pointerStock.
var pointers = []string{"www.", "://", "ore information", "These resources"}

const pointerStock = 0.1

// runs yields the hashes of a sample of a text's runs of four words. A run is sampled in all texts or in none.
func runs(text string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		var run uint64
		words := 0
		for word := range strings.FieldsSeq(text) {
			run = run<<16 ^ xxh3.HashString(word) // which shifts out the fifth word back
			if words++; words >= 4 && (run>>48)%sampled == 0 && !yield(run) {
				return
			}
		}
	}
}

// markStock gives each passage from a number on the share of its wording that is stock among those.
func (x *Index) markStock(first int) {
	type use struct{ subjects, last uint32 }
	uses := map[uint64]use{}
	for i, s := range x.subjects {
		from, _ := slices.BinarySearch(s.passages, uint32(first))
		for _, no := range s.passages[from:] {
			for run := range runs(x.passages[no].text) {
				if u := uses[run]; u.subjects == 0 || u.last != uint32(i) {
					uses[run] = use{u.subjects + 1, uint32(i)}
				}
			}
		}
	}
	for no := first; no < len(x.passages); no++ {
		var stock, all float32
		for run := range runs(x.passages[no].text) {
			if all++; uses[run].subjects >= stockSubjects {
				stock++
			}
		}
		x.passages[no].stock = stock / (all + 1)
		if slices.ContainsFunc(pointers, func(p string) bool { return strings.Contains(x.passages[no].text, p) }) {
			x.passages[no].stock += pointerStock
		}
	}
}

// onlyAsks reports whether a passage is nothing but a question.
func onlyAsks(passage string) bool {
	return strings.HasSuffix(passage, "?") && !strings.ContainsAny(passage, ".!:\n")
}
