package vocabulary_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// source makes a source of classes, each written as "code label". Further parts follow a semicolon:
// a CUI, "=an exact synonym", "~a related one", "?a narrow one",
// "+a lay one", "<a parent", ">an xref" or "#a group".
func source(name string, format graph.Format, classes ...string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: name, Format: format}}
	for _, written := range classes {
		parts := strings.Split(written, "; ")
		var c graph.Class
		c.Code, c.Label, _ = strings.Cut(parts[0], " ")
		c.Synonyms = []graph.Synonym{{Text: c.Label, Lang: graph.English, Register: graph.Professional, Preferred: true}}
		for _, part := range parts[1:] {
			s := graph.Synonym{Text: part[1:], Lang: graph.English}
			switch part[0] {
			case 'C':
				c.CUIs = append(c.CUIs, part)
				continue
			case '<':
				c.Parents = append(c.Parents, part[1:])
				continue
			case '>':
				code, relation, _ := strings.Cut(part[1:], " ")
				c.Xrefs = append(c.Xrefs, graph.Xref{Code: code, Relation: cmp.Or(graph.Relation(relation), graph.Cited)})
				continue
			case '#':
				c.Group = part[1:]
				continue
			case '?':
				s.Scope = graph.Narrow
			case '~':
				s.Scope, s.Register = graph.Related, graph.Consumer
			case '+':
				s.Register = graph.Consumer
			}
			c.Synonyms = append(c.Synonyms, s)
		}
		facts.Classes = append(facts.Classes, c)
	}
	return facts
}

func obo(name string, classes ...string) *graph.Facts {
	return source(name, graph.FormatOBO, classes...)
}

func mesh(classes ...string) *graph.Facts { return source("mesh", graph.FormatMeSH, classes...) }

func topics(classes ...string) *graph.Facts {
	facts := source("topics", graph.FormatMedlinePlus, classes...)
	for _, class := range facts.Classes {
		class.Synonyms[0].Register = graph.Consumer
	}
	return facts
}

func table(classes ...string) *graph.Facts { return source("table", graph.FormatTable, classes...) }

func mappings(pairs ...graph.Mapping) *graph.Facts {
	return &graph.Facts{Source: graph.Source{Name: "mappings", Format: graph.FormatSSSOM}, Mappings: pairs}
}

