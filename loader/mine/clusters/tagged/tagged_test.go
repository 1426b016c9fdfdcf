package tagged

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/termtest"
	"healthlex/loader/format/corpus"
)

// shown writes each sentence with a bar after each word or compound.
func shown(c *Corpus) (sentences []string) {
	for sentence := range c.Sentences() {
		var b strings.Builder
		for _, w := range c.Words(sentence) {
			if b.WriteString(w.Form); w.Joined() {
				b.WriteString(w.Gap)
			} else {
				b.WriteString("|")
			}
		}
		sentences = append(sentences, b.String())
	}
	return sentences
}

func TestEnglishIsCutIntoSentencesAndWords(t *testing.T) {
	for document, want := range map[string][]string{
		"IL-2 rose. CD4+ cells fell!":          {"IL-2|rose|.|", "CD4+|cells|fell|!|"},
		"Give 1,25-dihydroxyvitamin D, 0.5 mg": {"Give|1,25-dihydroxyvitamin|D|,|0.5|mg|"},
		"Crohn's disease - a guide":            {"Crohn's|disease|-|a|guide|"},
		"Me\u0301nie\u0300re\ndisease":         {"Ménière|", "disease|"},
	} {
		c := NewCorpus(graph.English)
		if err := c.AddText(t.Context(), corpus.Texts(document)); err != nil || !slices.Equal(shown(c), want) {
			t.Errorf("%q: got %q, %v; want %q", document, shown(c), err, want)
		}
	}
}

func TestSentencesKeepTheirOrderAcrossBatches(t *testing.T) {
	var documents, want []string
	for i := range batchSentences + 3 {
		documents, want = append(documents, fmt.Sprint(i)), append(want, fmt.Sprint(i, "|"))
	}
	c := NewCorpus(graph.English)
	if err := c.AddText(t.Context(), corpus.Texts(documents...)); err != nil || !slices.Equal(shown(c), want) {
		t.Errorf("got %d sentences, %v; want %d in order", len(shown(c)), err, len(want))
	}
}

func TestALongSentenceIsCutInPieces(t *testing.T) {
	c := NewCorpus(graph.English)
	if err := c.AddText(t.Context(), corpus.Texts(strings.Repeat("a-", 2*maxSentence)+"a")); err != nil || len(shown(c)) != 3 {
		t.Errorf("got %d sentences, %v; want 3", len(shown(c)), err)
	}
}

func TestACompoundIsOneWhateverTheTaggerDid(t *testing.T) {
	for _, sentence := range []string{"IL-2/NOUN rose/VERB", "IL/PROPN -/PUNCT 2/NUM rose/VERB"} {
		c := NewCorpus(graph.English)
		err := c.AddCoNLLU(t.Context(), strings.NewReader(termtest.CoNLLU(sentence)))
		if err != nil || !slices.Equal(shown(c), []string{"IL-2|rose|"}) || c.At(2).Tag != Noun {
			t.Errorf("%s: got %q, %v", sentence, shown(c), err)
		}
	}
}

func TestRefusals(t *testing.T) {
	fromFile := func(sentence string) error {
		return NewCorpus(graph.English).AddCoNLLU(t.Context(), strings.NewReader(termtest.CoNLLU(sentence)))
	}
	for want, err := range map[string]error{
		"found no noun":          fromFile("ból/_ głowy/_"),
		"as in --lang pl":        fromFile("ból/NOUN/ból/Case=Nom"),
		"only English is tagged": NewCorpus("pl").AddText(t.Context(), corpus.Texts("ból głowy")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"IL-2/IL-4", "1,25(OH)2D3", "-a--b-", "CD4+ +", "\xff-\u0301", "头-痛"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, word := range Split(text, graph.English) {
			if word.Form == "" {
				t.Errorf("%q has an empty word", text)
			}
		}
	})
}

func ExampleSplit() {
	for _, word := range Split("T-cell tumours", graph.English) {
		fmt.Println(word.Base, word.Joined())
	}
	// Output:
	// t true
	// cell false
	// tumor false
}
