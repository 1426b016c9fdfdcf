package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/release"
)

func name(text string) graph.Synonym {
	return graph.Synonym{Text: text, Lang: graph.English, Register: graph.Professional, Preferred: true}
}

func lay(text string) graph.Synonym {
	return graph.Synonym{Text: text, Lang: graph.English, Register: graph.Consumer}
}

func class(code, label string, synonyms ...graph.Synonym) graph.Class {
	return graph.Class{Code: code, Label: label, Synonyms: append([]graph.Synonym{name(label)}, synonyms...)}
}

func ref(code string) graph.Ref { return graph.Ref{Codes: []string{code}} }

// sample has an open ontology, a table that joins it, a restricted source and curators' edits.
func sample() *graph.Records {
	dry := class("HP:1", "Xerostomia", lay("Dry mouth"), graph.Synonym{Text: "XS", Lang: graph.English, Abbreviation: true},
		graph.Synonym{Text: "Mouth trouble", Lang: graph.English, Register: graph.Consumer, Scope: graph.Broad})
	dry.CUIs, dry.Parents, dry.Aliases = []string{"C0043352"}, []string{"HP:2"}, []string{"HP:9"}
	dry.Xrefs = []graph.Xref{{Code: "ICD10CM:R68.2", Relation: graph.Cited}, {Code: "MESH:D012466", Relation: graph.BroadMatch}, {Code: "SNOMEDCT:87715008", Relation: graph.ExactMatch}}
	dry.Definitions = []graph.Definition{{Text: "Too little spit.", Lang: graph.English, Register: graph.Consumer}}
	secret := class("C0043352", "Secret name", name("Xerostomia"))
	secret.Definition = "Secret definition"
	return &graph.Records{
		Sources: []*graph.Facts{
			{Source: graph.Source{Name: "hp", Format: graph.FormatOBO, Title: "Phenotypes", Version: "2024", Licence: "CC0"},
				Classes: []graph.Class{dry, class("HP:2", "Oral sign"), class("HP:3", "Gout"), class("HP:4", "Fever")}},
			{Source: graph.Source{Name: "ours", Format: graph.FormatTable}, Classes: []graph.Class{class("17", "Podagra, acute")}},
			{Source: graph.Source{Name: "umls", Format: graph.FormatRRF, Restricted: true}, Classes: []graph.Class{secret, class("C0000001", "Secret thing")}},
		},
		Decisions: []graph.Decision{
			{Seq: 1, Edits: []graph.Edit{{Op: graph.AddSynonym, Concept: ref("HP:1"), Synonym: lay("cotton mouth")}}},
			{Seq: 2, Edits: []graph.Edit{{Op: graph.Merge, Concept: ref("HP:3"), Other: ref("ours:17")}}},
			{Seq: 3, Edits: []graph.Edit{{Op: graph.AddParent, Concept: graph.Ref{Name: "Sticky tongue", Lang: graph.English}, Other: ref("HP:2")}}},
			{Seq: 4, Edits: []graph.Edit{{Op: graph.AddSynonym, Concept: ref("C0000001"), Synonym: lay("thingy")}}},
			{Seq: 5, Edits: []graph.Edit{{Op: graph.AddSynonym, Concept: ref("HP:4"), Synonym: lay("undone")}}},
			{Seq: 6, Undoes: 5},
		},
	}
}

// asked is what an export is asked for.
type asked struct {
	Options
	release.Choice
	release.Info
}

// exported is an export with the index that it was made from.
type exported struct {
	*Export
	index *index.Index
}

func tryExport(records *graph.Records, a asked) (e exported, err error) {
	draft, err := a.Of(records)
	if err == nil {
		e.index = draft.Index
		e.Export, err = New(draft.Freeze(a.Info), a.Options)
	}
	return e, err
}