func TestWhichClassesJoin(t *testing.T) {
	for _, c := range []struct {
		name    string
		sources []*graph.Facts
		// want is each concept's id and codes.
		want string
	}{
		{"equal labels, but for case and possessives", []*graph.Facts{obo("a", "A:1 Crohn's disease"), obo("b", "B:1 crohn disease")}, "A:1=A:1+B:1"},
		{"not a label that one source uses twice", []*graph.Facts{obo("a", "A:1 Cold", "A:2 Cold"), obo("b", "B:1 Cold")}, "A:1=A:1 A:2=A:2 B:1=B:1"},
		{"not an acronym and a word", []*graph.Facts{obo("a", "A:1 All"), obo("b", "B:1 ALL")}, "A:1=A:1 B:1=B:1"},
		{"not two CUIs with one label", []*graph.Facts{source("umls", graph.FormatRRF, "C0000001 Cold"), table("C0000002 Cold")}, "C0000001=C0000001 C0000002=C0000002"},
		{"a shared CUI and each other's names", []*graph.Facts{obo("a", "A:1 Itch; C0000001; =Pruritus"), obo("b", "B:1 Pruritus; C0000001; =Itch")}, "C0000001=A:1+B:1"},
		{"not a shared CUI and a name one way", []*graph.Facts{obo("a", "A:1 Neoplasm; C0000001"), obo("b", "B:1 Cancer; C0000001; =Neoplasm")}, "A:1=A:1 B:1=B:1"},
		{"one way is enough with a CUI class", []*graph.Facts{obo("a", "A:1 Pruritus; C0000001; =Itch"), table("C0000001 Itch")}, "C0000001=A:1+C0000001"},
		{"but not by a related name", []*graph.Facts{obo("a", "A:1 Pruritus; C0000001; ~Itch"), table("C0000001 Itch")}, "A:1=A:1 C0000001=C0000001"},
		{"mappings, through a code that is not loaded", []*graph.Facts{
			obo("a", "A:1 One"), obo("b", "B:1 Two"), mappings(graph.Mapping{Subject: "A:1", Object: "X:1"}, graph.Mapping{Subject: "B:1", Object: "X:1"}),
		}, "A:1=A:1+B:1"},
		{"not two classes of one source, even by a mapping", []*graph.Facts{
			obo("a", "A:1 One", "A:2 Two"), mappings(graph.Mapping{Subject: "A:1", Object: "A:2"}),
		}, "A:1=A:1 A:2=A:2"},
		{"inverted and plural labels", []*graph.Facts{obo("a", "A:1 Portal hypertension", "A:2 Hiccup"), mesh("M:1 Hypertension, Portal", "M:2 Hiccups")}, "A:1=A:1+M:1 A:2=A:2+M:2"},
		{"not a verb and its noun", []*graph.Facts{obo("a", "A:1 Smoking"), mesh("M:1 Smoke")}, "A:1=A:1 M:1=M:1"},
		{"not two signs", []*graph.Facts{obo("a", "A:1 HER2+ tumor", "A:2 (+)-Catechin"), mesh("M:1 HER2- tumor", "M:2 (-)-Catechin")}, "A:1=A:1 A:2=A:2 M:1=M:1 M:2=M:2"},
		{"not numbers in another order", []*graph.Facts{obo("a", "A:1 2-amino-3-methyl pyridine"), mesh("M:1 3-amino-2-methyl pyridine")}, "A:1=A:1 M:1=M:1"},
		{"not Chinese characters in another order", []*graph.Facts{obo("a", "A:1 牙刷"), mesh("M:1 刷牙")}, "A:1=A:1 M:1=M:1"},
		{"a disease and a disorder of one thing", []*graph.Facts{obo("a", "A:1 pancreas disease"), mesh("M:1 Pancreatic Disorders")}, "A:1=A:1+M:1"},
		{"not a cancer and a neoplasm, whatever else agrees", []*graph.Facts{
			obo("a", "A:1 brain cancer; =Brain neoplasm; >M:1"), mesh("M:1 Brain Neoplasms; =Brain Cancer"),
		}, "A:1=A:1 M:1=M:1"},
		{"nor by way of a third class", []*graph.Facts{
			obo("a", "A:1 Skull cancer; =Bony growth"), mesh("M:1 Skull Neoplasms; =Bony growth"), table("T:1 Bony growth; =Skull cancer; =Skull neoplasm"),
		}, "A:1=A:1 M:1=M:1+T:1"},
		{"a strict source's synonym, and not a loose one's", []*graph.Facts{obo("a", "A:1 Hives", "A:2 Cellulitis; =Erysipelas"), mesh("M:1 Urticaria; =Hives", "M:2 Erysipelas")}, "A:1=A:1+M:1 A:2=A:2 M:2=M:2"},
		{"a sole citation, and not a shared one", []*graph.Facts{obo("a", "A:1 One; >M:1", "A:2 Three; >M:2", "A:3 Four; >M:2"), mesh("M:1 Alpha", "M:2 Beta")}, "A:1=A:1+M:1 A:2=A:2 A:3=A:3 M:2=M:2"},
		{"not a citation of a heading", []*graph.Facts{obo("a", "A:0 Top", "A:1 Bejel; <A:0; >M:1"), mesh("M:1 Treponematoses", "M:2 Yaws; <M:1", "M:3 Pinta; <M:1")}, "A:0=A:0 A:1=A:1 M:1=M:1 M:2=M:2 M:3=M:3"},
		{"not equal labels that a source calls broader", []*graph.Facts{obo("a", "A:1 Dementia; >M:1 broad"), mesh("M:1 Dementia")}, "A:1=A:1 M:1=M:1"},
		{"parents tell two equal labels apart", []*graph.Facts{obo("a", "A:1 Cold; <A:3", "A:2 Cold", "A:3 Infection"), obo("b", "B:1 Cold; <B:2", "B:2 Infections")}, "A:1=A:1+B:1 A:2=A:2 A:3=A:3+B:2"},
		{"a disorder, and not the animal with its label", []*graph.Facts{
			obo("a", "A:1 Nevus; +Mole; #DISO"), mesh("M:1 Moles; #LIVB"), topics("P:1 Moles; ?Nevus"),
		}, "A:1=A:1+P:1 M:1=M:1"},
		{"a topic and what its title is short for", []*graph.Facts{
			obo("a", "A:1 Diabetes mellitus", "A:2 Gastroesophageal reflux disease", "A:3 Sunburn"),
			topics("P:1 Diabetes; ?Diabetes mellitus", "P:2 GERD; ?Gastroesophageal reflux disease", "P:3 Sun Exposure; ?Sunburn"),
		}, "A:1=A:1+P:1 A:2=A:2+P:2 A:3=A:3 P:3=P:3"},
		{"a topic and the heading that its title is short for", []*graph.Facts{
			mesh("MESH:D1 Angina Pectoris", "MESH:D2 Chronic Obstructive Pulmonary Disease; =COPD"), topics("P:1 Angina; >MESH:D1", "P:2 COPD"),
		}, "MESH:D1=MESH:D1+P:1 MESH:D2=MESH:D2+P:2"},
		{"a topic and its heading, not the one with its title", []*graph.Facts{mesh("MESH:D1 Flatulence", "MESH:D2 Gases"), topics("P:1 Gas; >MESH:D1")},
			"MESH:D1=MESH:D1+P:1 MESH:D2=MESH:D2"},
		{"nor a thing, if it is also called a disorder", []*graph.Facts{mesh("M:1 Flatulence; #DISO", "M:2 Gases; #CHEM"), topics("P:1 Gas; ?Flatulence")}, "M:1=M:1 M:2=M:2 P:1=P:1"},
		{"a topic that an ontology knows by its title", []*graph.Facts{obo("a", "A:1 Pneumothorax; +Collapsed lung"), topics("P:1 Collapsed Lung")}, "A:1=A:1+P:1"},
		{"not a discipline and a plural", []*graph.Facts{mesh("M:1 Medicine; #OCCU"), topics("P:1 Medicines")}, "M:1=M:1 P:1=P:1"},
		{"not a disease of animals", []*graph.Facts{obo("a", "A:1 viral hepatitis; =Animal viral hepatitis; >M:1"), mesh("M:1 Animal Viral Hepatitis")}, "A:1=A:1 M:1=M:1"},
		{"not one tumour and all those of its site", []*graph.Facts{obo("a", "A:1 bladder leiomyoma; =Bladder neoplasm; >M:1"), mesh("M:1 Bladder Neoplasms")}, "A:1=A:1 M:1=M:1"},
		{"not a kind that the cited heading lists as related", []*graph.Facts{obo("a", "A:1 pathological gambling; >M:1"), mesh("M:1 Gambling; ~Pathological Gambling")}, "A:1=A:1 M:1=M:1"},
		{"a synonym that has an organ's adjective", []*graph.Facts{obo("a", "A:1 Renal sarcoma; =Kidney sarcoma"), obo("b", "B:1 kidney sarcoma")}, "A:1=A:1+B:1"},
		{"a drug's acid and anion, and its other name", []*graph.Facts{
			mesh("M:1 Alendronate; #CHEM"), table("T:1 Alendronic acid; =Alendronate", "T:2 Pramocaine; =Pramoxine; #CHEM"), source("zed", graph.FormatTable, "Z:1 Pramoxine"),
		}, "M:1=M:1+T:1 T:2=T:2+Z:1"},
		{"a drug and its only form", []*graph.Facts{mesh("M:1 Ertapenem; #CHEM", "M:2 Hair; #ANAT"), table("T:1 Ertapenem Injection", "T:2 Hair Spray")}, "M:1=M:1+T:1 M:2=M:2 T:2=T:2"},
		{"equal labels that mappings give two CUIs", []*graph.Facts{
			obo("a", "A:1 Gout"), obo("b", "B:1 Gout"), mappings(graph.Mapping{Subject: "A:1", Object: "C0000001"}, graph.Mapping{Subject: "B:1", Object: "C0000002"}),
		}, "C0000001=A:1+B:1"},
		{"not two tables' own numbers", []*graph.Facts{table("17 One"), source("zed", graph.FormatTable, "17 Two")}, "17=17 zed:17=17"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for range 2 {
				if got := joined(c.sources); got != c.want {
					t.Errorf("got %s, want %s", got, c.want)
				}
				if got := joined(append(c.sources, bulk)); !slices.Equal(sortedFields(got), sortedFields(c.want)) {
					t.Errorf("where its tables are small, got %s, want %s", got, c.want)
				}
				slices.Reverse(c.sources)
			}
		})
	}
}

