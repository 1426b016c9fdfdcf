package clusters

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/vocabulary"
	"healthlex/internal/eval/grouping"
	"healthlex/internal/linkage"
	"healthlex/internal/ranktest"
	"healthlex/internal/realdata"
	"healthlex/internal/termtest"
	"healthlex/loader/read"
	"healthlex/loader/termlist"
)

const (
	genia     = "terms/genia.conllu.gz"
	abstracts = "corpora/professional-en.txt.gz"
)

// must is for calls that a test has no reason to see fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func generated(tb testing.TB, spec termtest.Corpus) *Corpus {
	tb.Helper()
	var file bytes.Buffer
	if err := spec.WriteCoNLLU(&file); err != nil {
		tb.Fatal(err)
	}
	text := NewCorpus(graph.English)
	if err := text.AddCoNLLU(tb.Context(), &file); err != nil {
		tb.Fatal(err)
	}
	return text
}

func realCorpus(tb testing.TB, lang string, names ...string) *Corpus {
	tb.Helper()
	text := NewCorpus(lang)
	for _, name := range names {
		if err := text.AddPath(tb.Context(), realdata.Path(tb, name)); err != nil {
			tb.Fatal(err)
		}
	}
	return text
}

// BenchmarkTenThousandTerms times all from making and reading the CoNLL-U to the tree.
func BenchmarkTenThousandTerms(b *testing.B) {
	for b.Loop() {
		c := must(Mine(b.Context(), generated(b, termtest.Large), Options{Name: "large", Terms: termtest.Large.Terms}))
		b.ReportMetric(float64(len(c.Terms)), "terms")
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

// pools holds, for each reference group, the terms that draws are made from.
type pools map[string][]string

func (p pools) terms() []string {
	var all []string
	for _, group := range slices.Sorted(maps.Keys(p)) {
		all = append(all, p[group]...)
	}
	return all
}

// score is the mean over 20 draws of 25 terms from each group, shuffled and cut
// at 20 clusters. c holds the terms of p, in order.
func (p pools) score(tb testing.TB, c *graph.Clustering) (f, ami float64) {
	const draws, each, cut = 20, 25, 20
	random := rand.New(rand.NewPCG(2012, 0))
	for range draws {
		draw, first := *c, 0
		draw.Terms, draw.Cut = nil, cut
		var reference []termlist.Member
		for _, group := range slices.Sorted(maps.Keys(p)) {
			for _, i := range random.Perm(len(p[group]))[:each] {
				draw.Terms, reference = append(draw.Terms, c.Terms[first+i]), append(reference, termlist.Member{Term: p[group][i], Group: group})
			}
			first += len(p[group])
		}
		random.Shuffle(len(draw.Terms), func(i, j int) { draw.Terms[i], draw.Terms[j] = draw.Terms[j], draw.Terms[i] })
		draw.Merges = must(grow(tb.Context(), &draw, linkage.Average, func(int64, int64) {}))
		score := must(grouping.Evaluate(clustering.New(&draw, nil, clustering.Vocabulary{}), reference)).Cuts[0]
		f, ami = f+score.F/draws, ami+score.AMI/draws
	}
	return f, ami
}

// report gives F and AMI for the default weights, for each of their additions
// left out, and for the paper's.
func (p pools) report(b *testing.B, text *Corpus) {
	c := must(Mine(b.Context(), text, Options{Name: "drawn", TermList: p.terms(), Vocabulary: ranktest.Reference(b)}))
	for _, weights := range []string{"default", "default,is-a=0", "default,ending=0", "default,embedding=0", "paper-x"} {
		b.Run(weights, func(b *testing.B) {
			c.Weights = must(ParseWeights(weights)).normal()
			for b.Loop() {
				f, ami := p.score(b, c)
				b.ReportMetric(f, "F")
				b.ReportMetric(ami, "AMI")
			}
		})
	}
}

// geniaPools holds the 75 most frequent terms of each class. The default
// weights were chosen on the next 125, except that RNA has only 79 in all.
func geniaPools(tb testing.TB) pools {
	p := pools{}
	for _, member := range must(termlist.Groups(realdata.Path(tb, "gold/genia-terms.tsv"))) {
		if len(p[member.Group]) < 75 {
			p[member.Group] = append(p[member.Group], member.Term)
		}
	}
	return p
}

func BenchmarkGENIA(b *testing.B) {
	b.Run("alone", func(b *testing.B) { geniaPools(b).report(b, realCorpus(b, graph.English, genia)) })
	b.Run("with-abstracts", func(b *testing.B) { geniaPools(b).report(b, realCorpus(b, graph.English, genia, abstracts)) })
}

// BenchmarkAbstracts asks whether organs, diseases, drugs and procedures fall
// apart, as MeSH files them. The default weights were chosen on the best 2,500
// terms, so it takes those that follow.
func BenchmarkAbstracts(b *testing.B) {
	text := realCorpus(b, graph.English, abstracts)
	meshPools(b, text, 2500, 6000).report(b, text)
}

// meshPools holds the extracted terms, between two ranks, that MeSH has in just one category.
func meshPools(tb testing.TB, text *Corpus, from, to int) pools {
	facts := must(read.Path(tb.Context(), realdata.Path(tb, "vocabulary/mesh2024.skos.nt.gz"), read.Options{}))[0].Facts
	mesh := vocabulary.Resolve([]*graph.Facts{facts})
	p := pools{"Anatomy": nil, "Diseases": nil, "Chemicals and Drugs": nil, "Analytical, Diagnostic and Therapeutic Techniques, and Equipment": nil}
	for _, term := range must(findTerms(tb.Context(), text.Corpus, Options{Terms: to}.withDefaults()))[from:] {
		categories := map[string]bool{}
		for _, concept := range mesh.Named(term.Text) {
			for _, path := range mesh.Paths(concept, 100) {
				categories[mesh.Concept(path[len(path)-1]).Name] = true
			}
		}
		for category := range categories {
			if _, wanted := p[category]; wanted && len(categories) == 1 {
				p[category] = append(p[category], term.Text)
			}
		}
	}
	return p
}
