package read

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"healthlex/graph"
	"healthlex/internal/input"
)

// fuzz holds a format to its contract: a refusal that names the file, or facts that can be stored.
func fuzz(f *testing.F, name string, format graph.Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		results, err := Path(t.Context(), path, Options{Format: format})
		if err != nil && !strings.Contains(err.Error(), name) {
			t.Errorf("the refusal does not name the file: %v", err)
		}
		for _, r := range results {
			checkStorable(t, r.Facts)
		}
	})
}

func checkStorable(t *testing.T, facts *graph.Facts) {
	if text := strings.Join(describeFacts(facts), "\n"); !utf8.ValidString(text) {
		t.Errorf("found bytes that are not UTF-8 in %q", text)
	}
	for i, c := range facts.Classes {
		if i > 0 && facts.Classes[i-1].Code >= c.Code {
			t.Errorf("the code %q is repeated or out of order", c.Code)
		}
		if !slices.ContainsFunc(c.Synonyms, func(s graph.Synonym) bool { return s.Text == c.Label && s.Preferred }) {
			t.Errorf("the label of %+v is not among its synonyms", c)
		}
		for _, s := range c.Synonyms {
			if s.Text == "" || s.Lang == "" || len(s.Text) > graph.MaxTermBytes || s.Text != input.Tidy(s.Text) {
				t.Errorf("the synonym %+v cannot be stored", s)
			}
		}
	}
	for i, q := range facts.Questions {
		if q.ID == "" || i > 0 && facts.Questions[i-1].ID >= q.ID {
			t.Errorf("the question id %q is empty, repeated or out of order", q.ID)
		}
	}
}

func FuzzOBO(f *testing.F) {
	fuzz(f, "x.obo", graph.FormatOBO, oboSample, "[Term]\nid: healthlex:a%20b\nname: a {marks=\"consumer @zh\"}\n")
}
func FuzzOBOGraphs(f *testing.F) { fuzz(f, "x.json", graph.FormatOBOGraphs, oboGraphsSample) }
func FuzzTurtle(f *testing.F) {
	fuzz(f, "x.ttl", graph.FormatSKOS, turtleSample, turtleSample+`:b skos:altLabel """a\u00e9"""^^:t ; :p ( 1 [ :q _:r ] ) .`)
}
func FuzzOWL(f *testing.F)     { fuzz(f, "x.ttl", graph.FormatOWL, releaseOWL) }
func FuzzFHIR(f *testing.F)    { fuzz(f, "x.json", graph.FormatFHIR, fhirSample, fhirXMLSample) }
func FuzzBabelon(f *testing.F) { fuzz(f, "x.tsv", graph.FormatBabelon, babelonSample) }
func FuzzRDFXML(f *testing.F)  { fuzz(f, "x.rdf", graph.FormatSKOS, rdfXMLSample) }
func FuzzSSSOM(f *testing.F)   { fuzz(f, "x.tsv", graph.FormatSSSOM, sssomSample) }
func FuzzRRF(f *testing.F)     { fuzz(f, "MRCONSO.RRF", graph.FormatRRF, rrfSample) }
func FuzzCHV(f *testing.F) {
	fuzz(f, "x.tsv", graph.FormatCHV, chvSample, "CUI\tUMLS_NAME\nC0000009\ta\n")
}
func FuzzMedQuAD(f *testing.F) { fuzz(f, "x.xml", graph.FormatMedQuAD, medquadSample) }
func FuzzQuestions(f *testing.F) {
	fuzz(f, "x.jsonl", graph.FormatQuestions, questionsSample, "body;date\na;3 May 2024 2:05 pm\n")
}
func FuzzForum(f *testing.F) { fuzz(f, "posts.csv", graph.FormatForum, postsSample) }
func FuzzTable(f *testing.F) {
	fuzz(f, "x.csv", graph.FormatTable, tableSample, "|term|parent|\n|-|-|\n|a\\|b|['c']|\nend\n", "Title\nterm\tregister\n\"a\tlay\n\"b\nc\"\t\n")
}

func FuzzDetection(f *testing.F) {
	fuzz(f, "download", "", oboSample, oboGraphsSample, turtleSample, rrfSample, chvSample, tableSample, postsSample, gzipped(f, questionsSample))
}
