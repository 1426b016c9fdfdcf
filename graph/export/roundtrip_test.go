package export

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/read"
)

func saved(t testing.TB, e exported, format Format) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "export")
	if err := os.WriteFile(path, []byte(written(t, e, format)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t testing.TB, path string) *graph.Facts {
	t.Helper()
	results, err := read.Path(t.Context(), path, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return results[0].Facts
}

func reloaded(t testing.TB, e exported, format Format) *graph.Facts {
	t.Helper()
	return load(t, saved(t, e, format))
}

// statements lists what a round trip must keep. It asks the vocabulary, not the export's view of it.
func statements(v *vocabulary.Vocabulary) map[string]bool {
	all, closest := map[string]bool{}, map[string]string{}
	for c := range v.Concepts() {
		slices.Sort(c.CUIs)
		slices.Sort(c.SemanticTypes)
		all[fmt.Sprintf("%s is %s, lay %s, %v %v: %s", c.ID, c.Name, c.LayName, c.CUIs, c.SemanticTypes, c.Definition)] = true
		all[c.ID+" is, for patients: "+c.LayDefinition] = true
		if len(c.SemanticTypes) == 0 && len(c.Groups) > 0 {
			all[c.ID+" is in "+c.Groups[0]] = true
		}
		for _, m := range v.OtherMappings(c) {
			if m.Relation != graph.ExactMatch { // a joined class comes back as one
				all[fmt.Sprint(c.ID, " cites ", m.Xref)] = true
			}
		}
		for _, s := range c.Synonyms {
			term := c.ID + " has " + s.Text + " @" + s.Lang + " " + s.Register.String()
			// Of the sources that give a term, the one that shows it in the closest scope holds.
			if rank, seen := closest[term]; !seen || rank > standing(s.Synonym) {
				closest[term] = standing(s.Synonym)
			}
			if s.Abbreviation {
				all[term+", an abbreviation"] = true
			}
		}
		for _, parent := range c.Parents {
			all[c.ID+" is-a "+v.ID(parent)] = true
		}
		for _, ancestor := range v.Ancestors(c.No) {
			all[c.ID+" is under "+v.ID(ancestor)] = true
		}
	}
	for term, rank := range closest {
		all[term+rank] = true
	}
	return all
}

// standing sorts a shown term before a hidden one, then by scope.
func standing(s graph.Synonym) string {
	return ", hidden " + strconv.FormatBool(s.Hidden) + ", scope " + strconv.Itoa(int(s.Scope))
}

func checkRoundTrips(t *testing.T, e exported, formats ...Format) {
	want := statements(e.index.Vocabulary())
	for _, format := range formats {
		got := statements(vocabulary.Resolve([]*graph.Facts{reloaded(t, e, format)}))
		if lost, gained := missing(want, got), missing(got, want); lost+gained != "" {
			t.Errorf("%s lost:\n%.2000s\nand gained:\n%.2000s", format, lost, gained)
		}
	}
}

func missing(these, from map[string]bool) string {
	var absent []string
	for s := range these {
		if !from[s] {
			absent = append(absent, s)
		}
	}
	slices.Sort(absent)
	return strings.Join(absent, "\n")
}

var awkwardTexts = []string{
	"NA", "null", "007", "1e5", `swimmer's ear, "wet"`, `"wet`, `"wet"`, "ache;burn", "a|b", `a\|b`, `back\`, `\n`, "=x", "'=x", "-ve", "@home", "#1",
	"ouch ! zap", `x {marks="hidden"}`, "[Term]", "a => b", "<b>&amp;", "_x0041_", "100%", "Ménière 😀", "2024-01-02", "healthlex:a", "http://a.org/b c",
}

// awkward has each awkward text as an id, a name, a parent, a definition and every kind of synonym.
func awkward() *graph.Records {
	records := sample()
	facts := &graph.Facts{Source: graph.Source{Name: `odd ! "one"`, Format: graph.FormatTable, Licence: `{a} \ "b" ! c`}}
	for i, text := range awkwardTexts {
		next := awkwardTexts[(i+1)%len(awkwardTexts)]
		c := class(text, text, lay(text), lay(next),
			graph.Synonym{Text: next, Lang: graph.English, Scope: graph.Scope(i % 4), Hidden: i%3 == 0, Abbreviation: i%5 == 0},
			graph.Synonym{Text: text + "痛", Lang: "zh", Register: graph.Register(i % 3), Hidden: i%2 == 0})
		c.Synonyms[0].Register = graph.Register(i % 2)
		c.Parents, c.Definition, c.SemanticTypes = []string{next}, text+"\n\n\t"+next, []string{"T047"}
		c.Definitions = []graph.Definition{{Text: next + "\n" + text, Lang: graph.English, Register: graph.Consumer}}
		c.Xrefs = []graph.Xref{{Code: "X:" + strings.ReplaceAll(text, " ", "_"), Relation: []graph.Relation{graph.Cited, graph.NarrowMatch}[i%2]}}
		if i == len(awkwardTexts)-1 {
			c.Parents = nil
		}
		facts.Classes = append(facts.Classes, c)
	}
	layOnly := graph.Class{Code: "zh:1", Label: "拉肚子", Synonyms: []graph.Synonym{{Text: "拉肚子", Lang: "zh", Register: graph.Consumer, Preferred: true}}}
	facts.Classes = append(facts.Classes, layOnly, class("MESH:D006073", "a"), class("http://example.org/v#b", "b"))
	records.Sources = append(records.Sources, facts)
	return records
}

func TestAwkwardTermsComeBack(t *testing.T) {
	checkRoundTrips(t, newExport(t, awkward(), asked{}), SKOS, OBO, FHIR, CSV, TSV, XLSX)
}

func TestTheReferenceVocabularyComesBack(t *testing.T) {
	var records graph.Records
	for _, file := range []string{"doid-2018.json.gz", "hp-2024.json.gz", "medquad-topics.tsv.gz"} {
		records.Sources = append(records.Sources, load(t, realdata.Path(t, "vocabulary/"+file)))
	}
	e := newExport(t, &records, asked{})
	checkRoundTrips(t, e, SKOS, OBO, FHIR, CSV)
	checkChains(t, e, OBO)
}

func TestAClassStillFindsItsConceptAfterARoundTrip(t *testing.T) {
	for _, format := range []Format{SKOS, OBO, FHIR, CSV} {
		v := vocabulary.Resolve([]*graph.Facts{reloaded(t, newExport(t, sample(), asked{}), format)})
		if no, found := v.Find("HP:1"); !found || v.ID(no) != "C0043352" {
			t.Errorf("%s: HP:1 does not find C0043352", format)
		}
	}
}

func TestSSSOMAndCHVExportsLoad(t *testing.T) {
	e := newExport(t, sample(), asked{})
	if got := fmt.Sprint(reloaded(t, e, SSSOM).Mappings); got != "[{C0043352 ICD10CM:R68.2 xref} {C0043352 MESH:D012466 broad} "+
		"{C0043352 SNOMEDCT:87715008 } {HP:1 C0043352 } {curators:sticky tongue HP:2 broad} {ours:17 HP:3 }]" {
		t.Errorf("SSSOM gave %s", got)
	}
	c := vocabulary.Resolve([]*graph.Facts{reloaded(t, e, CHV)}).Concept(0)
	if got := fmt.Sprint(c.ID, " ", c.Name, ", ", c.LayName, " ", len(c.Synonyms)); got != "C0043352 Xerostomia, Dry mouth 3" {
		t.Errorf("CHV gave %s", got)
	}
}
