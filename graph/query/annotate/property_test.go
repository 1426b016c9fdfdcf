package annotate_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/terms"
)

func FuzzAnnotate(f *testing.F) {
	for _, seed := range []string{
		"", "\xff\xe4", "😀 it’s acne", "no hand, knee and/or foot pain", "panic disorder (PD). PD (", "没有发烧、咳嗽，偏头痛",
		"diareah\r\nchest\npain", `""lazy" eye B-12 A-`, "Fever (finding", "x\u0301-ray's ﬁt ＭＳ", "short, broad thumbs or",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, nested := range []bool{false, true} {
			var last annotate.Mention
			for _, m := range annotator.Annotate(text, annotate.Options{Nested: nested}) {
				if m.StartByte >= m.EndByte || m.Start != utf8.RuneCountInString(text[:m.StartByte]) || m.End != utf8.RuneCountInString(text[:m.EndByte]) {
					t.Fatalf("%+v is no span of %q", m, text)
				}
				if !nested && m.Start < last.End {
					t.Fatalf("%+v overlaps %+v in %q", m, last, text)
				}
				last = m
			}
		}
		annotator.Keys(text)
		annotate.CluesOf(text)
		annotate.ContextOf(text, len(text)/3, len(text)/2)
		annotate.New(slices.Values([]*graph.Concept{concept(0, text)})).Annotate(text, annotate.Options{})
	})
}

// A text at the limit would take minutes if any step were quadratic.
func TestTheLongestTextsAreAnnotatedWhole(t *testing.T) {
	for piece, each := range map[string]int{"no MS ": 1, "hand and foot pain, ": 2, "panic disorder (PD) ": 2, "偏头痛": 1, "x": 0, "(": 0} {
		n := annotate.MaxTextBytes / len(piece)
		if got := len(annotator.Annotate(strings.Repeat(piece, n), annotate.Options{})); got != n*each {
			t.Errorf("%d times %q has %d mentions, want %d", n, piece, got, n*each)
		}
	}
}

func lacksAClue(text, term string) bool {
	keys := annotator.Keys(text)
	return slices.ContainsFunc(annotate.CluesOf(term), func(list []uint64) bool {
		return !slices.ContainsFunc(list, func(key uint64) bool { return slices.Contains(keys, key) })
	})
}

func TestEverySpacingThatMatchesATermHasItsClues(t *testing.T) {
	for _, term := range []string{"dry mouth", "low back pain", "heartburn pain"} {
		alone, letters := annotate.New(slices.Values(conceptsOf(term))), strings.ReplaceAll(term, " ", "")
		matched := 0
		for spaces := range 1 << (len(letters) - 1) {
			var text []byte
			for i, letter := range []byte(letters) {
				if text = append(text, letter); spaces>>i&1 == 1 {
					text = append(text, ' ')
				}
			}
			if len(alone.Annotate(string(text), annotate.Options{})) == 0 {
				continue
			}
			if matched++; lacksAClue(string(text), term) {
				t.Errorf("%q matches %q, and lacks its clues", text, term)
			}
		}
		if matched < 2 {
			t.Errorf("%q matches in %d spacings, want its own and another", term, matched)
		}
	}
}

// Retagging after a curator's edit reads only the texts that CluesOf picks out.
func TestAnOverlayChangesOnlyTextsWithItsTermsKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(`pain chest in my and or , skin changes abnormality renal kidney failure heart burn heartburn
		recurrent aplasia/hypoplasia hypoplasia iris of the short broad thumbs B-12 B12 MS no enlarged swollen lack loss Menkes syndrome disease feaver fever 头 痛`)
	phrase := func(most int) string {
		picked := make([]string, 1+random.IntN(most))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		return strings.Join(picked, " ")
	}
	changes := 0
	for range 300 {
		term := phrase(3)
		overlaid := annotator.With(terms.Overlay{}.With([]*graph.Concept{concept(len(sample), term)}))
		for i := range 40 {
			text := phrase(8)
			if i%4 == 0 {
				text += " " + term
			}
			if slices.Equal(annotator.Annotate(text, annotate.Options{}), overlaid.Annotate(text, annotate.Options{})) {
				continue
			}
			changes++
			if lacksAClue(text, term) {
				t.Fatalf("adding %q changes %q, which lacks its keys", term, text)
			}
		}
	}
	if changes < 1000 {
		t.Errorf("the overlays changed only %d texts", changes)
	}
}

func TestAnOverlayReplacesAConceptsTerms(t *testing.T) {
	concepts := conceptsOf("gastroenteritis|gut rot")
	base := annotate.New(slices.Values(concepts))
	overlaid := base.With(terms.Overlay{}.With(conceptsOf("gastroenteritis|tummy bug")))
	for text, want := range map[string][2]int{"gut rot": {1, 0}, "tummy bugs": {0, 1}, "gastroenteritis": {1, 1}} {
		if got := [2]int{len(base.Annotate(text, annotate.Options{})), len(overlaid.Annotate(text, annotate.Options{}))}; got != want {
			t.Errorf("%s has %v mentions before and after, want %v", text, got, want)
		}
	}
}
