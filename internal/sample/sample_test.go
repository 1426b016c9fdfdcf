package sample_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sample"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/experts"
	"healthlex/loader/mine/wikipedia/dump"
	"healthlex/loader/mine/wikipedia/lead"
	"healthlex/loader/read"
)

// written returns the path of one part of a freshly written sample.
func written(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "sample")
	if err := sample.Write(dir); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

func load(t *testing.T, path string) read.Result {
	t.Helper()
	results, err := read.Path(t.Context(), path, read.Options{})
	if err != nil || len(results) != 1 {
		t.Fatalf("read %d sources from %s, want 1: %v", len(results), path, err)
	}
	return results[0]
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSourcesLoadWithNothingSkipped(t *testing.T) {
	for _, want := range []struct {
		file, source                       string
		classes, questions, answers, users int
	}{
		{file: sample.Terms, source: "sample-terms", classes: 305},
		{file: sample.Questions, source: "sample-questions", questions: 157, answers: 70},
		{file: sample.Forum, source: "sample-forum", questions: 151, answers: 342, users: 80},
	} {
		t.Run(want.source, func(t *testing.T) {
			result, got := load(t, written(t, want.file)), want
			f := result.Facts
			got.source, got.classes, got.questions, got.answers, got.users = f.Source.Name, len(f.Classes), len(f.Questions), len(f.Answers), len(f.Users)
			if got != want || len(result.Skips) > 0 {
				t.Errorf("got %+v and skipped %v, want %+v", got, result.Skips, want)
			}
		})
	}
}

func TestEveryConceptIsDescribedAndItsParentsExist(t *testing.T) {
	classes := load(t, written(t, sample.Terms)).Facts.Classes
	var roots []string
	for _, c := range classes {
		if c.Definition == "" || len(c.SemanticTypes) == 0 {
			t.Errorf("%s lacks a definition or a semantic type", c.Label)
		}
		if len(c.Parents) == 0 {
			roots = append(roots, c.Label)
		}
		for _, parent := range c.Parents {
			if parent == c.Code || !slices.ContainsFunc(classes, func(p graph.Class) bool { return p.Code == parent }) {
				t.Errorf("%s has the parent %s, which is no other concept", c.Label, parent)
			}
		}
	}
	slices.Sort(roots)
	want := []string{"Body part", "Diagnostic procedure", "Disease", "Pharmaceutical preparation", "Symptom", "Therapeutic procedure"}
	if !slices.Equal(roots, want) {
		t.Errorf("got the roots %q, want %q", roots, want)
	}
}

func TestForumTrainsAModelAndHasEveryRole(t *testing.T) {
	facts := load(t, written(t, sample.Forum)).Facts
	result, err := experts.Mine(t.Context(), experts.FromFacts(facts), experts.Options{})
	if err != nil {
		t.Fatal(err)
	}
	roles := map[graph.Role]int{}
	for _, member := range result.Experts.Users {
		roles[member.Role]++
	}
	if roles[graph.Physician] != 3 || min(roles[graph.Silent], roles[graph.Novice], roles[graph.PeerExpert]) < 10 {
		t.Errorf("got the roles %v, want 3 physicians and at least 10 of each other", roles)
	}
}

func TestWikiLeadsGivePairs(t *testing.T) {
	names := map[string][]string{}
	for page, err := range dump.Pages(bytes.NewReader(content(t, written(t, sample.Wiki)))) {
		if err != nil {
			t.Fatal(err)
		}
		for _, pair := range lead.Pairs(page.Title, page.Text) {
			names[page.Title] = append(names[page.Title], strings.ToLower(pair.Name))
		}
	}
	for _, c := range []struct{ kind, title, name string }{
		{"a pair that the vocabulary has", "Xerostomia", "dry mouth"},
		{"a first lay name", "Tinnitus", "ringing in the ears"},
		{"a name from an infobox", "Gastroenteritis", "tummy bug"},
		{"a new concept", "Bruxism", "teeth grinding"},
	} {
		if !slices.Contains(names[c.title], c.name) {
			t.Errorf("%s: %s gave %q, want %q among them", c.kind, c.title, names[c.title], c.name)
		}
	}
}

func TestCorporaAreLargeEnoughAndInTheirRegisters(t *testing.T) {
	for _, c := range []struct {
		file       string
		minWords   int
		has, lacks string
	}{
		{sample.Professional, 2000, "xerostomia", "dry mouth"},
		{sample.Consumer, 95_000, "cotton mouth", "{"},
	} {
		var words []string
		for document, err := range corpus.Files(input.UTF8, written(t, c.file)) {
			if err != nil {
				t.Fatal(err)
			}
			words = append(words, strings.Fields(document)...)
		}
		text := strings.Join(words, " ")
		if len(words) < c.minWords || !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("%s has %d words, want at least %d, with %q and without %q", c.file, len(words), c.minWords, c.has, c.lacks)
		}
	}
}

func TestTheGeneratedCorpusIsTheSameEveryTime(t *testing.T) {
	if !bytes.Equal(content(t, written(t, sample.Consumer)), content(t, written(t, sample.Consumer))) {
		t.Error("two samples have different consumer corpora")
	}
}
