package release

import (
	"strings"
	"testing"

	"healthlex/graph"
)

func class(code, label string, parents ...string) graph.Class {
	name := graph.Synonym{Text: label, Lang: graph.English, Register: graph.Professional, Preferred: true}
	return graph.Class{Code: code, Label: label, Synonyms: []graph.Synonym{name}, Parents: parents}
}

func lay(text string) graph.Synonym {
	return graph.Synonym{Text: text, Lang: graph.English, Register: graph.Consumer}
}

func ref(code string) graph.Ref { return graph.Ref{Codes: []string{code}} }

// joints has A:1 to A:4, in that order.
func joints() *graph.Records {
	gout := class("A:3", "Gout", "A:2")
	gout.Synonyms = append(gout.Synonyms, graph.Synonym{Text: "Podagra", Lang: graph.English})
	classes := []graph.Class{class("A:1", "Disease"), class("A:2", "Arthritis", "A:1"), gout, class("A:4", "Fever", "A:1")}
	return &graph.Records{Sources: []*graph.Facts{{Source: graph.Source{Name: "a", Format: graph.FormatOBO}, Classes: classes}}}
}

func decide(r *graph.Records, edits ...graph.Edit) {
	r.Decisions = append(r.Decisions, graph.Decision{Seq: len(r.Decisions) + 1, Edits: edits})
}

func frozen(t *testing.T, records *graph.Records) *Vocabulary {
	t.Helper()
	draft, err := Choice{}.Of(records)
	if err != nil {
		t.Fatal(err)
	}
	return draft.Freeze(Info{})
}

func told(t *testing.T, before, after *graph.Records, scope Scope) string {
	t.Helper()
	d, err := Compare(frozen(t, before), frozen(t, after), scope)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, c := range d.Concepts {
		for _, change := range c.Changes {
			lines = append(lines, c.ID+" "+change.Summary())
		}
	}
	return strings.Join(lines, "; ")
}

