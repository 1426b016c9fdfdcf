package clusters

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/grouping"
	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
	"healthlex/internal/testing/termtest"
	"healthlex/loader/format/termlist"
	"healthlex/loader/mine/clusters/linkage"
	"healthlex/loader/read"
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
		if err := text.AddPath(tb.Context(), realdata.Path(tb, name), input.UTF8); err != nil {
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

// draws returns n draws of 25 terms from each group, each shuffled so that ties
// are not broken by group.
func (p pools) draws(n int) [][]termlist.Member {
	draws, random := make([][]termlist.Member, n), rand.New(rand.NewPCG(2012, 0))
	for no := range draws {
		var draw []termlist.Member
		for _, group := range slices.Sorted(maps.Keys(p)) {
			for _, i := range random.Perm(len(p[group]))[:25] {
				draw = append(draw, termlist.Member{Term: p[group][i], Group: group})
			}
		}
		random.Shuffle(len(draw), func(i, j int) { draw[i], draw[j] = draw[j], draw[i] })
		draws[no] = draw
	}
	return draws
}

// unpooled, after a set of weights, asks for average linkage.
const unpooled = " unpooled"

// meanScores clusters each draw as a term list, cut at 20, under each set of weights.
func meanScores(tb testing.TB, text *Corpus, vocab *vocabulary.Vocabulary, draws [][]termlist.Member, weights ...string) []grouping.Score {
	means := make([]grouping.Score, len(weights))
	for _, draw := range draws {
		o := Options{Name: "drawn", Clusters: 20, Vocabulary: vocab, Encoder: encodertest.Open(tb), Weights: defaultWeights}
		o.Weights[graph.Encoded] = 1 // so that the terms have vectors for any set that weighs them
		for _, member := range draw {
			o.TermList = append(o.TermList, member.Term)
		}
		c := must(Mine(tb.Context(), text, o))
		for i, set := range weights {
			set, isPlain := strings.CutSuffix(set, unpooled)
			w := must(ParseWeights(set))
			method := w.usualLinkage()
			if c.Weights = w.normal(); isPlain {
				method = linkage.Average
			}
			c.Merges = must(grow(tb.Context(), c, method, func(int64, int64) {}))
			score := scoreOf(c, draw).Cuts[0]
			means[i].F += score.F / float64(len(draws))
			means[i].AMI += score.AMI / float64(len(draws))
		}
	}
	return means
}

// report scores the default weights, each of their additions left out, and the paper's.
func (p pools) report(b *testing.B, text *Corpus, draws int) {
	weights := []string{"default", "default" + unpooled, "default,meaning=0.05", "default,meaning=0.15", "default,is-a=0", "default,ending=0", "default,embedding=0", "paper-x"}
	vocab := ranktest.Reference(b)
	for b.Loop() {
		for i, score := range meanScores(b, text, vocab, p.draws(draws), weights...) {
			b.Logf("%-20s F %.3f  AMI %.3f", weights[i], score.F, score.AMI)
		}
	}
}

// geniaPools holds the 75 most frequent terms of each class. The defaults were
// chosen on other draws from these, and on the next 125, which RNA lacks.
func geniaPools(tb testing.TB) pools {
	p := pools{}
	for _, member := range must(termlist.Groups(realdata.Path(tb, "gold/genia-terms.tsv"), input.UTF8)) {
		if len(p[member.Group]) < 75 {
			p[member.Group] = append(p[member.Group], member.Term)
		}
	}
	return p
}

func BenchmarkGENIA(b *testing.B) {
	b.Run("alone", func(b *testing.B) { geniaPools(b).report(b, realCorpus(b, graph.English, genia), 20) })
	b.Run("with-abstracts", func(b *testing.B) { geniaPools(b).report(b, realCorpus(b, graph.English, genia, abstracts), 20) })
}

// BenchmarkAbstracts asks whether organs, diseases, drugs and procedures fall
// apart, as MeSH files them. The default weights were chosen on the best 2,500
// terms, so it takes those that follow.
func BenchmarkAbstracts(b *testing.B) {
	text := realCorpus(b, graph.English, abstracts)
	meshPools(b, text, 2500, 6000).report(b, text, 5)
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
