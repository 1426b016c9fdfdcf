package rdf

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/internal/testing/pythontest"
	"healthlex/internal/testing/realdata"
)

// show leaves out the labels of blank nodes, which each parser makes up.
func show(t Term) string {
	switch t.Kind {
	case Blank:
		return "_"
	case Literal:
		return `"` + t.Value + `"` + strings.ToLower(t.Lang)
	}
	return t.Value
}

const showWithRDFLib = `
import json, sys, rdflib
rdflib.NORMALIZE_LITERALS = False
def show(t):
    if isinstance(t, rdflib.Literal):
        return f'"{t}"{(t.language or "").lower()}'
    return "_" if isinstance(t, rdflib.BNode) else str(t)
print(json.dumps([" ".join(map(show, triple)) for triple in rdflib.Graph().parse(sys.argv[1])]))`

func checkAgainstRDFLib(t *testing.T, paths ...string) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		read := ReadTurtle
		if filepath.Ext(path) == ".rdf" {
			read = ReadXML
		}
		var got []string
		err = read(strings.NewReader(string(content)), func(x Triple) { got = append(got, show(x.Subject)+" "+x.Predicate+" "+show(x.Object)) })
		want := pythontest.Lines(t, showWithRDFLib, path)
		slices.Sort(got)
		slices.Sort(want)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v\ngot:\n%s\nrdflib:\n%s", path, err, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestTheGrammarIsReadAsRDFLibReadsIt(t *testing.T) {
	checkAgainstRDFLib(t, "testdata/grammar.ttl", "testdata/grammar.rdf")
}

func TestRealFilesAreReadAsRDFLibReadsThem(t *testing.T) {
	checkAgainstRDFLib(t, realdata.Path(t, "formats/skos/dctype.in.rdf"), realdata.Path(t, "formats/skos/milk.out.ttl"))
}

func TestRefusals(t *testing.T) {
	const root = `<rdf:RDF xmlns:rdf="` + Namespace + `">`
	for _, c := range []struct {
		read           func(io.Reader, func(Triple)) error
		document, want string
	}{
		{ReadTurtle, "<a> <b> <c> .\n<a> x:b <c> .\n", `line 2: found the prefix "x"`},
		{ReadTurtle, "<a> <b> <c>\n<a> <b> <d> .\n", `line 2: found "<a> <b> <d> .", want "."`},
		{ReadTurtle, "<a> <b> \"\"\"c\n\n", "line 1: the file is cut off"},
		{ReadTurtle, "<a> <b> " + strings.Repeat("(", MaxDepth+1), "nested over 200 deep"},
		{ReadXML, root + strings.Repeat("<rdf:a>", MaxDepth+1), "nested over 200 deep"},
		{ReadXML, "<html/>", "line 1: found <html>"},
		{ReadXML, `<!DOCTYPE r [<!ENTITY a "` + strings.Repeat("a", 300) + `"><!ENTITY b "&a;&a;">]>` + root + "&b;</rdf:RDF>", "invalid character entity &b;"},
	} {
		if err := c.read(strings.NewReader(c.document), func(Triple) {}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.document, err, c.want)
		}
	}
}

func ExampleReadTurtle() {
	err := ReadTurtle(strings.NewReader(`@prefix : <http://example.org/> . :gout :label "Gout"@en, "Gicht"@de .`), func(t Triple) {
		fmt.Println(t.Subject.Value, t.Object.Value, t.Object.Lang)
	})
	fmt.Println(err)
	// Output:
	// http://example.org/gout Gout en
	// http://example.org/gout Gicht de
	// <nil>
}
