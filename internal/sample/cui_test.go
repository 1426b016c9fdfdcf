package sample_test

import (
	"compress/gzip"
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/sample"
	"healthlex/internal/testing/realdata"
)

// naming is a public vocabulary's statement that a CUI goes by a name.
type naming struct{ cui, key string }

func TestEveryCUIHasOneOfItsNamesInAPublicVocabulary(t *testing.T) {
	known := mondoNamings(t)
	for _, name := range []string{"hp-2024.json.gz", "doid-2018.json.gz", "medquad-topics.tsv.gz", "symp.obo.gz", "umls-rrf", "chv"} {
		for _, c := range load(t, realdata.Path(t, "vocabulary/"+name)).Facts.Classes {
			for _, cui := range append(c.CUIs, c.Code) {
				for _, s := range c.Synonyms {
					known[naming{cui, graph.Key(s.Text)}] = true
				}
			}
		}
	}
	for _, c := range load(t, written(t, sample.Terms)).Facts.Classes {
		confirmed := slices.ContainsFunc(c.Synonyms, func(s graph.Synonym) bool { return known[naming{c.Code, graph.Key(s.Text)}] })
		if !confirmed && !strings.HasPrefix(c.Code, "SAMPLE:") {
			t.Errorf("no public vocabulary gives %s any name of %s", c.Code, c.Label)
		}
	}
}

// mondoNamings reads the labels of Mondo's mappings, which the SSSOM reader has no use for.
func mondoNamings(t *testing.T) map[naming]bool {
	t.Helper()
	file, err := os.Open(realdata.Path(t, "vocabulary/mondo-umls.sssom.tsv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	table := csv.NewReader(text)
	table.Comma, table.Comment, table.LazyQuotes = '\t', '#', true
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	label, object := slices.Index(rows[0], "subject_label"), slices.Index(rows[0], "object_id")
	known := map[naming]bool{}
	for _, row := range rows[1:] {
		known[naming{strings.TrimPrefix(row[object], "UMLS:"), graph.Key(row[label])}] = true
	}
	return known
}
