package projection_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/projection"
	"healthlex/internal/sample"
	"healthlex/loader/read"
)

var update = flag.Bool("update", false, "record what the present rules make of the sample")

// A stored graph is brought up to date only if index.Rules has risen. So what the rules make of the sample is on record.
func TestTheRulesAreThoseOfTheirNumber(t *testing.T) {
	dir, records := t.TempDir(), graph.Records{Tagging: graph.Tagging{DropTypes: index.DefaultDropTypes}}
	if err := sample.Write(dir); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{sample.Terms, sample.Questions, sample.Forum} {
		results, err := read.Path(t.Context(), filepath.Join(dir, name), read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		records.Put(results[0].Facts.Source.Name, results[0].Facts)
	}
	d := projection.Compare(projection.Graph{Index: index.Build(&graph.Records{})}, projection.Graph{Index: index.Build(&records)})
	got := fmt.Sprintf("rules %d: %d nodes and edges, fingerprint %016x\n", index.Rules, d.Written().Added, d.After)
	const path = "testdata/rules.golden"
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); got != string(want) {
		t.Errorf("got %swant %sIf the rules have changed since the last release, raise index.Rules. Then run this test with -update.", got, want)
	}
}
