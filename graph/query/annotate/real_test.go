package annotate_test

import (
	"cmp"
	"runtime"
	"slices"
	"testing"

	"healthlex/cmd/healthlex/eval/abbreviations"
	"healthlex/cmd/healthlex/eval/focus"
	"healthlex/cmd/healthlex/eval/mentions"
	"healthlex/cmd/healthlex/eval/negation"
	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/read"
)

func readHPO(tb testing.TB) *vocabulary.Vocabulary {
	tb.Helper()
	results, err := read.Path(tb.Context(), realdata.Path(tb, "vocabulary/hp-2024.json.gz"), read.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return vocabulary.Resolve([]*graph.Facts{results[0].Facts})
}

func readAbstracts(tb testing.TB) []mentions.Document {
	tb.Helper()
	documents, err := mentions.Read(realdata.Path(tb, "gold/phenotype-mentions.jsonl"), input.UTF8)
	if err != nil {
		tb.Fatal(err)
	}
	return documents
}

func TestPhenotypeMentionsKeepTheirScore(t *testing.T) {
	hpo := readHPO(t)
	report, err := mentions.Score(t.Context(), readAbstracts(t), hpo, annotate.New(hpo.Concepts()), "HP:0000118")
	t.Logf("by mention: %s\nby document: %s", report.ByMention, report.ByDocument)
	if err != nil || report.ByMention.F1 < 0.74 || report.ByDocument.F1 < 0.77 {
		t.Errorf("want F1 .74 by mention and .77 by document, and got error %v", err)
	}
}

func TestNegationKeepsItsScore(t *testing.T) {
	cases, err := negation.Read(realdata.Path(t, "gold/negation.tsv"), input.UTF8)
	if err != nil {
		t.Fatal(err)
	}
	score := negation.Score(cases).Negated
	t.Log(score)
	if score.F1 < 0.97 {
		t.Error("want F1 .97")
	}
}

func TestTheOpenVocabularyKeepsItsScores(t *testing.T) {
	open := ranktest.Open(t)
	annotator := annotate.New(open.Concepts())
	foci, errFoci := focus.Read(realdata.Path(t, "gold/question-focus.jsonl"), input.UTF8)
	senses, errSenses := abbreviations.Read(realdata.Path(t, "gold/abbreviation-senses.tsv"), input.UTF8)
	abstracts, errAbstracts := mentions.Read(realdata.Path(t, "gold/mesh-mentions.jsonl.gz"), input.UTF8)
	if err := cmp.Or(errFoci, errSenses, errAbstracts); err != nil {
		t.Fatal(err)
	}
	if got, err := focus.Score(t.Context(), foci, open, annotator); err != nil || got.Share < 0.87 {
		t.Errorf("foci: got %+v and error %v, want a share of .87", got, err)
	}
	if got, err := abbreviations.Score(t.Context(), senses, open, annotator); err != nil || got.Accuracy < 0.7 || got.Right < 85 {
		t.Errorf("abbreviations: got %+v and error %v, want an accuracy of .70 with 85 right", got, err)
	}
	if got, err := mentions.ScoreRecall(t.Context(), abstracts, open, annotator, annotate.Options{}); err != nil || got.Recall < 0.73 {
		t.Errorf("abstracts: got %+v and error %v, want a recall of .73", got, err)
	}
}

func readCorpus(b *testing.B, name string) (documents []string) {
	file, err := input.Open(realdata.Path(b, "corpora/"+name+".txt.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	lines := input.NewLines(file)
	for lines.Scan() {
		documents = append(documents, lines.Text())
	}
	if err := lines.Err(); err != nil {
		b.Fatal(err)
	}
	return documents
}

// BenchmarkAnnotate runs on one core with HPO. The labelled abstracts are read
// nested and over and over, as other tools are timed on them. Each pass over a
// corpus starts with no word in the cache.
func BenchmarkAnnotate(b *testing.B) {
	annotator := annotate.New(readHPO(b).Concepts())
	var abstracts []string
	for _, d := range readAbstracts(b) {
		abstracts = append(abstracts, d.Text)
	}
	b.Run("labelled-abstracts", passesOver(abstracts, annotator, annotate.Options{Nested: true}, func() {}))
	benchmarkCorpora(b, annotator)
}

// BenchmarkAnnotateOpen reads the corpora with the open vocabulary, on one core.
func BenchmarkAnnotateOpen(b *testing.B) {
	benchmarkCorpora(b, annotate.New(ranktest.Open(b).Concepts()))
}

func benchmarkCorpora(b *testing.B, annotator *annotate.Annotator) {
	for _, name := range []string{"professional-en", "consumer-en"} {
		b.Run(name, passesOver(readCorpus(b, name), annotator, annotate.Options{}, emptyPools))
	}
}

func passesOver(documents []string, annotator *annotate.Annotator, opts annotate.Options, beforePass func()) func(*testing.B) {
	return func(b *testing.B) {
		var bytes int64
		for _, document := range documents {
			bytes += int64(len(document))
		}
		b.SetBytes(bytes)
		for b.Loop() {
			b.StopTimer()
			beforePass()
			b.StartTimer()
			for _, document := range documents {
				annotator.Annotate(document, opts)
			}
		}
	}
}

func emptyPools() {
	runtime.GC()
	runtime.GC()
}

func BenchmarkNew(b *testing.B) {
	const terms = 400_000
	concepts := ranktest.Synthetic(terms)
	for no, c := range concepts[1:] {
		c.Parents = []graph.ConceptNo{graph.ConceptNo(no / 4)}
		if no%3 == 0 {
			c.Parents = append(c.Parents, graph.ConceptNo(no/5))
		}
	}
	ranktest.BenchmarkBuild(b, terms, "B/term", func() *annotate.Annotator { return annotate.New(slices.Values(concepts)) })
}
