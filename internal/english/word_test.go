package english_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/internal/english"
)

func ExampleNormalWords() {
	fmt.Println(english.NormalWords("Stage two HER2- tumours; β-blockers"))
	// Output: [stage 2 her2 negativ tumor beta blocker]
}

func TestWordsAreReadWithTheirNeighbours(t *testing.T) {
	for s, want := range map[string]string{
		"vitamin B-12, X-ray":         "vitamin|B-12|X|ray",
		"voice boxes, a voice, box":   "voice boxes|a|voice|box",
		"ER+/PR- and her2-ve":         "ER|+|PR|and|her2|-ve",
		"ER- and PR- tumor":           "ER|-|and|PR|-|tumor",
		"CD4+CD8+, O-, Rh−":           "CD4|+|CD8|+|O|-|Rh|−",
		"HIV- and HCV-infected":       "HIV|and|HCV|infected",
		"fever+cough, 2+ edema- mild": "fever|cough|2|edema|mild",
		"A vitamin a deficiency":      "a|vitamin|A|deficiency",
		"hepatitis a year ago":        "hepatitis|a|year|ago",
		"HEPATITIS A YEAR AGO":        "HEPATITIS|a|YEAR|AGO",
		"hepatitis A year-round":      "hepatitis|A|year|round",
		"factor V, stage Ia, type I":  "factor|5|stage|1a|type|1",
		"the type I have; fragile X":  "the|type|I|have|fragile|X",
		"type X-linked":               "type|X|linked",
	} {
		var spellings []string
		for w := range english.Words(s) {
			spellings = append(spellings, w.Spelling)
		}
		if got := strings.Join(spellings, "|"); got != want {
			t.Errorf("%q: got %s, want %s", s, got, want)
		}
	}
}

func TestGreekIsNotSpeltOut(t *testing.T) {
	if got := english.Fold("Πόνος"); got != "πονος" {
		t.Errorf("got %q", got)
	}
}

func TestDerivativesShareAFamily(t *testing.T) {
	for _, words := range []string{"dizzy dizziness", "ataxia ataxic", "stenosis stenotic", "irritable irritability", "anxious anxiously"} {
		var families []string
		for _, normal := range english.NormalWords(words) {
			families = append(families, string(english.AppendFamily(nil, normal)))
		}
		if len(slices.Compact(families)) != 1 {
			t.Errorf("%s: got %q, want one family", words, families)
		}
	}
}

func TestASlipIsToldFromAnotherName(t *testing.T) {
	for _, c := range []struct {
		typed, meant   string
		running, query bool
	}{
		{"diareah", "diarrhea", true, true},
		{"larnyx", "larynx", true, true},
		{"asthsma", "asthma", true, true},
		{"ibuprophen", "ibuprofen", true, true},
		{"feverr", "fever", true, true},
		{"goit", "gout", false, true},
		{"linzess", "lenses", false, true},
		{"prometrium", "promethium", false, false},
		{"axert", "apert", false, false},
		{"hypercapnia", "hypocapnia", false, false},
	} {
		for policy, want := range map[english.Policy]bool{english.RunningText: c.running, english.TypedQuery: c.query} {
			if _, ok := policy.Slip(c.typed, c.meant); ok != want {
				t.Errorf("policy %d: %s for %s is %v, want %v", policy, c.typed, c.meant, ok, want)
			}
		}
	}
}

func FuzzWordsAdvance(f *testing.F) {
	for _, s := range []string{"", "\xff+", "A-", "HER2−ve a", "type I", "voice box-1 B-12-", "β ß μ", "CD4+ and "} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		end := 0
		for w := range english.Words(s) {
			if w.Start < end || w.End <= w.Start {
				t.Fatalf("word %+v after byte %d", w, end)
			}
			end = w.End
			english.AppendFamily(nil, english.Normalize(english.Fold(w.Spelling)))
		}
	})
}
