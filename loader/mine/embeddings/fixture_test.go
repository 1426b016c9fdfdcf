package embeddings

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/loader/format/corpus"
	"healthlex/loader/read"
)

// complaints are a professional term, its lay names, and words that only they stand among.
var complaints = []struct{ term, lay, company string }{
	{"diarrhea", "trots|diarhea", "toilet loose stool bowel"},
	{"xerostomia", "cotton mouth", "thirst saliva tongue sip"},
	{"pruritus", "itch", "scratch skin cream nails"},
	{"syncope", "blackout", "floor standing dizzy collapse"},
	{"epistaxis", "nosebleed", "nostril tissue drip pinch"},
	{"pyrosis", "heartburn", "acid antacid supper burp"},
}

// forum is a corpus of the complaints, whose vocabulary has their terms and the lay name itch.
func forum(t testing.TB) Input {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	table, documents := "id\tterm\tlay\n", []string{}
	for i, c := range complaints {
		table += fmt.Sprintf("T:%d\t%s\t%s\n", i, c.term, map[string]string{"pruritus": "itch"}[c.term])
		names, company := strings.Split(c.term+"|"+c.lay, "|"), strings.Fields(c.company)
		for range 90 {
			documents = append(documents, fmt.Sprintf("%s, %s. My %s, %s, %s.", pick(company), pick(company), pick(names), pick(company), pick(company)))
		}
	}
	random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
	return Input{Name: "forum", Corpus: corpus.Texts(documents...), Vocabulary: vocabularyOf(t, table)}
}

// quick trains in a moment, and the same every time.
var quick = Options{Size: 24, Threads: 1, Epochs: 3}

func file(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func vocabularyOf(t testing.TB, table string) *vocabulary.Vocabulary {
	t.Helper()
	results, err := read.Path(t.Context(), file(t, "terms.tsv", table), read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return vocabulary.Resolve([]*graph.Facts{results[0].Facts})
}

func mine(t *testing.T, in Input, o Options) (*graph.Run, Report) {
	t.Helper()
	run, report, err := Mine(t.Context(), in, o)
	if err != nil {
		t.Fatal(err)
	}
	return run, report
}

// proposed lists a term's candidates in order.
func proposed(run *graph.Run, term string) (terms []string) {
	for _, c := range run.Candidates {
		if c.PairedWith == term && c.Kind != graph.KindMissing {
			terms = append(terms, c.Term)
		}
	}
	return terms
}

func review(seq int, status graph.ReviewStatus, c graph.Candidate) graph.Decision {
	return graph.Decision{Seq: seq, Review: &graph.Review{Candidate: c, Status: status}}
}

// planted is a corpus of bare words with the vectors given to them, which train nothing.
func planted(t *testing.T, vectors map[string][]float64) (corpus.Corpus, Options) {
	t.Helper()
	var lines strings.Builder
	var documents []string
	for _, word := range slices.Sorted(maps.Keys(vectors)) {
		fmt.Fprintln(&lines, strings.ReplaceAll(word, " ", "_"), strings.Trim(fmt.Sprint(vectors[word]), "[]"))
		documents = append(documents, slices.Repeat([]string{word}, 12)...)
	}
	return corpus.Texts(documents...), Options{Vectors: file(t, "planted.vec", lines.String())}
}

// noisyPairs are forty terms with a synonym each. A pair shares its first eight
// dimensions, and the other eight are noise of a size, which a projection can learn to drop.
func noisyPairs(noise float64) (pairs []Pair, vectors map[string][]float64) {
	random, vectors := rand.New(rand.NewPCG(3, 4)), map[string][]float64{}
	draw := func(size float64) (x []float64) {
		for range 8 {
			x = append(x, size*random.NormFloat64())
		}
		return x
	}
	for i := range 40 {
		pair, meaning := Pair{fmt.Sprintf("term%d", i), fmt.Sprintf("lay%d", i)}, draw(1)
		vectors[pair.Term], vectors[pair.Lay] = slices.Concat(meaning, draw(noise)), slices.Concat(meaning, draw(noise))
		pairs = append(pairs, pair)
	}
	return pairs, vectors
}
