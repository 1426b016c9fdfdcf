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

// naming is a public vocabulary's statement that a code goes by a name.
type naming struct{ code, key string }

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

func TestEveryMatchIsAMeSHHeadingOfThatName(t *testing.T) {
	known := map[naming]bool{}
	for _, c := range load(t, realdata.Path(t, "vocabulary/mesh-2025.xml.gz")).Facts.Classes {
		for _, s := range c.Synonyms {
			if s.Scope == graph.Exact {
				known[naming{c.Code, strings.TrimSuffix(graph.Key(s.Text), "s")}] = true
			}
		}
	}
	terms := load(t, written(t, sample.Terms)).Facts
	labels := map[string]string{}
	for _, c := range terms.Classes {
		labels[c.Code] = c.Label
	}
	for _, m := range terms.Mappings {
		if !known[naming{m.Object, strings.TrimSuffix(graph.Key(labels[m.Subject]), "s")}] {
			t.Errorf("MeSH does not call %s %q", m.Object, labels[m.Subject])
		}
	}
	if len(terms.Mappings) < len(terms.Classes)/2 {
		t.Errorf("%d of %d concepts have a match, want most", len(terms.Mappings), len(terms.Classes))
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
