package index_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"healthlex/cmd/healthlex/eval/neighbours"
	"healthlex/cmd/healthlex/eval/phrases"
	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/internal/input"
	"healthlex/internal/nearest"
	"healthlex/internal/testing/meaningtest"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/read"
)

// BenchmarkMeaning times queries, encoding included, on the open vocabulary and the shared questions, and on ten
// times that. It also reports the share of an exact scan's first ten that a search finds, and a vector's bytes.
func BenchmarkMeaning(b *testing.B) {
	var layPhrases, questions []string
	cases, err := phrases.Read(realdata.Path(b, "gold/lay-phrases.tsv"), input.UTF8)
	must(b, err)
	for _, c := range cases {
		layPhrases = append(layPhrases, c.Phrase)
	}
	rows, err := neighbours.ReadRewordings(realdata.Path(b, "gold/reworded-questions.jsonl"), input.UTF8)
	must(b, err)
	for _, r := range rows {
		questions = append(questions, r.Text)
	}
	shared := slices.Concat(ranktest.OpenFacts(b), ranktest.Facts(b, read.Options{}, ranktest.MedQuAD, ranktest.LayQuestions))
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprintf("%dx", times), func(b *testing.B) {
			sources, packs := multiplied(shared, meaningtest.Packs(b, shared), times)
			ix, passages := index.Build(&graph.Records{Sources: sources}), index.Passages{Index: index.PassagesOf(sources)}
			ix.Warm()
			var ranker index.Ranker
			b.Run("vectors", func(b *testing.B) {
				ranktest.BenchmarkBuild(b, countVectors(packs), "B/vector", func() []*meaning.Table { return bind(b, ix, passages, packs) })
			})
			space := meaningtest.SpaceOf(b, packs)
			ranker, passages.Vectors = ix.Ranker(ix.Bind(space)), passages.Table(space)
			run := func(name string, texts []string, table *meaning.Table, query func(text string) error) {
				b.Run(name, func(b *testing.B) {
					ranktest.BenchmarkQueries(b, texts, func(text string) { must(b, query(text)) })
					b.ReportMetric(recall(b, table, texts[:30]), "of-exact-ten")
				})
			}
			run("translate", layPhrases, ranker.Terms(), func(text string) error {
				_, err := ranker.Translate(b.Context(), text, index.MatchOptions{First: 5})
				return err
			})
			run("answers", questions, passages.Vectors, func(text string) error {
				_, err := ranker.Answers(b.Context(), passages, text, 10)
				return err
			})
			run("similar", questions, ranker.Questions(), func(text string) error {
				_, err := ranker.Similar(b.Context(), text, 10, nil)
				return err
			})
		})
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func bind(b *testing.B, ix *index.Index, passages index.Passages, packs map[string][]meaning.Pack) []*meaning.Table {
	space := meaningtest.SpaceOf(b, packs)
	ranker := ix.Ranker(ix.Bind(space))
	return []*meaning.Table{ranker.Terms(), ranker.Questions(), passages.Table(space)}
}

func countVectors(packs map[string][]meaning.Pack) (n int) {
	for _, own := range packs {
		for _, p := range own {
			n += p.Len()
		}
	}
	return n
}

func recall(b *testing.B, table *meaning.Table, texts []string) (share float64) {
	for _, text := range texts {
		probe, err := table.Probe(b.Context(), text)
		must(b, err)
		exact := probe.Nearest(math.MaxInt32, nil)[:10]
		found := probe.Nearest(30, nil) // no query asks for fewer vectors, though several may be one concept's
		for _, n := range found[:min(10, len(found))] {
			if slices.Contains(exact, n) {
				share += 0.1 / float64(len(texts))
			}
		}
	}
	return share
}

// multiplied adds copies of each source. To embed them would take an hour, so a copy's vector is the original's with an
// eighth of its signs turned, which leaves a cosine of 0.75. A copy's terms end in a word of its own, so that none are joined.
func multiplied(sources []*graph.Facts, packs map[string][]meaning.Pack, times int) ([]*graph.Facts, map[string][]meaning.Pack) {
	random := rand.New(rand.NewPCG(1, 2))
	all := slices.Clone(sources)
	for i := 1; i < times; i++ {
		for _, original := range sources {
			mark := fmt.Sprintf("zq%c", 'a'+i)
			copied := &graph.Facts{Source: graph.Source{Name: original.Source.Name + "-" + mark}, Questions: original.Questions, Answers: original.Answers}
			renamed := map[meaning.Key]meaning.Key{}
			for _, class := range original.Classes {
				c := graph.Class{Code: mark + "-" + class.Code, Label: class.Label + " " + mark, Synonyms: slices.Clone(class.Synonyms)}
				for at, s := range c.Synonyms {
					c.Synonyms[at].Text += " " + mark
					renamed[meaning.KeyOf(meaning.TermText(s.Text))] = meaning.KeyOf(meaning.TermText(c.Synonyms[at].Text))
				}
				copied.Classes = append(copied.Classes, c)
			}
			all = append(all, copied)
			for _, p := range packs[original.Source.Name] {
				packs[copied.Source.Name] = append(packs[copied.Source.Name], varied(p, renamed, random))
			}
		}
	}
	return all, packs
}

func varied(p meaning.Pack, renamed map[meaning.Key]meaning.Key, random *rand.Rand) meaning.Pack {
	p.Keys, p.Data = slices.Clone(p.Keys), slices.Clone(p.Data)
	for i, key := range p.All() {
		if p.Kind == meaning.Terms {
			binary.LittleEndian.PutUint64(p.Keys[8*i:], uint64(renamed[key]))
		}
	}
	for vector := range slices.Chunk(p.Data, nearest.Size(p.Dimensions)) {
		planes, planeBytes := vector[4:], p.Dimensions/8
		for at := range planeBytes {
			turned := byte(random.Uint32() & random.Uint32() & random.Uint32())
			for ; at < len(planes); at += planeBytes {
				planes[at] ^= turned
			}
		}
	}
	return p
}
