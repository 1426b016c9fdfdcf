package embeddings_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/embeddings"
)

func ExampleMine() {
	posts := slices.Repeat([]string{
		"Pruritus, so I scratch.", "Itchiness, so I scratch.", "Syncope, and I fell.", "Blackouts, and I fell.",
	}, 150)
	in := embeddings.Input{Name: "posts", Corpus: corpus.Texts(posts...), Seeds: []embeddings.Pair{{Term: "pruritus"}}}
	run, _, err := embeddings.Mine(context.Background(), in, embeddings.Options{Size: 16, Threads: 1})
	if err != nil {
		log.Fatal(err)
	}
	best := run.Candidates[0]
	fmt.Println(run.Name, best.PairedWith, best.Term, best.Evidence[0].Text)
	// Output: embeddings:posts pruritus itchiness Itchiness, so I scratch.
}
