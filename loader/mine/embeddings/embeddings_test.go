package embeddings

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/progress"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/corpus"
)

func TestMineProposesLayNamesWithTheirEvidence(t *testing.T) {
	run, report := mine(t, forum(t), quick)
	if run.Name != "embeddings:forum" || report.Terms != 6 || report.Seeds != 1 || report.Synonyms != 6*shown {
		t.Errorf("got the run %s with %+v", run.Name, report)
	}
	for _, want := range []graph.Candidate{
		{Term: "trots", PairedWith: "diarrhea", Code: "T:0", Kind: graph.KindColloquial},
		{Term: "diarhea", PairedWith: "diarrhea", Code: "T:0", Kind: graph.KindMisspelling},
		{Term: "cotton mouth", PairedWith: "xerostomia", Code: "T:1", Kind: graph.KindColloquial},
		{Term: "blackout", PairedWith: "syncope", Code: "T:3", Kind: graph.KindColloquial},
	} {
		if list := proposed(run, want.PairedWith); !slices.Contains(list[:2], want.Term) {
			t.Fatalf("%s is not in the first two of %q", want.Term, list)
		}
		got := run.Candidates[slices.IndexFunc(run.Candidates, func(c graph.Candidate) bool {
			return c.Term == want.Term && c.PairedWith == want.PairedWith
		})]
		if got.Code != want.Code || got.Kind != want.Kind || got.Method != Method || got.Register != graph.Consumer ||
			got.Score <= 0 || got.Score >= 1 || len(got.Evidence) != 3 || !strings.HasPrefix(got.Evidence[0].Text, "My "+want.Term) {
			t.Errorf("got %+v, want %+v with a score and three sentences", got, want)
		}
	}
	for term, unwanted := range map[string]string{"pruritus": "itch", "xerostomia": "cotton"} {
		if slices.Contains(proposed(run, term), unwanted) {
			t.Errorf("%s is proposed for %s, though it is known or only part of a phrase", unwanted, term)
		}
	}
}

func TestASecondRunLearnsFromReviewsWithoutTraining(t *testing.T) {
	in, o := forum(t), quick
	o.Cache = t.TempDir()
	first, report := mine(t, in, o)
	if again, _ := mine(t, in, o); report.Embedding != Trained || !reflect.DeepEqual(first, again) {
		t.Errorf("the first embedding was %s, or the kept one gives other candidates", report.Embedding)
	}
	in.Decisions = []graph.Decision{
		review(1, graph.Accepted, graph.Candidate{Term: "trots", PairedWith: "Diarrhea"}),
		review(2, graph.Rejected, graph.Candidate{Term: "blackout", PairedWith: "syncope"}),
		review(3, graph.Rejected, graph.Candidate{Term: "heartburn", PairedWith: "pyrosis"}),
		{Seq: 4, Undoes: 3},
		// Accepted as a narrower concept, or for another one, it is still no seed.
		review(5, graph.Accepted, graph.Candidate{Term: "heartburn", PairedWith: "pyrosis"}),
		review(6, graph.Accepted, graph.Candidate{Term: "heartburn", PairedWith: "pyrosis", Code: "T:0"}),
	}
	in.Decisions[4].Review.Kind = graph.KindIsA
	in.Decisions[5].Edits = []graph.Edit{{Op: graph.AddSynonym, Concept: graph.Ref{Codes: []string{"T:1"}}}}
	second, report := mine(t, in, o)
	if report.Embedding != Cached || report.Seeds != 2 || report.Negatives != 1 {
		t.Errorf("got %+v, want a kept embedding, 2 seeds and 1 negative", report)
	}
	for pair, want := range map[Pair]bool{{"diarrhea", "trots"}: false, {"syncope", "blackout"}: false, {"pyrosis", "heartburn"}: true} {
		if got := slices.Contains(proposed(second, pair.Term), pair.Lay); got != want {
			t.Errorf("%v is proposed: %t", pair, got)
		}
	}
}

