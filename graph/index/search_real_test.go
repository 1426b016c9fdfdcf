package index_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/testing/ranktest"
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
