package index_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/mapped"
	"healthlex/internal/testing/ranktest"
	"healthlex/loader/read"
)

// synonymsAdded gives one to each of some random concepts.
func synonymsAdded(ix *index.Index, n int, text func(i int) string) []graph.Decision {
	log, r, vocab := make([]graph.Decision, n), rand.New(rand.NewPCG(1, 2)), ix.Vocabulary()
	for i := range log {
		synonym := graph.Synonym{Text: text(i), Lang: graph.English, Register: graph.Consumer}
		edit := graph.Edit{Op: graph.AddSynonym, Concept: vocab.Ref(graph.ConceptNo(r.IntN(vocab.Len()))), Synonym: synonym}
		log[i] = vocab.WithMeanings(graph.Decision{Seq: i + 1, Summary: text(i), Edits: []graph.Edit{edit}})
	}
	return log
}

// BenchmarkOpenWithDecisions opens the index of the open vocabulary and the real questions.
func BenchmarkOpenWithDecisions(b *testing.B) {
	sources := append(ranktest.OpenFacts(b), ranktest.Facts(b, read.Options{}, "questions/MedQuAD.tar.gz", ranktest.LayQuestions)...)
	ix, folder := index.Build(&graph.Records{Sources: sources}), mapped.In(b.TempDir(), "open")
	ix.Keep(folder)
	for _, n := range []int{0, 500, 5000, 50_000} {
		outline := &graph.Records{Decisions: synonymsAdded(ix, n, func(i int) string { return fmt.Sprint("parched", i) })}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			index.Open(folder, outline, nil) // saves what it can
			for b.Loop() {
				if _, found := index.Open(folder, outline, nil); !found {
					b.Fatal("the index was not saved")
				}
			}
		})
	}
}

func TestACheckpointServesOnlyItsOwnHistory(t *testing.T) {
	sources := savedSources(t)
	ix, cache := index.Build(&graph.Records{Sources: sources}), t.TempDir()
	folder := mapped.In(cache, "key")
	ix.Keep(folder)
	logOf := func(n, word int) []graph.Decision {
		return synonymsAdded(ix, n, func(i int) string {
			words := strings.Fields(ix.QuestionAt(index.QuestionNo(i)).Body)
			return words[word] + " " + words[word+1]
		})
	}
	for i, log := range [][]graph.Decision{logOf(60, 0), logOf(61, 0), logOf(70, 2), logOf(10, 0), nil} {
		opened, _ := index.Open(folder, &graph.Records{Decisions: log}, nil)
		if saved, _ := filepath.Glob(filepath.Join(cache, "*", "tags")); len(saved) != 1 {
			t.Fatalf("log %d left no checkpoint", i)
		}
		fresh := index.Build(&graph.Records{Sources: sources, Decisions: log})
		for q := range index.QuestionNo(fresh.QuestionTotal()) {
			if got, want := opened.Tags(q), fresh.Tags(q); !slices.Equal(got, want) {
				t.Fatalf("under log %d, question %d has the tags %v, want %v", i, q, got, want)
			}
		}
	}
}
