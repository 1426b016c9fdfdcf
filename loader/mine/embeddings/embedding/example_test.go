package embedding_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"healthlex/internal/simd"
	"healthlex/loader/mine/embeddings/embedding"
)

func Example() {
	sentences := func(yield func([]string, error) bool) {
		for range 300 {
			for _, line := range []string{"my tummy hurts after meals", "my stomach hurts after meals", "take one aspirin each day"} {
				if !yield(strings.Fields(line), nil) {
					return
				}
			}
		}
	}
	ctx := context.Background()
	corpus, err := embedding.NewCorpus(ctx, sentences, 5)
	if err != nil {
		log.Fatal(err)
	}
	vectors, err := embedding.Train(ctx, corpus, embedding.Options{Size: 16, Sample: 1, Threads: 1})
	if closeErr := corpus.Close(); err != nil || closeErr != nil {
		log.Fatal(err, closeErr)
	}
	vectors.Normalize()
	tummy := vectors.Vector("tummy")
	fmt.Println(simd.Dot(tummy, vectors.Vector("stomach")) > simd.Dot(tummy, vectors.Vector("aspirin")))
	// Output: true
}
