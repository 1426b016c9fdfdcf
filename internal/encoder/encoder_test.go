package encoder_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/internal/encoder"
	"healthlex/internal/simd"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/pythontest"
	"healthlex/internal/testing/ranktest"
)

//go:embed testdata/reference.py
var referenceScript string

// reference returns what Python's libraries make of some texts.
func reference[T any](tb testing.TB, task string, texts []string) []T {
	tb.Helper()
	folder, errFolder := encoder.Folder(tb.Context(), encodertest.Options())
	list, errList := json.Marshal(texts)
	path := filepath.Join(tb.TempDir(), "texts.json")
	if err := errors.Join(errFolder, errList, os.WriteFile(path, list, 0o600)); err != nil {
		tb.Fatal(err)
	}
	var results []T
	if err := json.Unmarshal([]byte("["+strings.Join(pythontest.Lines(tb, referenceScript, task, folder, path), ",")+"]"), &results); err != nil {
		tb.Fatal(err)
	}
	return results
}

var awkwardTexts = []string{
	"Does my blood-pressure medicine make me cough?", "", " \t\n", "Ménière's disease, SJÖGREN syndrome; İSTANBUL straße",
	"HbA1c >7.5% (was $6/mo) ±2 µg ½", "头痛 and 발열, めまい", "zero\u200bwidth soft\u00adhyphen no\u00a0break nul\x00l be\u0085ll \ufffd",
	"“quoted” — dash… 🙂 ok🙂 ™", "ΟΔΟΣ боль الصداع", "pneumonoultramicroscopicsilicovolcanoconiosis ##ing",
	strings.Repeat("a", 100) + " " + strings.Repeat("a", 101), strings.Repeat("It hurts when I swallow. ", 60),
}

func checkTokens(t *testing.T, texts []string) {
	t.Helper()
	e := encodertest.Open(t)
	for i, want := range reference[[]int64](t, "tokens", texts) {
		if got := e.Tokens(texts[i]); !slices.Equal(got, want) {
			t.Errorf("%q gave %v, want %v", texts[i], got, want)
		}
	}
}

func TestTokensAreThoseOfTheModelsOwnTokenizer(t *testing.T) {
	t.Run("awkward texts", func(t *testing.T) { checkTokens(t, awkwardTexts) })
	t.Run("patients' questions", func(t *testing.T) { checkTokens(t, layBodies(t)) })
}

func layBodies(tb testing.TB) (bodies []string) {
	for _, q := range ranktest.Questions(tb, ranktest.LayQuestions) {
		bodies = append(bodies, q.Subject+"\n"+q.Body)
	}
	return bodies
}

func TestTheNameOfASpecialTokenIsOrdinaryText(t *testing.T) {
	if tokens := encodertest.Open(t).Tokens("a [SEP] b"); slices.Index(tokens, tokens[len(tokens)-1]) != len(tokens)-1 {
		t.Errorf("got %v, want the closing token only at the end", tokens)
	}
}

func encode(tb testing.TB, e *encoder.Encoder, text string) []float32 {
	tb.Helper()
	vector, err := e.Encode(tb.Context(), text)
	if err != nil {
		tb.Fatal(err)
	}
	return vector
}

func TestVectorsAreThoseOfPythonsRuntime(t *testing.T) {
	e := encodertest.Open(t)
	for i, want := range reference[[]float32](t, "vectors", awkwardTexts) {
		if cosine := simd.Dot(encode(t, e, awkwardTexts[i]), want); cosine < 0.998 || cosine > 1.001 {
			t.Errorf("%q has the cosine %v to Python's vector, want 1", awkwardTexts[i], cosine)
		}
	}
}

// The card's figures are those of the model in 32 bits.
func TestVectorsStartAsTheModelCardShows(t *testing.T) {
	for text, want := range map[string][]float64{
		"This is an example sentence": {0.0459, 0.0733, 0.0540},
		"Each sentence is converted":  {0.0819, 0.1076, -0.0132},
	} {
		got := encode(t, encodertest.Open(t), text)
		if len(got) != 384 || !slices.EqualFunc(got[:3], want, func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 0.02 }) {
			t.Errorf("%q gave %d values from %v, want 384 from %v", text, len(got), got[:3], want)
		}
	}
}

func TestABatchGivesEachTextItsOwnVector(t *testing.T) {
	e := encodertest.Open(t)
	texts := append(slices.Repeat([]string{"dry mouth", "car tyre", "sore throat"}, 30), awkwardTexts...)
	vectors, err := e.EncodeAll(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range texts {
		if cosine := simd.Dot(vectors[i], encode(t, e, text)); cosine < 0.97 {
			t.Errorf("%q in a batch has the cosine %v to itself alone", text, cosine)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.EncodeAll(ended, texts); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

// BenchmarkEncode gives texts a second on one core, beside Python's onnxruntime at its best size of batch.
func BenchmarkEncode(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var terms []string
	for concept := range ranktest.Reference(b).Concepts() {
		if concept.No%8 == 0 {
			terms = append(terms, concept.Name)
		}
	}
	e := encodertest.Open(b)
	for name, texts := range map[string][]string{"terms": terms, "posts": layBodies(b)[:300]} {
		b.Run(name, func(b *testing.B) {
			runtime.GOMAXPROCS(1)
			start := time.Now()
			for b.Loop() {
				if _, err := e.EncodeAll(b.Context(), texts); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(texts))/time.Since(start).Seconds(), "texts/s")
			b.ReportMetric(float64(len(texts))/reference[float64](b, "time", texts)[0], "python-texts/s")
		})
	}
	b.Run("one question", func(b *testing.B) {
		for b.Loop() {
			encode(b, e, awkwardTexts[0])
		}
	})
}
