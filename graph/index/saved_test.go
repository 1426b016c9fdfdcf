package index_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/annotate"
	"healthlex/internal/mapped"
	"healthlex/internal/testing/generate"
	"healthlex/internal/whole"
	"healthlex/loader/read"
)

var savedData = generate.Data{Seed: 1, Concepts: 300, Questions: 200}

func savedSources(t *testing.T) []*graph.Facts {
	var records graph.Records
	for name, write := range map[string]func(io.Writer) error{"terms.tsv": savedData.WriteVocabulary, "asked.jsonl": savedData.WriteQuestions} {
		path := filepath.Join(t.TempDir(), name)
		if err := whole.Write(path, write); err != nil {
			t.Fatal(err)
		}
		results, err := read.Path(t.Context(), path, read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		records.Put(results[0].Facts.Source.Name, results[0].Facts)
	}
	return records.Sources
}

// describe asks every saved part something, under a decision that makes each take an overlay.
func describe(ix *index.Index) string {
	var b bytes.Buffer
	lay := graph.Synonym{Text: savedData.Concept(1).Name + " blues", Lang: graph.English, Register: graph.Consumer, Preferred: true}
	ix, _ = ix.WithDecisions([]graph.Decision{{Seq: 1, Edits: []graph.Edit{{Op: graph.SetLayName, Concept: ix.Vocabulary().Ref(0), Synonym: lay}}}})
	fmt.Fprintln(&b, ix.Sources(), ix.Totals())
	for _, q := range ix.Questions()[:40] {
		c := ix.Vocabulary().Concept(graph.ConceptNo(q.No))
		no, _ := ix.Vocabulary().Find(c.ID)
		fmt.Fprintln(&b, *c, no, *q.Question, ix.Tags(q.No), ix.QuestionCount(no, true), ix.Annotator().Annotate("No "+q.Subject+" "+q.Body, annotate.Options{}))
		fmt.Fprintln(&b, ix.Search(c.Name[:4], index.MatchOptions{First: 5}), ix.Translate(q.Subject, index.MatchOptions{First: 5}))
		found, _ := ix.Ranker(ix.Bind(nil)).Similar(context.Background(), q.Subject, 5, nil)
		for _, similar := range found {
			fmt.Fprintln(&b, similar.ID, similar.Score)
		}
	}
	for c := range ix.Candidates() {
		fmt.Fprintln(&b, c.ID)
	}
	return b.String()
}

// Another process has other hash seeds, and maps in another order.
func TestAnotherProcessAnswersAlikeFromTheSavedIndex(t *testing.T) {
	const variable = "HEALTHLEX_TEST_SAVED_INDEX"
	if cache := os.Getenv(variable); cache != "" {
		ix, found := index.Open(mapped.In(cache, "key"), &graph.Records{}, nil)
		if !found {
			t.Fatal("found no saved index")
		}
		fmt.Print(describe(ix))
		return
	}
	cache, ix := t.TempDir(), index.Build(&graph.Records{Sources: savedSources(t)})
	ix.Keep(mapped.In(cache, "key"))
	want := describe(ix)
	parts, _ := filepath.Glob(filepath.Join(cache, "*", "*"))
	if len(parts) != 7 {
		t.Fatalf("saved %q, want seven parts", parts)
	}
	for _, damaged := range []string{"", "annotator"} {
		if damaged != "" {
			if err := os.Truncate(filepath.Join(filepath.Dir(parts[0]), damaged), 100); err != nil {
				t.Fatal(err)
			}
		}
		other := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		other.Env = append(os.Environ(), variable+"="+cache)
		if got, err := other.CombinedOutput(); err != nil || !bytes.HasPrefix(got, []byte(want)) {
			t.Errorf("with %q damaged, the other process gave %v and\n%.2000s\nwant\n%.2000s", damaged, err, got, want)
		}
	}
}
