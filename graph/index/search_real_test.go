package index_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/phrases"
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/input"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
)

func TestTheSearchBoxOnTheOpenVocabulary(t *testing.T) {
	ix := index.Build(&graph.Records{Sources: ranktest.OpenFacts(t)})
	isNamed := func(m graph.Match, term string) bool {
		return slices.ContainsFunc(ix.Vocabulary().Assertions(m.Concept), func(a graph.Assertion) bool { return strings.EqualFold(a.Text, term) })
	}
	one := index.MatchOptions{First: 1}

	t.Run("what a person most likely means comes first", func(t *testing.T) {
		for text, want := range map[string]string{
			"diabetes": "Diabetes mellitus", "cold": "Common cold", "cant sleep": "Insomnia", "tummy": "Abdomen", "HP:0002315": "Headache",
			"preg": "Pregnancy", "mole": "Nevus", "pap smear": "Papanicolaou Test", "water pill": "Diuretics",
		} {
			if got := ix.Search(text, one); len(got) == 0 || !isNamed(got[0], want) {
				t.Errorf("%q: got %v, want %s", text, got, want)
			}
		}
		drugs, err := ix.Scope(nil, []string{"CHEM"}, nil)
		if got := ix.Search("metf", index.MatchOptions{First: 1, Scope: drugs}); err != nil || len(got) == 0 || !isNamed(got[0], "Metformin") {
			t.Errorf("metf among drugs: got %v and error %v", got, err)
		}
	})

	t.Run("a high score is right for drugs, tests and procedures", func(t *testing.T) {
		// The phrases and their labels are model-written.
		table, err := os.ReadFile("testdata/treatments.tsv")
		if err != nil {
			t.Fatal(err)
		}
		for name, rank := range map[string]func(string, index.MatchOptions) []graph.Match{"search": ix.Search, "translate": ix.Translate} {
			var answered, right [2]int // at 0.6 or more, and below
			for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
				phrase, names, _ := strings.Cut(row, "\t")
				for _, m := range rank(phrase, one) {
					band := 0
					if m.Score < 0.6 {
						band = 1
					}
					answered[band]++
					if slices.ContainsFunc(strings.Split(names, "|"), func(term string) bool { return isNamed(m, term) }) {
						right[band]++
					}
				}
			}
			t.Logf("%s: %d of %d right at 0.6 or more, %d of %d below", name, right[0], answered[0], right[1], answered[1])
			if answered[0] < 12 || right[0] < answered[0]*85/100 {
				t.Errorf("%s: want a high score for a fifth of the phrases, and 85%% of them right", name)
			}
		}
	})

	t.Run("patients' phrases find their concepts", func(t *testing.T) {
		cases, err := phrases.Read(realdata.Path(t, "gold/lay-phrases.tsv"), input.UTF8)
		if err != nil {
			t.Fatal(err)
		}
		for name, rank := range map[string]func(string, index.MatchOptions) []graph.Match{"search": ix.Search, "translate": ix.Translate} {
			report, err := phrases.Score(t.Context(), cases, ix.Vocabulary(), func(phrase string, first int) ([]graph.Match, error) {
				return rank(phrase, index.MatchOptions{First: first}), nil
			})
			t.Logf("%s: %.3f at 1, %.3f at 5; by score %+v", name, report.At1, report.At5, report.Bands)
			if err != nil || report.At1 < 0.63 || report.At5 < 0.74 {
				t.Errorf("%s: want 0.63 and 0.74, and got error %v", name, err)
			}
		}
	})

	t.Run("what a phrase is only about scores low", func(t *testing.T) {
		for phrase, about := range map[string]string{
			"cholesterol test": "Cholesterol", "std test": "Sexually Transmitted Diseases", "acne cream": "Acne", "sugar test": "Sugars",
			"tummy tuck": "Abdomen", "blood thinner": "Hemorrhage", "blood in my poop": "Bloody diarrhea", "breastbone pain": "Mastalgia",
		} {
			for _, rank := range []func(string, index.MatchOptions) []graph.Match{ix.Search, ix.Translate} {
				if got := rank(phrase, one); len(got) > 0 && isNamed(got[0], about) && got[0].Score > 0.4 {
					t.Errorf("%q: got %v", phrase, got)
				}
			}
		}
	})
}

// BenchmarkTypeAhead times each keystroke of terms of the open vocabulary: as they are, and with a letter left out.
func BenchmarkTypeAhead(b *testing.B) {
	ix := index.Build(&graph.Records{Sources: ranktest.OpenFacts(b)})
	random := rand.New(rand.NewPCG(1, 2))
	var right, wrong []string
	for range 5000 {
		term := ix.Vocabulary().Concept(graph.ConceptNo(random.IntN(ix.Vocabulary().Len()))).Name
		term = term[:1+random.IntN(min(len(term), 20))]
		right, wrong = append(right, term), append(wrong, term[:(len(term)+1)/2]+term[min(len(term), (len(term)+3)/2):])
	}
	ix.Search("tummy", index.MatchOptions{First: 1}) // builds both indexes
	run := func(name string, queries []string, under ...string) {
		b.Run(name, func(b *testing.B) {
			ranktest.BenchmarkQueries(b, queries, func(query string) {
				scope, _ := ix.Scope(under, nil, nil)
				ix.Search(query, index.MatchOptions{First: 10, Scope: scope})
			})
		})
	}
	run("right", right)
	run("misspelt", wrong)
	run("under", right, "HP:0000118")
}