func TestEachChangeIsToldOnce(t *testing.T) {
	for _, c := range []struct {
		name   string
		change func(r *graph.Records, classes []graph.Class)
		want   string
	}{
		{"nothing", func(*graph.Records, []graph.Class) {}, ""},
		{"a renamed parent is no change to its child", func(_ *graph.Records, c []graph.Class) { c[1] = class("A:2", "Joint disease", "A:1") },
			"A:2 name changed: Arthritis → Joint disease"},
		{"nor is one with another id", func(_ *graph.Records, c []graph.Class) { c[1].CUIs = []string{"C0003864"} },
			"C0003864 id changed: A:2 → C0003864"},
		{"a move", func(_ *graph.Records, c []graph.Class) { c[2].Parents = []string{"A:1"} },
			"A:3 parent added: Disease (A:1); A:3 parent removed: Arthritis (A:2)"},
		{"a synonym's scope", func(_ *graph.Records, c []graph.Class) { c[2].Synonyms[1].Scope = graph.Narrow },
			"A:3 synonym changed: Podagra → Podagra [narrow]"},
		{"a definition and a mapping", func(_ *graph.Records, c []graph.Class) {
			c[3].Definition, c[3].Xrefs = "Too\nhot.", []graph.Xref{{Code: "ICD10CM:R50", Relation: graph.BroadMatch}}
		}, "A:4 definition added: Too hot.; A:4 mapping added: ICD10CM:R50 [broad]"},
		{"a lay name", func(r *graph.Records, _ []graph.Class) {
			decide(r, graph.Edit{Op: graph.SetLayName, Concept: ref("A:4"), Synonym: lay("high temperature")})
		}, "A:4 lay name added: high temperature"},
		{"a lay name that is the name too", func(r *graph.Records, _ []graph.Class) {
			decide(r, graph.Edit{Op: graph.SetLayName, Concept: ref("A:4"), Synonym: lay("Fever")})
		}, "A:4 lay name added: Fever"},
		{"a merge", func(r *graph.Records, _ []graph.Class) {
			decide(r, graph.Edit{Op: graph.Merge, Concept: ref("A:4"), Other: ref("A:2")})
		}, "A:2 concept removed: replaced by Fever (A:4); A:4 synonym added: Arthritis [professional]; A:4 join added: A:2 from a"},
		{"a retirement", func(r *graph.Records, _ []graph.Class) {
			decide(r, graph.Edit{Op: graph.Retire, Concept: ref("A:2"), Other: ref("A:4")})
		}, "A:2 concept removed: replaced by Fever (A:4); A:3 parent added: Fever (A:4); A:3 parent removed: Arthritis (A:2)"},
		{"a retirement for a new concept", func(r *graph.Records, _ []graph.Class) {
			decide(r, graph.Edit{Op: graph.Retire, Concept: ref("A:4"), Other: graph.Ref{ID: "OUR:1", Name: "Pyrexia", Lang: graph.English}})
		}, "OUR:1 concept added; A:4 concept removed: replaced by Pyrexia (OUR:1)"},
		{"a new code that replaces an old", func(_ *graph.Records, c []graph.Class) { c[3].Code, c[3].Aliases = "A:5", []string{"A:4"} },
			"A:5 id changed: A:4 → A:5; A:5 join added: A:5 from a; A:5 join removed: A:4 from a"},
		{"one concept goes and another comes", func(_ *graph.Records, c []graph.Class) { c[3] = class("A:5", "Cough", "A:1") },
			"A:5 concept added; A:5 parent added: Disease (A:1); A:4 concept removed"},
		{"a restricted source", func(r *graph.Records, _ []graph.Class) {
			r.Put("umls", &graph.Facts{Source: graph.Source{Name: "umls", Restricted: true}, Classes: []graph.Class{class("C0000001", "Secret")}})
			decide(r, graph.Edit{Op: graph.AddSynonym, Concept: ref("A:4"), Synonym: lay("secret")})
		}, ""},
	} {
		after := joints()
		c.change(after, after.Sources[0].Classes)
		if got := told(t, joints(), after, Scope{}); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestASplitNamesWhatItCameFrom(t *testing.T) {
	merged := joints()
	decide(merged, graph.Edit{Op: graph.Merge, Concept: ref("A:3"), Other: ref("A:4")})
	if got := told(t, merged, joints(), Scope{}); !strings.HasPrefix(got, "A:4 concept added: split from Gout (A:3)") || !strings.Contains(got, "A:3 join removed: A:4 from a") {
		t.Errorf("got %s", got)
	}
}

func TestABranchHoldsWhatLeftIt(t *testing.T) {
	after := joints()
	after.Sources[0].Classes[2].Parents, after.Sources[0].Classes[3].Definition = nil, "Hot."
	for id, want := range map[string]string{"a:2": "A:3 parent removed: Arthritis (A:2)", "A:9": "no concept has the id \"A:9\": look it up with `search`"} {
		if got := told(t, joints(), after, Scope{Under: []string{id}}); got != want {
			t.Errorf("under %s: got %s, want %s", id, got, want)
		}
	}
}

func TestAReleaseFollowsTheLast(t *testing.T) {
	earlier := []Info{{Name: "b", Title: "T", Licence: "L", BaseIRI: "https://example.org/v/"}, {Name: "a", Title: "Old"}}
	if got, err := (Info{Name: "c", Licence: "M"}).Following(earlier); err != nil || got.Title+got.Licence+got.BaseIRI != "TMhttps://example.org/v/" {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []Info{{}, {Name: "a b"}, {Name: "../a"}, {Name: "a", BaseIRI: "example.org"}, {Name: "a", BaseIRI: "https://a.org/> x"}, {Name: "a", Title: strings.Repeat("x", 2001)}} {
		if _, err := bad.Following(nil); err == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
}
