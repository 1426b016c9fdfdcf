package embedding

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"healthlex/internal/simd"
)

func sentencesOf(lines ...string) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		for _, line := range lines {
			if !yield(strings.Fields(line), nil) {
				return
			}
		}
	}
}

func corpusOf(tb testing.TB, minCount int, lines ...string) *Corpus {
	tb.Helper()
	corpus, err := NewCorpus(tb.Context(), sentencesOf(lines...), minCount)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := corpus.Close(); err != nil {
			tb.Error(err)
		}
	})
	return corpus
}

// topicLines are sentences that each keep to one of six topics. A word's topic
// is its number modulo six, so spelling gives nothing away.
func topicLines() []string {
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 1200)
	for i := range lines {
		for range 8 {
			lines[i] += fmt.Sprintf("%c ", 'α'+rune(i%6+6*random.IntN(8)))
		}
	}
	return lines
}

func topic(word string) rune { return []rune(word)[0] % 6 }

// topicEpochs gives GloVe, whose epoch is only a few hundred cells of topicLines, more than the default.
var topicEpochs = map[Model]int{GloVe: 200}

func train(t *testing.T, corpus *Corpus, options Options) *Vectors {
	t.Helper()
	options.Size, options.Sample = 20, 1
	vectors, err := Train(t.Context(), corpus, options)
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

var models = []Model{SkipGram, CBOW, FastText, GloVe}

func TestEveryWordsNearestNeighbourSharesItsTopic(t *testing.T) {
	corpus := corpusOf(t, 1, topicLines()...)
	for _, model := range models {
		vectors := train(t, corpus, Options{Model: model, Epochs: topicEpochs[model], Threads: 1})
		vectors.Normalize()
		for i, word := range vectors.Words {
			nearest, best := "", float32(-1)
			for j, other := range vectors.Words {
				if cosine := simd.Dot(vectors.Row(i), vectors.Row(j)); i != j && cosine > best {
					nearest, best = other, cosine
				}
			}
			if topic(nearest) != topic(word) {
				t.Errorf("%s: nearest to %s is %s, of another topic", model, word, nearest)
			}
		}
	}
}

func TestOneThreadGivesTheSameVectorsEveryTime(t *testing.T) {
	corpus := corpusOf(t, 1, topicLines()...)
	for _, model := range models {
		options := Options{Model: model, Epochs: 1, Threads: 1}
		first := train(t, corpus, options)
		if !reflect.DeepEqual(first, train(t, corpus, options)) {
			t.Errorf("%s: two runs differ", model)
		}
		if options.Seed++; reflect.DeepEqual(first, train(t, corpus, options)) {
			t.Errorf("%s: another seed changes nothing", model)
		}
	}
}

func TestTrainingStopsWhenCancelledAndLeavesNoFile(t *testing.T) {
	corpus := corpusOf(t, 1, topicLines()...)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	for _, model := range models {
		ctx, cancel := context.WithCancel(t.Context())
		reached := 0.0
		_, err := Train(ctx, corpus, Options{Model: model, Epochs: 10_000, Threads: 1, Progress: func(done, total int64) {
			reached = float64(done) / float64(total)
			cancel()
		}})
		left, _ := os.ReadDir(temporary)
		if !errors.Is(err, context.Canceled) || reached > 0.01 || len(left) > 0 {
			t.Errorf("%s: stopped at %g with %v, leaving %v", model, reached, err, left)
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var seen []float64
	train(t, corpusOf(t, 1, topicLines()...), Options{Threads: 1, Progress: func(done, total int64) { seen = append(seen, float64(done)/float64(total)) }})
	if len(seen) < 10 || !slices.IsSorted(seen) || seen[len(seen)-1] != 1 {
		t.Errorf("progress was %v", seen)
	}
}

func TestTrainRefuses(t *testing.T) {
	for want, options := range map[string]Options{
		`found model "bert"`:      {Model: "bert"},
		"found vector size -1":    {Size: -1},
		"found shortest n-gram 7": {MinGram: 7},
		"too small to learn from": {},
	} {
		if _, err := Train(t.Context(), corpusOf(t, 2, "ouch ouch it hurts"), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRareWordsBecomeOneUnknownWord(t *testing.T) {
	corpus := corpusOf(t, 2, "itch sore rash", "", "sore rash sore burn")
	var got [][]int32
	err := corpus.Each(t.Context(), func(sentence []int32) { got = append(got, slices.Clone(sentence)) })
	if text := fmt.Sprint(corpus.Words, corpus.Counts, got, err); text != "[sore rash] [3 2] [[2 0 1] [] [0 1 0 2]] <nil>" {
		t.Error(text)
	}
}

func TestNoiseFollowsCountsToThePowerThreeQuarters(t *testing.T) {
	const draws = 200_000
	table, random, drawn := newNoise([]int{81, 16, 1, 0}), splitMix(1), make([]float64, 4)
	for range draws {
		drawn[table.draw(random.next())] += 36.0 / draws
	}
	if !slices.EqualFunc(drawn, []float64{27, 8, 1, 0}, func(a, b float64) bool { return math.Abs(a-b) <= 0.05*b }) {
		t.Errorf("drew in the ratio %.2f, want 27 8 1 0", drawn)
	}
}

func TestNgramsAreOfCharactersAndMarkTheEnds(t *testing.T) {
	for word, want := range map[string]string{"腹泻": "<腹 腹 腹泻 泻 泻>", "a": "<a a a>"} {
		if got := strings.Join(slices.Collect(ngrams(word, 1, 2)), " "); got != want {
			t.Errorf("%s has %q, want %q", word, got, want)
		}
	}
}

func cellsOf(t *testing.T, corpus *Corpus, inMemory int) map[string]float32 {
	t.Helper()
	out, err := newSpool[cell]()
	if err != nil {
		t.Fatal(err)
	}
	err = countCells(t.Context(), corpus, 2, inMemory, out)
	cells := map[string]float32{}
	for chunk := range out.chunks() {
		var read []cell
		err = errors.Join(err, out.read(chunk, &read))
		for _, c := range read {
			cells[corpus.Words[c.a]+corpus.Words[c.b]] = c.count
		}
	}
	if err := errors.Join(err, out.close()); err != nil {
		t.Fatal(err)
	}
	return cells
}

func TestCooccurrenceFallsWithDistanceAndSurvivesSpilling(t *testing.T) {
	if got := fmt.Sprint(cellsOf(t, corpusOf(t, 1, "a b c d", "b a"), 100)); got != "map[ab:2 ac:0.5 bc:1 bd:0.5 cd:1]" {
		t.Error(got)
	}
	corpus := corpusOf(t, 1, topicLines()[:200]...)
	if !maps.Equal(cellsOf(t, corpus, 50), cellsOf(t, corpus, cellsInMemory)) {
		t.Error("counts differ when they are spilled")
	}
}

func asIs(word string) string { return word }

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"word2vec's format", "2 2\nitch 1 -0.5 \r\nsore 3e-1 4\n", "2 2\nitch 1 -0.5\nsore 0.3 4\n"},
		{"GloVe's, without a header", "itch 1 2\n\nat home 3 4", "2 2\nitch 1 2\nat_home 3 4\n"},
		{"the first of a repeated word", "a 1 2\na 3 4", "1 2\na 1 2\n"},
		{"a file cut off", "3 2\nitch 1 2\n", "found 1 vectors, want the 3"},
		{"a short line", "itch 1 2\nsore 3\n", "line 2: found 1 values, want 2"},
		{"not a number", "itch 1 NaN\n", `line 1: found "NaN", want a number`},
		{"a huge size", "1 99999999999\n", "want 1 to 4096"},
		{"nothing", "", "found no vectors"},
	} {
		var got bytes.Buffer
		vectors, err := Read(strings.NewReader(c.file), asIs)
		if err == nil {
			err = vectors.Write(&got)
		}
		if got.String() != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %q, %v; want %q", c.name, &got, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("2 2\nitch 1 -0.5\nsore 0.1234567891 4e-40\n")
	f.Add("itch 1\n")
	f.Fuzz(func(t *testing.T, file string) {
		first, err := Read(strings.NewReader(file), func(word string) string { return fmt.Sprintf("%x", word) })
		if err != nil {
			return
		}
		var written bytes.Buffer
		if err := first.Write(&written); err != nil {
			t.Fatal(err)
		}
		if second, err := Read(&written, asIs); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("written and read again, %v became %v, %v", first, second, err)
		}
	})
}
