package read

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

func packed(t testing.TB, write func(w io.Writer) error) string {
	t.Helper()
	var content strings.Builder
	if err := write(&content); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func gzipped(t testing.TB, text string) string {
	return packed(t, func(w io.Writer) error {
		z := gzip.NewWriter(w)
		_, err := io.WriteString(z, text)
		return cmp.Or(err, z.Close())
	})
}

// zipOf takes each member's name, then its content.
func zipOf(t testing.TB, members ...string) string {
	content := fstest.MapFS{}
	for member := range slices.Chunk(members, 2) {
		content[member[0]] = &fstest.MapFile{Data: []byte(member[1])}
	}
	return packed(t, func(w io.Writer) error { z := zip.NewWriter(w); return cmp.Or(z.AddFS(content), z.Close()) })
}

func encoding(t testing.TB, name string) (e input.Encoding) {
	t.Helper()
	if err := e.Set(name); err != nil {
		t.Fatal(err)
	}
	return e
}

func TestTheChosenEncodingIsThatOfTextWhichStatesNone(t *testing.T) {
	western, want := Options{Encoding: encoding(t, "cp1252")}, "1: Ménière’s <preferred>"
	var workbook strings.Builder
	if err := sheet.Write(&workbook, sheet.XLSX, slices.Values([][]string{{"id", "term"}, {"1", "Ménière’s"}})); err != nil {
		t.Fatal(err)
	}
	check(t, []statement{
		{"Western", files{"t.csv.gz": gzipped(t, "id,term\n1,M\xe9ni\xe8re\x92s\n")}, western, want},
		{"Chinese", files{"t.csv": "id,term\n1,\xbb\xf4\xc2\xd2\n"}, Options{Encoding: encoding(t, "GB18030")}, "1: 霍乱 <preferred @zh>"},
		{"a byte-order mark", files{"t.csv": "\ufeffid,term\n1,Ménière’s\n"}, western, want},
		{"a workbook", files{"t.xlsx": workbook.String()}, western, want},
		{"declared XML", files{"Posts.xml": "<?xml version='1.0' encoding='iso-8859-2'?><posts><row Id='1' PostTypeId='1' Title='\xb3'/></posts>"}, western,
			"question 1; subject ł\nskipped 1 posts kept without an owner"},
	})
}

func TestAForumReadsTheSameInAnyWrapping(t *testing.T) {
	const dump = "testdata/toes.stackexchange.com.7z"
	plain, folder := fstest.MapFS{}, files{}
	err := input.Walk(t.Context(), dump, nil, func(f input.File) error {
		content, err := io.ReadAll(f)
		plain[f.Member], folder[f.Member+".gz"] = &fstest.MapFile{Data: content}, gzipped(t, string(content))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	zipped := packed(t, func(w io.Writer) error { z := zip.NewWriter(w); return cmp.Or(z.AddFS(plain), z.Close()) })
	tarred := packed(t, func(w io.Writer) error { z := tar.NewWriter(w); return cmp.Or(z.AddFS(plain), z.Close()) })
	const want = `question 1; subject Gout?; body My toe hurts.; in gout; by 7
answer 2; to 1; body Rest it.; best
user 7; joined 2020-01-02
skipped 1 files of other kinds
skipped 1 posts kept without an owner`
	for path, name := range map[string]string{
		dump: "toes", folder.save(t): "data", files{"a.zip": zipped}.save(t): "a", files{"b.tar.gz": gzipped(t, tarred)}.save(t): "b",
	} {
		if r := readOne(t, path, Options{}); describe(r) != want || r.Facts.Source.Name != name {
			t.Errorf("%s gave the source %s:\n%s\nwant %s:\n%s", path, r.Facts.Source.Name, describe(r), name, want)
		}
	}
}

func TestEachFileOfAFolderIsASource(t *testing.T) {
	results, err := Path(t.Context(), files{
		"release.obo": oboSample, "terms.2026.csv": tableSample, "sub/asked.jsonl": questionsSample, ".DS_Store": "\x00", "logo.png": "\x89PNG",
	}.save(t), Options{})
	var got []string
	for _, r := range results {
		got = append(got, fmt.Sprint(r.Facts.Source.Name, " ", r.Facts.Source.Format, " ", r.Stem))
	}
	if want := []string{"asked questions true", "terms.2026 table true", "x obo false"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestBadInputIsRefusedWithItsNameLineAndCause(t *testing.T) {
	upTo := func(text, end string) string {
		start, _, _ := strings.Cut(text, end)
		return start
	}
	whole := gzipped(t, tableSample)
	for _, c := range []struct {
		name  string
		files files
		opts  Options
		want  string
	}{
		{name: "empty", files: files{"x.obo": ""}, want: "x.obo: the file is empty"},
		{name: "empty once unpacked", files: files{"x.tsv.gz": gzipped(t, " \n")}, want: "x.tsv.gz: the file is empty"},
		{name: "empty, in a folder", files: files{"a.csv": tableSample, "b.csv": ""}, want: "b.csv: the file is empty"},
		{name: "only a header", files: files{"x.csv": "id,term\n"}, want: "x.csv: found the format table, but nothing in it to load"},

		{name: "cut gzip", files: files{"x.csv.gz": whole[:len(whole)/2]}, want: "x.csv.gz: the file is cut off"},
		{name: "cut zip", files: files{"x.zip": "PK\x03\x04 and no more"}, want: "x.zip: the file is cut off"},
		{name: "cut OBO", files: files{"x.obo": upTo(oboSample, "zap")}, want: "x.obo:10: the file is cut off"},
		{name: "cut OBO name", files: files{"x.obo": upTo(oboSample, "me: Pain")}, want: "x.obo:18: the file is cut off"},
		{name: "cut OBO Graphs", files: files{"x.json": upTo(oboGraphsSample, "Oral")}, want: "x.json:6: the file is cut off"},
		{name: "cut Turtle", files: files{"x.ttl": upTo(turtleSample, "agra")}, want: "x.ttl:3: the file is cut off"},
		{name: "cut RDF/XML", files: files{"x.rdf": upTo(rdfXMLSample, "</rdf:RDF>")}, want: "x.rdf:9: the file is cut off"},
		{name: "cut RRF", files: files{"MRCONSO.RRF": upTo(rrfSample, "mouth")}, want: "MRCONSO.RRF:2: the file is cut off"},
		{name: "cut CHV", files: files{"x.tsv": upTo(chvSample, "edema")}, want: "x.tsv:2: the file is cut off"},
		{name: "cut row", files: files{"x.csv": upTo(tableSample, "nière")}, want: "x.csv:3: the file is cut off"},
		{name: "cut cell", files: files{"x.csv": upTo(tableSample, `""sticky`)}, want: "x.csv:2: the file is cut off"},
		{name: "cut JSON Lines", files: files{"x.jsonl": upTo(questionsSample, "Drink")}, want: "x.jsonl:2: the file is cut off"},
		{name: "cut MedQuAD", files: files{"x.xml": upTo(medquadSample, "gets")}, want: "x.xml:4: the file is cut off"},

		{name: "a web page", files: files{"x.csv": "<!DOCTYPE html>\n<html><body>Log in"}, want: "x.csv:1: found a document of <html>"},
		{name: "a table named as OBO", files: files{"x.obo": tableSample}, want: `x.obo:1: found "id,term,lay`},
		{name: "a table said to be RRF", files: files{"x": tableSample}, opts: Options{Format: "RRF"}, want: "x:1: found 1 columns, want 18"},
		{name: "RDF that is no vocabulary", files: files{"x.ttl": "<a:b> <a:knows> <a:c> .\n"}, want: "x.ttl: found RDF without OWL classes or SKOS concepts"},
		{name: "Latin-1", files: files{"x.csv": "term\nok\nM\xe9ni\xe8re\n"}, want: "x.csv:3: found bytes that are not UTF-8 text: name the file's encoding, such as --encoding"},
		{name: "the wrong encoding", files: files{"x.csv": "term\nM\xe9ni\xe8re\xff\n"}, opts: Options{Encoding: encoding(t, "gb18030")}, want: "found bytes that are not gb18030 text"},
		{name: "OpenDocument", files: files{"x.ods": zipOf(t, "mimetype", "application/vnd.oasis.opendocument.spreadsheet")}, want: "x.ods: found an OpenDocument spreadsheet (ODS): save it as"},
		{name: "OpenDocument, in a folder", files: files{"a.csv": tableSample, "x.ods": zipOf(t, "mimetype", "application/vnd.oasis.opendocument.spreadsheet")}, want: "x.ods: found an OpenDocument"},
		{name: "Word", files: files{"x.docx": zipOf(t, "[Content_Types].xml", "", "word/document.xml", "")}, want: "x.docx: found a Word document"},
		{name: "Numbers", files: files{"x.numbers": zipOf(t, "Index/Document.iwa", "")}, want: "x.numbers: found an Apple Numbers"},
		{name: "PDF, whatever the encoding", files: files{"x.pdf": "%PDF-1.7\n\x81"}, opts: Options{Encoding: encoding(t, "cp1252")}, want: "x.pdf: found a PDF document"},
		{name: "an old workbook", files: files{"x.xls": "\xd0\xcf\x11\xe0"}, want: "x.xls: found an old or password-protected Office file"},
		{name: "unknown columns", files: files{"x.csv": "code,disease\n1,a\n"}, want: `x.csv:1: found the columns "code", "disease", want one named "term"`},
		{name: "a missing chosen column", files: files{"x.csv": tableSample}, opts: Options{Columns: map[string]string{"term": "Drug"}}, want: `want one named "Drug"`},
		{name: "a place past the row", files: files{"x.csv": "a,b\n"}, opts: Options{Columns: map[string]string{"term": "#3"}}, want: `none that is "#3"`},
		{name: "an unquoted comma", files: files{"x.csv": "id,term\n1,Pain, chest\n"}, want: "x.csv:2: found 3 cells under a header of 2"},
		{name: "a bad register", files: files{"x.csv": "term,register\na,posh\n"}, want: `x.csv:2: found register "posh"`},
		{name: "a date that reads two ways", files: files{"x.csv": "body,date\na,01/02/2024\n"}, want: `x.csv:2: found the date "01/02/2024"`},
		{name: "a forum without posts", files: files{"users.csv": "id\n1\n"}, want: "without its posts"},
		{name: "an absent vocabulary", files: files{"MRCONSO.RRF": rrfSample}, opts: Options{Vocabularies: []string{"NCI"}}, want: "holds CHV, MSH, MSHFRE"},
		{name: "two sources of one name", files: files{"2025/q.jsonl": questionsSample, "2026/q.jsonl": questionsSample}, want: `would both be the source "q"`},
	} {
		if _, err := Path(t.Context(), c.files.save(t), c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestAFormatWithAnEndIsRefusedWhereverItIsCut(t *testing.T) {
	for name, content := range map[string]string{
		"x.json": oboGraphsSample, "x.rdf": rdfXMLSample, "x.xml": medquadSample, "x.obo.gz": gzipped(t, oboSample),
	} {
		path := filepath.Join(t.TempDir(), name)
		for end := 0; end < len(content)-1; end += 3 {
			if err := os.WriteFile(path, []byte(content[:end]), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := Path(t.Context(), path, Options{}); err == nil {
				t.Errorf("%s was read though it ends at %q", name, content[max(end-20, 0):end])
			}
		}
	}
}

func TestALineOrValuePastTheLimitIsRefused(t *testing.T) {
	long := strings.Repeat("x", input.MaxLineBytes+256<<10)
	for name, start := range map[string]string{"x.csv": "term\n", "x.jsonl": `{"body": "`, "Posts.xml": `<posts><row Body="`} {
		if _, err := Path(t.Context(), files{name: start + long}.save(t), Options{}); !errors.Is(err, input.ErrLongLine) {
			t.Errorf("%s: got %v, want %v", name, err, input.ErrLongLine)
		}
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Path(ctx, files{"x.csv": tableSample}.save(t), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
}

func ExamplePath() {
	results, err := Path(context.Background(), filepath.Join("testdata", "toes.stackexchange.com.7z"), Options{})
	if err != nil {
		fmt.Println(err)
	}
	for _, r := range results {
		fmt.Println(graph.GlobalID(r.Facts.Source.Name, r.Facts.Questions[0].ID), r.Facts.Questions[0].Subject)
	}
	// Output: toes:1 Gout?
}