// bulk has nothing in common with any other source, and beside it a table of two rows is small.
var bulk = func() *graph.Facts {
	classes := make([]string, 400)
	for i := range classes {
		classes[i] = fmt.Sprintf("BULK:%d Filler%[1]d", i)
	}
	return obo("bulk", classes...)
}()

// joined lists each concept's id and codes, but for those of bulk.
func joined(sources []*graph.Facts) string {
	var concepts []string
	for concept := range vocabulary.Resolve(sources).Concepts() {
		var codes []string
		for _, code := range concept.Codes {
			codes = append(codes, code.ID)
		}
		if !strings.HasPrefix(concept.ID, "BULK:") {
			concepts = append(concepts, concept.ID+"="+strings.Join(codes, "+"))
		}
	}
	return strings.Join(concepts, " ")
}

func sortedFields(s string) []string { return slices.Sorted(strings.FieldsSeq(s)) }

func TestAnIDIsFoundAsPeopleWriteIt(t *testing.T) {
	v := vocabulary.Resolve([]*graph.Facts{obo("a", "A:1 Lung cancer", "C0027051 Heart attack"), table("a_1 Spot on the lung")})
	for id, want := range map[string]string{
		"a:1": "A:1", "http://purl.obolibrary.org/obo/A_1": "A:1", "A_1": "a_1", "a:A:1": "A:1",
		"UMLS:C0027051": "C0027051", "UMLS_CUI:c0027051": "C0027051", "b:C0027051": "", "A_2": "",
	} {
		got := ""
		if no, found := v.Find(id); found {
			got = v.ID(no)
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", id, got, want)
		}
	}
}

