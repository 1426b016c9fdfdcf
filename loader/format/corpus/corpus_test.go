package corpus_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/corpus"
)

const pubmed = `<?xml version="1.0"?>
<PubmedArticleSet><PubmedArticle><ArticleTitle>A title</ArticleTitle>
<Abstract><AbstractText Label="AIM">CO<sub>2</sub> rose.</AbstractText><AbstractText>It fell.</AbstractText>
<CopyrightInformation>Ours</CopyrightInformation></Abstract>
<OtherAbstract><AbstractText>Il a baissé.</AbstractText></OtherAbstract></PubmedArticle></PubmedArticleSet>`

func write(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func collect(c corpus.Corpus) ([]string, error) {
	var documents []string
	for document, err := range c {
		if err != nil {
			return documents, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}

func TestFilesYieldTheSameDocumentsOnEveryPass(t *testing.T) {
	for _, test := range []struct {
		name, content string
		want          []string
	}{
		{"text has a document a line", "\ufeffmy head\r\n\r\n hurts \r\n", []string{"my head", "hurts"}},
		{"text may start like markup", "<3 thanks\n{sic}", []string{"<3 thanks", "{sic}"}},
		{"entities are characters", "mom&#x27;s pH &gt; 7\n&nbsp;\npain&notes, R&D;", []string{"mom's pH > 7", "pain&notes, R&D;"}},
		{"a record's prose is joined", `{"id": 1, "Body": "It itches.", "subject": "Rash"}` + "\n\n" + `{"text": null}`, []string{"Rash\nIt itches."}},
		{"an abstract's title is left out", `{"title": "T", "abstract": "A"}`, []string{"A"}},
		{"JSON may be an array", `[{"text": "a"}, {"text": ["b", "c"]}]`, []string{"a", "b\nc"}},
		{"PubMed gives abstracts alone", pubmed, []string{"CO2 rose. It fell."}},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := corpus.Files(input.UTF8, write(t, t.TempDir(), "c", test.content))
			for range 2 {
				if got, err := collect(c); err != nil || !slices.Equal(got, test.want) {
					t.Errorf("got %q, %v; want %q", got, err, test.want)
				}
			}
		})
	}
}

func TestATableGivesItsProseAlone(t *testing.T) {
	got, err := collect(corpus.Files(input.UTF8, write(t, t.TempDir(), "c.csv", "id;Title;Body;user\n1;Rash;\"It itches;\nbadly\";ann\n")))
	if want := []string{"Rash\nIt itches;\nbadly"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestBadFilesAreNamedWithTheCause(t *testing.T) {
	for _, test := range []struct{ name, content, want string }{
		{"blank", "\n\n", "c: found no documents"},
		{"broken record", "{\"text\": \"a\"}\n{\"text\": \"b", "c:2: the file is cut off"},
		{"record without prose", `{"post": "a"}`, `c:1: found the columns "post", want a header with some of subject`},
		{"other XML", `<?xml version="1.0"?><posts/>`, "root is <posts>"},
		{"cut-off PubMed", pubmed[:len(pubmed)-20], "the file is cut off"},
		{"Latin-1", "M\xe9ni\xe8re", "not UTF-8"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := collect(corpus.Files(input.UTF8, write(t, t.TempDir(), "c", test.content)))
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
		})
	}
}

func TestAFolderIsReadInOrderAndCanBeLeftEarly(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "b.txt", "two")
	write(t, dir, "a.txt", "one")
	write(t, dir, ".DS_Store", "\x00\x00\x00\x01Bud1")
	write(t, dir, "a.txt.md5", "MD5(a.txt)= f97c")
	if got, err := collect(corpus.Files(input.UTF8, dir)); err != nil || !slices.Equal(got, []string{"one", "two"}) {
		t.Errorf("got %q, %v", got, err)
	}
	for document, err := range corpus.Files(input.UTF8, dir, dir) {
		if document != "one" || err != nil {
			t.Errorf("the first document is %q, %v", document, err)
		}
		break
	}
}

func TestRealPubMedFile(t *testing.T) {
	got, err := collect(corpus.Files(input.UTF8, realdata.Path(t, "corpora/pubmed26n1334.xml.gz")))
	if err != nil || len(got) < 20 || len(got) > 30 {
		t.Errorf("got %d abstracts of 30 records, %v", len(got), err)
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(pubmed)
	f.Add(`{"text": "a"}`)
	f.Fuzz(func(t *testing.T, content string) {
		got, _ := collect(corpus.Files(input.UTF8, write(t, t.TempDir(), "c", content)))
		if slices.Contains(got, "") {
			t.Error("a document is blank")
		}
	})
}

func ExampleQuestions() {
	for document, err := range corpus.Questions([]graph.Question{{Subject: "Rash", Body: "It itches."}}) {
		fmt.Printf("%q %v\n", document, err)
	}
	// Output: "Rash\nIt itches." <nil>
}

func TestWhatComesWithADownloadIsPassedOverUnlessItIsNamed(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "abstracts.txt", "one")
	write(t, dir, "pubmed26n0001_stats.html", "<html>30000 records</html>")
	readme := write(t, dir, "README.txt", "about")
	if got, err := collect(corpus.Files(input.UTF8, dir, readme)); err != nil || !slices.Equal(got, []string{"one", "about"}) {
		t.Errorf("got %q, %v, want the abstract, then the named file", got, err)
	}
}

func TestACorpusIsReadInTheChosenEncoding(t *testing.T) {
	var western input.Encoding
	if err := western.Set("windows-1252"); err != nil {
		t.Fatal(err)
	}
	if got, err := collect(corpus.Files(western, write(t, t.TempDir(), "c", "I don\x92t itch"))); err != nil || !slices.Equal(got, []string{"I don’t itch"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
