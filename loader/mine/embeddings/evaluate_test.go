package embeddings

import (
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/mine/embeddings/embedding"
)

func evaluate(t *testing.T, in Input, gold []Pair, o Options) Evaluation {
	t.Helper()
	evaluations, err := Evaluate(t.Context(), in, gold, []embedding.Model{embedding.FastText}, o)
	if err != nil {
		t.Fatal(err)
	}
	return evaluations[0]
}

func TestScoresPerPairAndByFirstSynonym(t *testing.T) {
	var ranking []scored
	for unit := range int32(30) {
		ranking = append(ranking, scored{unit: unit + 1})
	}
	var total tally
	total.add(ranking, []int32{2, 3, 99}) // each found is second without the other; one is not found
	total.add(ranking, []int32{20})
	if got, want := total.score(), (Score{MRR: 1.05 / 4, Hits: 0.5, FirstMRR: 0.55 / 2, FirstHits: 0.5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAdaptationCarriesOverToHeldOutTerms(t *testing.T) {
	gold, vectors := noisyPairs(1.3)
	documents, o := planted(t, vectors)
	e := evaluate(t, Input{Corpus: documents}, append(gold, Pair{"term1", "absent"}), o)
	if e.GoldPairs != 41 || e.Pairs != 40 || len(e.Chosen) != Folds || e.Adapted.MRR < 1.16*e.Raw.MRR || e.Pipeline.MRR < e.Adapted.MRR {
		t.Errorf("got %+v", e)
	}
}

func TestPairsThatOnlyTheAnswersCouldGiveAwayScoreAsChance(t *testing.T) {
	gold, vectors := noisyPairs(1000)
	table := "term\tlay\n"
	for _, pair := range gold {
		table += pair.Term + "\t" + pair.Lay + "\n"
	}
	documents, o := planted(t, vectors)
	// Among the 40 lay words, chance gives a mean reciprocal rank of 0.11. A lay
	// word that stayed a known name would not be ranked at all.
	if e := evaluate(t, Input{Corpus: documents, Vocabulary: vocabularyOf(t, table), Seeds: gold}, gold, o); e.Pipeline.MRR > 0.2 || e.Pipeline.MRR < 0.03 {
		t.Errorf("got %+v", e.Pipeline)
	}
}

func TestGoldLayTermsReachNeitherTheDictionaryNorTheSeeds(t *testing.T) {
	in := Input{Vocabulary: vocabularyOf(t, "term\tlay\nDiarrhea\tthe runs|trots\nPruritus\titch\nThe Runs\t\n")}
	concepts, dictionary := withhold(in, graph.English, []Pair{{"diarrhea", "the runs"}})
	var seeds []string
	for _, c := range concepts {
		seeds = append(seeds, c.lay...)
	}
	slices.Sort(dictionary)
	if !slices.Equal(seeds, []string{"itch"}) || !slices.Equal(dictionary, []string{"Diarrhea", "Pruritus", "itch", "trots"}) {
		t.Errorf("got the seeds %q and the dictionary %q", seeds, dictionary)
	}
}

func TestEvaluateRefusesTooFewTerms(t *testing.T) {
	gold, vectors := noisyPairs(1)
	documents, o := planted(t, vectors)
	if _, err := Evaluate(t.Context(), Input{Corpus: documents}, gold[:4], nil, o); err == nil || !strings.Contains(err.Error(), "found 4 gold terms") {
		t.Errorf("got %v", err)
	}
}

func TestReadGold(t *testing.T) {
	const obo = "format-version: 1.2\nsynonymtypedef: layperson \"lay\"\n\n[Term]\nid: X:1\nname: Pruritus\n"
	for _, c := range []struct {
		name, file, content string
		want                []Pair
		refusal             string
	}{
		{"a list in a cell, and a term alone", "a.csv", "Professional,Consumer\nPruritus,itch|itchy skin\nGout,\n", []Pair{{"Pruritus", "itch"}, {"Pruritus", "itchy skin"}, {"Gout", ""}}, ""},
		{"an ontology's exact lay synonyms", "a.obo", obo + "synonym: \"Itch\" EXACT layperson []\nsynonym: \"Rash\" BROAD layperson []\n", []Pair{{"Pruritus", "Itch"}}, ""},
		{"an ontology without any", "a.obo", obo, nil, "found no lay synonyms"},
		{"a lay term alone", "a.tsv", "term\tlay\nGout\tpodagra\n\titch\n", nil, "a.tsv:3: found the lay term"},
		{"no rows", "a.tsv", "term\tlay\n", nil, "a.tsv"},
		{"no lay column", "a.tsv", "id\tterm\n1\tGout\n", nil, "lay"},
	} {
		got, err := ReadGold(t.Context(), file(t, c.file, c.content), input.UTF8, graph.English)
		if !slices.Equal(got, c.want) || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, %v", c.name, got, err)
		}
	}
}