func TestChainsStayInsideASource(t *testing.T) {
	v := vocabulary.Resolve([]*graph.Facts{
		obo("a", "A:1 Lung cancer; <A:2", "A:2 Lung neoplasm; <A:3", "A:3 Neoplasm"),
		obo("b", "B:1 Lung neoplasm; <B:2", "B:2 Benign neoplasm"),
		table("T:1 Spot on the lung; <A:2"),
	})
	for id, want := range map[string]string{"A:1": "[A:2 A:3]", "A:2": "[A:3 B:2]", "T:1": "[A:2 A:3 B:2]"} {
		no, _ := v.Find(id)
		var got []string
		for _, ancestor := range v.Ancestors(no) {
			if got = append(got, v.ID(ancestor)); !slices.Contains(v.Descendants(ancestor), no) {
				t.Errorf("%s is no descendant of its ancestor %s", id, v.ID(ancestor))
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s has the ancestors %v, want %s", id, got, want)
		}
	}
}

func TestLayName(t *testing.T) {
	v := vocabulary.Resolve([]*graph.Facts{obo("a", "A:1 Xerostomia; +Reduced salivation; +Dry mouth; ~Thirst", "A:2 Pyrexia; ~Hot")})
	if got := v.Concept(0).LayName; got != "Dry mouth" {
		t.Errorf("got %q, want the plainer words", got)
	}
	usage := func(_ graph.ConceptNo, term string) int {
		return map[string]int{"Reduced salivation": 3, "Thirst": 9}[term]
	}
	if got := v.WithUsage(usage).Concept(0).LayName; got != "Reduced salivation" {
		t.Errorf("got %q, want the exact synonym that people write most", got)
	}
	if got := v.Concept(1).LayName; got != "" {
		t.Errorf("got %q, want no lay name from a related synonym", got)
	}
}

func TestAHealthTopicGivesTheLayName(t *testing.T) {
	v := vocabulary.Resolve([]*graph.Facts{
		obo("a", "A:1 Hypertension; =High blood pressure; +Raised pressure", "A:2 Type II diabetes mellitus; +Type 2 diabetes"),
		topics("P:1 High Blood Pressure; ?Hypertension", "P:2 Diabetes Type 2; ?Type II diabetes mellitus"),
	})
	if got := v.Concept(0).LayName + ", " + v.Concept(1).LayName; got != "High Blood Pressure, Type 2 diabetes" {
		t.Errorf("got %q, want each title, as people say it", got)
	}
}

func ExampleResolve() {
	v := vocabulary.Resolve([]*graph.Facts{obo("hp", "HP:0000217 Xerostomia; C0043352; +Dry mouth"), table("C0043352 Dry mouth")})
	no, _ := v.Find("HP:0000217")
	c := v.Concept(no)
	fmt.Println(c.ID, c.Name, c.LayName, len(c.Codes))
	// Output: C0043352 Xerostomia Dry mouth 2
}