func TestTheCacheIsPassedOverWhenStaleOrDamaged(t *testing.T) {
	in, o := forum(t), Options{Size: 8, Threads: 1, Epochs: 1, Cache: t.TempDir()}
	mine(t, in, o)
	kept, _ := filepath.Glob(filepath.Join(o.Cache, "*"))
	for _, c := range []struct {
		name   string
		change func()
	}{
		{"a file cut off", func() { _ = os.Truncate(kept[0], 200) }},
		{"another size", func() { o.Size++ }},
		{"another document", func() { in.Professional = corpus.Texts("Zyzzyva") }},
	} {
		c.change()
		if _, report := mine(t, in, o); report.Embedding != Trained {
			t.Errorf("after %s the embedding was %s", c.name, report.Embedding)
		}
	}
}

func TestSavedVectorsGiveTheSameCandidates(t *testing.T) {
	in, o := forum(t), quick
	o.SaveVectors = filepath.Join(t.TempDir(), "forum.vec")
	trained, _ := mine(t, in, o)
	if given, report := mine(t, in, Options{Vectors: o.SaveVectors}); report.Embedding != Given || !reflect.DeepEqual(trained, given) {
		t.Errorf("the embedding was %s, or the candidates differ", report.Embedding)
	}
}

func TestMineRefuses(t *testing.T) {
	for want, spoil := range map[string]func(*Input, *Options){
		"too small to learn from: found 3 words": func(in *Input, _ *Options) { in.Corpus = corpus.Texts("diarrhea diarrhea diarrhea") },
		"load a vocabulary, give --seeds":        func(in *Input, _ *Options) { in.Vocabulary = nil },
		"none of the 1 in language":              func(in *Input, _ *Options) { in.Vocabulary, in.Seeds = nil, []Pair{{Term: "gout"}} },
		"give --lang zh":                         func(in *Input, _ *Options) { in.Corpus = corpus.Texts(strings.Repeat("拉肚子", 1000)) },
		`found model "bert"`:                     func(_ *Input, o *Options) { o.Model = "bert" },
		"found minimum count -1":                 func(_ *Input, o *Options) { o.MinCount = -1 },
		"fr.vec: found none of the corpus's":     func(_ *Input, o *Options) { o.Vectors = file(t, "fr.vec", "toux 1 2\n") },
		"cut.vec: line 2":                        func(_ *Input, o *Options) { o.Vectors = file(t, "cut.vec", "itch 1 2\nskin 1") },
	} {
		in, o := forum(t), quick
		spoil(&in, &o)
		if _, _, err := Mine(t.Context(), in, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCancellingInAnyStepLeavesNoTemporaryFile(t *testing.T) {
	in, temporary := forum(t), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	for _, step := range []string{"finding", "training", "learning"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, _, err := Mine(ctx, in, Options{Size: 8, Threads: 1, Epochs: 1, Progress: func(name string) progress.Func {
			if strings.HasPrefix(name, step) {
				cancel()
			}
			return func(int64, int64) {}
		}})
		cancel()
		if left, _ := os.ReadDir(temporary); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("cancelled while %s: got %v, leaving %v", step, err, left)
		}
	}
}

func TestRealChineseConsultationsGiveThePapersExample(t *testing.T) {
	var quarter []string
	documents := 0
	for document, err := range corpus.Files(input.UTF8, realdata.Path(t, "corpora/consumer-zh.txt.gz")) {
		if err != nil {
			t.Fatal(err)
		}
		if documents++; documents%4 == 0 {
			quarter = append(quarter, document)
		}
	}
	in := Input{Corpus: corpus.Texts(quarter...), Seeds: []Pair{{Term: "腹泻"}, {Term: "发热"}}}
	run, _ := mine(t, in, Options{Lang: "zh", Size: 48, Threads: 1, Epochs: 1})
	for term, lay := range map[string]string{"腹泻": "拉肚子", "发热": "发烧"} {
		if got := proposed(run, term); !slices.Contains(got, lay) {
			t.Errorf("%s has %q, want %s among them", term, got, lay)
		}
	}
}
