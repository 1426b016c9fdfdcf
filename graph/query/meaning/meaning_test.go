package meaning_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
)

func TestAnAnswerIsCutAtItsBestPauses(t *testing.T) {
	sentence := "This sentence has exactly fifty bytes, if you try. "
	sentences := func(n int) string { return strings.TrimSpace(strings.Repeat(sentence, n)) }
	item := "- one item of a long list without stops "
	items := func(n int) string { return strings.TrimSpace(strings.Repeat(item, n)) }
	for behaviour, c := range map[string]struct {
		body string
		want []string
	}{
		"white space has none":              {" \n", nil},
		"a short answer is one":             {" Rest.\n\nDrink. ", []string{"Rest.\n\nDrink."}},
		"sentences stay whole":              {sentences(15), []string{sentences(10), sentences(5)}},
		"a last scrap joins the one before": {sentences(11), []string{sentences(11)}},
		"a paragraph ends one, and a heading opens the next": {
			sentences(6) + "\n\nTreatment\n\n" + sentences(6), []string{sentences(6), "Treatment\n\n" + sentences(6)},
		},
		"a list is cut between items": {items(20), []string{items(13), items(7)}},
	} {
		if got := slices.Collect(meaning.Split(c.body)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", behaviour, got, c.want)
		}
	}
}

func FuzzPassagesHoldAllOfAnAnswer(f *testing.F) {
	for _, piece := range []string{"word ", "x", "头痛。", "é", "\x80", ". ", "a.\n", " "} {
		f.Add(strings.Repeat(piece, 900))
	}
	f.Fuzz(func(t *testing.T, body string) {
		squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
		passages := slices.Collect(meaning.Split(body))
		for _, p := range passages {
			if p == "" || len(p) > 600 || utf8.ValidString(body) && !utf8.ValidString(p) {
				t.Fatalf("got the passage %q", p)
			}
		}
		if utf8.ValidString(body) && squeezed(strings.Join(passages, "")) != squeezed(body) {
			t.Errorf("got %q of %q", passages, body)
		}
	})
}

func TestOnlyTextsThatTheEncoderCanJudgeGetAVector(t *testing.T) {
	class := func(code, group string, synonyms ...graph.Synonym) graph.Class {
		return graph.Class{Code: code, Label: synonyms[0].Text, Group: group, Synonyms: synonyms}
	}
	english := func(text string) graph.Synonym { return graph.Synonym{Text: text, Lang: graph.English} }
	facts := &graph.Facts{
		Source: graph.Source{Name: "s"},
		Classes: []graph.Class{
			class("S:1", "DISO", english("Pains, Back"), english("Back Pain"), english("Dorsalgia"),
				graph.Synonym{Text: "LBP", Lang: graph.English, Abbreviation: true}, graph.Synonym{Text: "Dolor de espalda", Lang: "es"}),
			class("S:2", "CHEM", english("Lisinopril")),
			class("S:3", "GEOG", english("Turkey")),
		},
		Questions: []graph.Question{{ID: "1", Subject: "Gout", Body: "Again."}, {ID: "2", Subject: "孩子咳嗽怎么办"}},
		Answers:   []graph.Answer{{ID: "3", Body: "Rest\n  it."}},
	}
	for kind, want := range map[meaning.Kind][]string{
		meaning.Terms: {"back pain", "dorsalgia"}, meaning.Questions: {"Gout\nAgain."}, meaning.Passages: {"Rest it."},
	} {
		if got := slices.Sorted(meaning.Texts(facts, kind)); !slices.Equal(got, want) {
			t.Errorf("kind %d: got %q, want %q", kind, got, want)
		}
	}
}
