package vocabulary_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// source makes a source of classes, each written as "code label". Further parts follow a semicolon:
// a CUI, "=an exact synonym", "~a related one", "+a lay one", or "<a parent".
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
		{"not two tables' own numbers", []*graph.Facts{table("17 One"), source("zed", graph.FormatTable, "17 Two")}, "17=17 zed:17=17"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for range 2 {
				var got []string
				for concept := range vocabulary.Resolve(c.sources).Concepts() {
					var codes []string
					for _, code := range concept.Codes {
						codes = append(codes, code.ID)
					}
					got = append(got, concept.ID+"="+strings.Join(codes, "+"))
				}
				if strings.Join(got, " ") != c.want {
					t.Errorf("got %s, want %s", got, c.want)
				}
				slices.Reverse(c.sources)
			}
		})
	}
}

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
	if got := v.WithUsage(map[string]int{"reduced salivation": 3, "thirst": 9}).Concept(0).LayName; got != "Reduced salivation" {
		t.Errorf("got %q, want the exact synonym that people write most", got)
	}
	if got := v.Concept(1).LayName; got != "" {
		t.Errorf("got %q, want no lay name from a related synonym", got)
	}
}

func ExampleResolve() {
	v := vocabulary.Resolve([]*graph.Facts{obo("hp", "HP:0000217 Xerostomia; C0043352; +Dry mouth"), table("C0043352 Dry mouth")})
	no, _ := v.Find("HP:0000217")
	c := v.Concept(no)
	fmt.Println(c.ID, c.Name, c.LayName, len(c.Codes))
	// Output: C0043352 Xerostomia Dry mouth 2
}
