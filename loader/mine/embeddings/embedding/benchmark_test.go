package embedding

import (
	"os"
	"strings"
	"testing"
)

// BenchmarkTrain trains on the file that HEALTHLEX_TOKENS names: words between
// spaces, a document a line, as gensim and fastText read it. It writes each
// model's vectors beside that file, so that all can be scored alike. Its
// n-grams are those for Chinese.
func BenchmarkTrain(b *testing.B) {
	path := os.Getenv("HEALTHLEX_TOKENS")
	text, err := os.ReadFile(path)
	if err != nil {
		b.Skipf("set HEALTHLEX_TOKENS to a file of tokenised text: %v", err)
	}
	const epochs = 5
	for _, model := range models {
		b.Run(string(model), func(b *testing.B) {
			for b.Loop() {
				corpus := corpusOf(b, 5, strings.Split(string(text), "\n")...)
				vectors, err := Train(b.Context(), corpus, Options{Model: model, Epochs: epochs, MinGram: 1, MaxGram: 3})
				if err != nil {
					b.Fatal(err)
				}
				var out strings.Builder
				if err := vectors.Write(&out); err != nil {
					b.Fatal(err)
				}
				if err := os.WriteFile(path+"."+string(model)+".vec", []byte(out.String()), 0o600); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(strings.Fields(string(text)))*epochs*b.N)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
