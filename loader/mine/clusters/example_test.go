package clusters_test

import (
	"context"
	"fmt"
	"log"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/clusters"
)

func Example() {
	ctx, text := context.Background(), clusters.NewCorpus(graph.English)
	err := text.AddDocuments(ctx, "notes", corpus.Texts(
		"She was treated with insulin. A dose of insulin was given. She suffers from diabetes.",
		"He was treated with morphine. A dose of morphine was given. He suffers from cancer.",
	))
	if err != nil {
		log.Fatal(err)
	}
	mined, err := clusters.Mine(ctx, text, clusters.Options{Name: "notes", Clusters: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, cluster := range clustering.New(mined, nil, clustering.Vocabulary{}).Clusters() {
		fmt.Println(cluster.Label())
	}
	// Unordered output:
	// insulin, morphine
	// diabetes, cancer
	// dose
}
