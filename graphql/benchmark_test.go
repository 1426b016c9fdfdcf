package graphql

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graphql/engine"
	"healthlex/internal/testing/generate"
	"healthlex/loader/read"
)

func generatedRecords(b *testing.B, data generate.Data) *graph.Records {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	dir, records := b.TempDir(), &graph.Records{}
	for name, write := range map[string]func(io.Writer) error{"terms.tsv": data.WriteVocabulary, "questions.jsonl": data.WriteQuestions} {
		file, err := os.Create(filepath.Join(dir, name))
		check(err)
		check(write(file))
		check(file.Close())
	}
	results, err := read.Path(b.Context(), dir, read.Options{})
	check(err)
	for _, result := range results {
		records.Sources = append(records.Sources, result.Facts)
	}
	return records
}

// BenchmarkRequests is for profiling: it leaves out HTTP and the database.
func BenchmarkRequests(b *testing.B) {
	data, r := generate.Usual, rand.New(rand.NewPCG(1, 2))
	ix := index.Build(generatedRecords(b, data))
	ix.Warm()
	for _, c := range []struct {
		name, query string
		input       func() string
	}{
		{"concept", `query($x: ID!) { concept(id: $x) { id name synonyms { text } parents { id name } } }`,
			func() string { return data.Concept(r.IntN(data.Concepts)).ID }},
		{"search", `query($x: String!) { search(text: $x) { term concept { id name } } }`,
			func() string { return data.Concept(r.IntN(data.Concepts)).Name[:3+r.IntN(6)] }},
		{"questions", `query($x: ID!) { questions(concepts: [$x]) { totalCount nodes { id subject } facets { count concept { id name } } } }`,
			func() string { return data.Concept(data.Asked(r)).ID }},
	} {
		requests := make([]engine.Request, 10_000)
		for i := range requests {
			requests[i] = engine.Request{Query: c.query, Variables: map[string]any{"x": c.input()}}
		}
		b.Run(c.name, func(b *testing.B) {
			var body []byte
			for i := 0; b.Loop(); i++ {
				operation, errs := schema().Prepare(requests[i%len(requests)])
				if errs != nil {
					b.Fatal(errs)
				}
				body = operation.Run(b.Context(), &request{ix: ix}).Append(body[:0])
			}
		})
	}
}