func newExport(t testing.TB, records *graph.Records, a asked) exported {
	t.Helper()
	e, err := tryExport(records, a)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var (
	curated    = asked{Options: Options{Curated: true}}
	restricted = asked{Choice: release.Choice{Restricted: true}}
)

func from(sources ...string) asked { return asked{Choice: release.Choice{Sources: sources}} }

func under(ids ...string) asked { return asked{Options: Options{Scope: release.Scope{Under: ids}}} }

func written(t testing.TB, e exported, format Format) string {
	t.Helper()
	var out bytes.Buffer
	if _, err := e.Write(t.Context(), &out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var vocabularyFormats = []Format{SKOS, OBO, FHIR, SSSOM, CHV, Solr, CSV}

func TestEachFormatMatchesItsGoldenFile(t *testing.T) {
	for _, format := range vocabularyFormats {
		checkGolden(t, "all."+string(format), written(t, newExport(t, sample(), asked{}), format))
	}
	for _, format := range []Format{SSSOM, CSV} {
		checkGolden(t, "curated."+string(format), written(t, newExport(t, sample(), curated), format))
	}
}

func TestRestrictedContentIsLeftOutUnlessAskedFor(t *testing.T) {
	for _, format := range vocabularyFormats {
		for _, opts := range []asked{{}, curated, restricted} {
			text := written(t, newExport(t, sample(), opts), format)
			if strings.Contains(text, "Secret") != opts.Restricted {
				t.Errorf("%s with %+v gave:\n%s", format, opts, text)
			}
		}
	}
	e := newExport(t, sample(), asked{})
	if got := fmt.Sprint(e.from.Info.Withheld, e.Skips); got != "[umls] map[decisions about concepts that are not loaded or not exported:1]" {
		t.Errorf("reported %s as left out", got)
	}
}

func TestAnExportOfRestrictedContentLoadsAsRestricted(t *testing.T) {
	for _, format := range []Format{SKOS, OBO, FHIR} {
		for _, restricted := range []bool{false, true} {
			source := reloaded(t, newExport(t, sample(), asked{Choice: release.Choice{Restricted: restricted}}), format).Source
			if source.Restricted != restricted || !strings.Contains(source.Licence, "hp 2024 (Phenotypes), licence: CC0") {
				t.Errorf("%s, restricted %v: loaded as %+v", format, restricted, source)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	onlyUMLS, uncurated := sample(), sample()
	onlyUMLS.Sources, onlyUMLS.Decisions = onlyUMLS.Sources[2:], nil
	uncurated.Sources, uncurated.Decisions = uncurated.Sources[:2], nil
	for _, c := range []struct {
		records *graph.Records
		opts    asked
		format  Format
		want    string
	}{
		{&graph.Records{}, asked{}, SKOS, "load a vocabulary first"},
		{uncurated, curated, SKOS, "curators have added nothing"},
		{onlyUMLS, asked{}, SKOS, "pass --restricted"},
		{sample(), from("umls"), SKOS, "pass --restricted"},
		{sample(), from("mesh"), SKOS, `no source is named "mesh"`},
		{sample(), under("HP:77"), SKOS, `no concept has the id "HP:77"`},
		{sample(), asked{Options: Options{Scope: release.Scope{Groups: []string{"Geographic Areas"}}}}, SKOS, "there is no concept in Geographic Areas"},
		{sample(), asked{}, Newick, "--clustering"},
	} {
		e, err := tryExport(c.records, c.opts)
		if err == nil {
			_, err = e.Write(t.Context(), io.Discard, c.format)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newExport(t, sample(), asked{}).Write(ctx, io.Discard, OBO); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
}

func TestAClusteringIsATableOrATree(t *testing.T) {
	records := sample()
	records.Mined.Clusterings = []*graph.Clustering{{
		Name: "notes", Lang: graph.English, Cut: 2,
		Terms:  []graph.ClusterTerm{{Text: "gout", Frequency: 9, CValue: 1.5}, {Text: "=toe pain", Frequency: 4}, {Text: "cough", Frequency: 2}},
		Merges: []graph.ClusterMerge{{Left: 0, Right: 1, Height: 0.25, Cohesion: 0.75}, {Left: 3, Right: 2, Height: 1, Cohesion: 0.25}},
	}}
	e := newExport(t, records, asked{})
	for file, c := range map[string]struct {
		format Format
		k      int
	}{"clusters.tsv": {TSV, 0}, "one-cluster.csv": {CSV, 1}, "clusters.newick": {Newick, 0}} {
		var out strings.Builder
		if n, err := WriteClustering(t.Context(), &out, e.index, c.format, "notes", c.k); n != 3 || err != nil {
			t.Errorf("%s: wrote %d terms, want 3: %v", file, n, err)
		}
		checkGolden(t, file, out.String())
	}
	for name, want := range map[string]string{"notes": "want table or newick", "other": `no clustering is named "other"`} {
		if _, err := WriteClustering(t.Context(), io.Discard, e.index, OBO, name, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheFormatComesFromItsNameOrTheOutput(t *testing.T) {
	for _, c := range []struct {
		name, path string
		want       Format
	}{
		{"SKOS", "x.csv", SKOS}, {"table", "", CSV}, {"table", "x.XLSX", XLSX}, {"table", "x.obo", CSV},
		{"", "x.ttl", SKOS}, {"", "x.sssom.tsv", SSSOM}, {"", "x.txt", ""}, {"owl", "x.ttl", ""},
	} {
		if got, err := ParseFormat(c.name, c.path); got != c.want || (err == nil) != (c.want != "") {
			t.Errorf("%q and %q gave %q, %v, want %q", c.name, c.path, got, err, c.want)
		}
	}
}

func ExampleExport_Write() {
	a := curated
	a.Name, a.Title = "v1", "Our terms"
	e, err := tryExport(sample(), a)
	if err == nil {
		_, err = e.Write(context.Background(), os.Stdout, Solr)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// # Our terms, version v1
	// # Made from curators (Curators' decisions)
	// # Made from hp 2024 (Phenotypes), licence: CC0
	// # Made from ours, licence: not stated
	// Xerostomia, cotton mouth
}

func TestSolrExpandsNoWordAndEquatesNoCancerWithATumor(t *testing.T) {
	exact := func(text string) graph.Synonym { return graph.Synonym{Text: text, Lang: graph.English} }
	records := &graph.Records{Sources: []*graph.Facts{{Source: graph.Source{Name: "t"}, Classes: []graph.Class{
		class("T:1", "Neoplasms", exact("Benign Neoplasm"), exact("Cancer"), exact("Tumor")),
		class("T:2", "Acute lymphoblastic leukemia", exact("ALL")),
		class("T:3", "Chronic allograft nephropathy", exact("CAN")),
		class("T:4", "Chronic kidney disease", exact("CKD")),
	}}}}
	_, got, _ := strings.Cut(written(t, newExport(t, records, asked{}), Solr), "not stated\n")
	if want := "Neoplasms, Tumor\nCKD => CKD, Chronic kidney disease\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
