package phrases_test

import (
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/phrases"
	"healthlex/graph"
	"healthlex/internal/input"
)

func read(tb testing.TB, content string) ([]phrases.Case, error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "gold.tsv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return phrases.Read(path, input.UTF8)
}

func TestReadTakesIDsHoweverTheyAreSeparated(t *testing.T) {
	want := []phrases.Case{{Phrase: `"wet" ear`, IDs: []string{"C1", "HP:2"}}}
	for _, content := range []string{
		"phrase\tcuis\n\"wet\" ear\tC1 HP:2\n",
		"phrase\tcuis\n\"wet\" ear\tC1|HP:2\n",
		"Codes,Text\r\n\"C1, HP:2\",\"\"\"wet\"\" ear\"\r\n",
	} {
		if got, err := read(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q and error %v", content, got, err)
		}
	}
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	for content, want := range map[string]string{
		"phrase\tcuis\n":                  "found no rows",
		"phrase\tnote\nitch\tC1\n":        "cuis",
		"phrase\tcuis\nitch\tC1\nflu\t\n": "gold.tsv:3: found an empty cell",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want %q", content, err, want)
		}
	}
}

type concepts []*graph.Concept

func (c concepts) Concepts() iter.Seq[*graph.Concept]        { return slices.Values(c) }
func (c concepts) Concept(no graph.ConceptNo) *graph.Concept { return c[no] }

func TestScoreCountsEveryPhrase(t *testing.T) {
	vocab := concepts{
		{No: 0, Name: "Gout", CUIs: []string{"C1", "C2"}},
		{No: 1, Name: "Acne", Codes: []graph.Code{{ID: "HP:1", Aliases: []string{"HP:9"}}}, Synonyms: []graph.Assertion{{Synonym: graph.Synonym{Text: "Zits"}}}},
	}
	answers := map[string][]graph.Match{
		"by a second CUI": {{Concept: 0, Score: 1}},
		"by an old code":  {{Concept: 0, Score: 0.875}, {Concept: 1, Score: 0.1}},
		"not loaded":      {{Concept: 1, Score: 0.25}},
	}
	got, err := phrases.Score(t.Context(), []phrases.Case{
		{"by a second CUI", []string{"C7", "C2"}, nil}, {"by an old code", []string{"hp:9"}, nil}, {"not loaded", []string{"C7"}, nil},
		{"unanswered", nil, []string{"ZITS"}}, {"named as no concept is", nil, []string{"Ague"}},
	}, vocab, func(phrase string, _ int) ([]graph.Match, error) { return answers[phrase], nil })
	want := phrases.Report{
		Phrases: 4, Known: 3, Answered: 3, At1: 0.25, At5: 0.5,
		Bands:  []phrases.Band{{Above: 0.8, Phrases: 2, MeanScore: 0.9375, At1: 0.5}, {Above: 0.2, Phrases: 1, MeanScore: 0.25}},
		Misses: []phrases.Miss{{"by an old code", "Acne", "Gout", 2}, {"not loaded", "C7", "Acne", 0}, {"unanswered", "Acne", "", 0}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and error %v, want %+v", got, err, want)
	}
}
