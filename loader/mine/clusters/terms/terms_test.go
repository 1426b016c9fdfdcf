package terms

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/termtest"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/clusters/tagged"
)

func corpusOf(t *testing.T, lang string, sentences ...string) *tagged.Corpus {
	t.Helper()
	c := tagged.NewCorpus(lang)
	if err := c.AddCoNLLU(t.Context(), strings.NewReader(termtest.CoNLLU(sentences...))); err != nil {
		t.Fatal(err)
	}
	return c
}

// extract returns every term, best first.
func extract(t *testing.T, c *tagged.Corpus, r Ranking, minAlone int) []Term {
	t.Helper()
	found, err := Extract(t.Context(), c, Options{Count: 1000, Ranking: r, MinAlone: minAlone})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// listed gives terms in alphabetical order.
func listed(found []Term) string {
	var texts []string
	for _, term := range found {
		texts = append(texts, term.Text)
	}
	slices.Sort(texts)
	return strings.Join(texts, "; ")
}

func TestEnglishPhrases(t *testing.T) {
	for _, c := range []struct{ name, sentence, want string }{
		{"adjectives and nouns end in a noun", "acute/ADJ heart/NOUN failure/NOUN is/AUX grave/ADJ", "acute heart failure"},
		{"a preposition parts two", "pain/NOUN in/ADP the/DET chest/NOUN", "chest; pain"},
		{"a number may follow a noun", "3/NUM had/VERB type/NOUN 2/NUM diabetes/NOUN", "type 2 diabetes"},
		{"a capital letter may end one", "in/ADP hepatitis/NOUN A/DET", "hepatitis A"},
		{"pointing adjectives stay out", "the/DET same/ADJ several/ADJ drugs/NOUN", "drugs"},
		{"measures stay out", "5/NUM mg/NOUN aspirin/NOUN", "aspirin"},
	} {
		if got := listed(extract(t, corpusOf(t, graph.English, c.sentence), CValue, 1)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFormsAreJoinedUnderTheCommonest(t *testing.T) {
	c := corpusOf(t, graph.English, "Brain/NOUN tumors/NOUN", "in/ADP brain/NOUN tumors/NOUN", "a/DET brain/NOUN tumour/NOUN")
	if found := extract(t, c, CValue, 1); listed(found) != "brain tumors" || len(found[0].Uses) != 3 || !slices.Equal(found[0].Forms, []string{"brain tumour"}) {
		t.Errorf("got %+v", found)
	}
}

func TestATermIsNotShouted(t *testing.T) {
	c := corpusOf(t, graph.English, "of/ADP SKIN/NOUN CANCER/NOUN", "for/ADP SKIN/NOUN CANCER/NOUN", "of/ADP skin/NOUN cancer/NOUN", "an/DET MRI/NOUN", "an/DET MRI/NOUN", "an/DET mri/NOUN")
	if got := listed(extract(t, c, CValue, 1)); got != "MRI; skin cancer" {
		t.Errorf("got %q", got)
	}
}

func TestCValue(t *testing.T) {
	c := corpusOf(t, graph.English, slices.Concat(
		slices.Repeat([]string{"heart/NOUN failure/NOUN"}, 8),
		slices.Repeat([]string{"acute/ADJ heart/NOUN failure/NOUN"}, 3),
		[]string{"chronic/ADJ heart/NOUN failure/NOUN", "gout/NOUN", "gout/NOUN"})...)
	got := map[string]float64{}
	for _, term := range extract(t, c, CValue, 0) {
		got[term.Text] = term.CValue
	}
	for text, want := range map[string]float64{
		"heart failure":       12 - 4.0/2, // four uses inside longer phrases, with two neighbours
		"acute heart failure": 3 * math.Log2(3),
		"gout":                0.1 * 2,
		"failure":             0, // only ever after "heart"
	} {
		if value, ok := got[text]; !ok || math.Abs(value-want) > 1e-9 {
			t.Errorf("%s has C-value %v (found: %v), want %v", text, value, ok, want)
		}
	}
	for floor, want := range map[int]string{8: "heart failure", 9: ""} {
		if got := listed(extract(t, c, CValue, floor)); got != want {
			t.Errorf("alone %d times or more: got %q, want %q", floor, got, want)
		}
	}
}

func TestTermhoodPrefersWhatATextIsAbout(t *testing.T) {
	filler := slices.Repeat([]string{strings.Repeat("so/ADV ", 200)}, 10)
	sentences := slices.Repeat([]string{"blood/NOUN thinner/NOUN"}, 5)
	for range 8 {
		sentences = slices.Concat(sentences, filler, []string{"important/ADJ role/NOUN"})
	}
	c := corpusOf(t, graph.English, sentences...)
	for ranking, want := range map[Ranking]string{Termhood: "blood thinner", CValue: "important role"} {
		if got := extract(t, c, ranking, 0)[0].Text; got != want {
			t.Errorf("%s puts %q first, want %q", ranking, got, want)
		}
	}
}

func TestFindCountsAListedTermInAnySpelling(t *testing.T) {
	c := corpusOf(t, graph.English, "IL-2/NOUN and/CCONJ IL2/NOUN in/ADP human/ADJ T/NOUN cells/NOUN", "PETS/NOUN and/CCONJ family/NOUN pets/NOUN")
	for text, want := range map[string]struct{ uses, alone int }{
		"il - 2": {2, 2}, "IL": {0, 0}, "T-cell": {1, 0}, "family pet": {1, 1}, "pet": {1, 0}, "gout": {0, 0}, "(?)": {0, 0},
	} {
		found, err := Find(t.Context(), c, []string{text})
		if err != nil || found[0].Text != text || len(found[0].Uses) != want.uses || found[0].Alone() != want.alone {
			t.Errorf("%q: got %+v, %v; want %+v", text, found, err, want)
		}
	}
}

func TestHeads(t *testing.T) {
	c := corpusOf(t, graph.English, "gout/NOUN")
	for text, want := range map[string]string{"heart failure": "failure", "protein kinase C": "kinase", "cancer of the lung": "cancer", "TNF-alpha": "TNF"} {
		if found, err := Find(t.Context(), c, []string{text}); err != nil || found[0].Words[found[0].Head].Form != want {
			t.Errorf("%q: got %+v, %v; want the head %q", text, found, err, want)
		}
	}
}

func ExampleExtract() {
	ctx, c := context.Background(), tagged.NewCorpus(graph.English)
	if err := c.AddText(ctx, corpus.Texts("Salt raises the blood pressure. We took the systolic blood pressure. Check your blood pressure.")); err != nil {
		log.Fatal(err)
	}
	found, err := Extract(ctx, c, Options{Count: 2, Ranking: CValue})
	if err != nil {
		log.Fatal(err)
	}
	for _, term := range found {
		fmt.Printf("%s %.2f\n", term.Text, term.CValue)
	}
	// Output:
	// blood pressure 2.00
	// systolic blood pressure 1.58
}
