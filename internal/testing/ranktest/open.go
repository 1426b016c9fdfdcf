package ranktest

import (
	"context"
	"sync"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/parallel"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/read"
)

// File is a file of real data, with the options that load it.
type File struct {
	Name    string
	Options read.Options
}

// OpenFiles stand for what `healthlex fetch open` brings.
var OpenFiles = []File{
	{Name: "vocabulary/mesh-2025.xml.gz"},
	{Name: "vocabulary/hp-2024.json.gz"},
	{Name: "vocabulary/doid-2018.json.gz"},
	{Name: "vocabulary/medlineplus-topics.xml.gz"},
	{"vocabulary/drugbank_vocabulary.csv.gz", read.Options{Register: graph.Professional, Columns: map[string]string{"id": "DrugBank ID", "term": "Common name"}}},
	{"vocabulary/medlineplus-drugs.csv.gz", read.Options{Register: graph.Professional, Columns: map[string]string{"id": "Medline Plus ID", "term": "Common name"}}},
}

var open struct {
	read, resolve sync.Once
	facts         []*graph.Facts
	err           error
	vocabulary    *vocabulary.Vocabulary
}

// OpenFacts returns the sources of OpenFiles. They are read once a process and
// shared, so a test may append to the list but must not change them.
func OpenFacts(tb testing.TB) []*graph.Facts {
	tb.Helper()
	var paths []string
	for _, file := range OpenFiles {
		paths = append(paths, realdata.Path(tb, file.Name))
	}
	open.read.Do(func() {
		open.facts = make([]*graph.Facts, len(paths))
		open.err = parallel.Try(context.Background(), len(paths), func(i int) error {
			results, err := read.Path(context.Background(), paths[i], OpenFiles[i].Options)
			if err == nil {
				open.facts[i] = results[0].Facts
			}
			return err
		})
	})
	if open.err != nil {
		tb.Fatal(open.err)
	}
	return append([]*graph.Facts(nil), open.facts...)
}

// Open returns the wide vocabulary of OpenFacts, resolved once a process.
func Open(tb testing.TB) *vocabulary.Vocabulary {
	tb.Helper()
	facts := OpenFacts(tb)
	open.resolve.Do(func() { open.vocabulary = vocabulary.Resolve(facts) })
	return open.vocabulary
}
