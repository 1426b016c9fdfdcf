package review_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
)

func lay(text string) review.Row { return review.Row{Text: text, Register: new(graph.Consumer)} }

func TestEditingTerms(t *testing.T) {
	type acts = []review.Act
	layName := func(text string) review.Act { return review.SetLayName("A:4", review.Naming{Text: text}) }
	add := review.AddSynonym("A:4", graph.Synonym{Text: "the sugars", Register: graph.Consumer})
	for _, test := range []struct {
		name, id string
		acts     acts
		want     string
	}{
		{"only the lay row goes", "A:1", acts{review.RemoveSynonym("A:1", lay("Stroke"))}, "A:1 Stroke/brain attack [Stroke, brain attack*] < Disease"},
		{"a row changes its register", "A:2", acts{review.EditSynonym("A:2", review.Row{Text: "FIT"}, review.Row{Register: new(graph.Professional)})}, "A:2 Ictus/ [Ictus, fit] < Disease"},
		{"a row changes its scope", "A:2", acts{review.EditSynonym("A:2", lay("fit"), review.Row{Scope: new(graph.Broad)})}, "A:2 Ictus/ [Ictus, fit*] < Disease"},
		{"a row changes its language", "A:2", acts{review.EditSynonym("A:2", lay("fit"), review.Row{Lang: "de"})}, "A:2 Ictus/ [Ictus, fit*] < Disease"},
		{"a lay name is added again", "A:4", acts{review.SetLayName("A:4", review.Naming{Text: "DM"}), layName("the sugars"), add}, "A:4 Diabetes/the sugars [DM*, Diabetes, the sugars*] < Disease"},
		{"a typo in a lay name goes", "A:4", acts{layName("the sugras"), layName("the sugars")}, "A:4 Diabetes/the sugars [Diabetes, the sugars*] < Disease"},
		{"a synonym is no typo", "A:4", acts{add, layName("the sugars"), layName("the sugar")}, "A:4 Diabetes/the sugar [Diabetes, the sugar*, the sugars*] < Disease"},
		{"a source's lay name is no typo", "A:2", acts{review.SetLayName("A:2", review.Naming{Text: "fits"})}, "A:2 Ictus/fits [Ictus, fit*, fits*] < Disease"},
		{"a new name", "A:4", acts{review.SetName("A:4", review.Naming{Text: "Diabetes, sweet"})}, "A:4 Diabetes, sweet/ [Diabetes, Diabetes, sweet] < Disease"},
		{"a merge keeps the names", "B:3", acts{review.Merge("B:3", "A:3")}, "B:3 Bleeding/Bleeding [Abnormal bleeding, Bleeding*, blood loss*] < Disease"},
		{"a merge keeps them against a curator's", "A:2", acts{layName("the sugars"), review.SetName("A:4", review.Naming{Text: "DM"}), review.Merge("A:2", "A:4")},
			"A:2 Ictus/fit [DM, Diabetes, Ictus, fit*, the sugars*] < Disease"},
	} {
		t.Run(test.name, func(t *testing.T) {
			d := newDesk(t)
			d.do(test.acts...)
			d.want(test.id, test.want)
		})
	}
}

func TestASplitGivesBackWhatWasMergedLessWhatWasRemoved(t *testing.T) {
	d := newDesk(t)
	count := d.ix.Vocabulary().Count()
	d.do(review.Merge("A:1", "A:2"), review.RemoveSynonym("A:1", review.Row{Text: "fit"}), review.Split("A:1", []string{"B:2"}, true))
	d.want("B:1", "A:1 Stroke/Stroke [Stroke, Stroke*, brain attack*] < Disease")
	d.want("B:2", "A:2 Ictus/ [Ictus] < Disease")
	d.do(review.Create(review.Draft{Name: "Palsy"}), review.Merge("A:1", "HLX:0000001"), review.Split("A:1", []string{"HLX:0000001"}, true))
	d.want("HLX:0000001", "HLX:0000001 Palsy/ [Palsy]")
	if got := d.ix.Vocabulary().Count(); got != count+1 {
		t.Errorf("got %d concepts, want %d", got, count+1)
	}
}

func TestANewConceptKeepsItsID(t *testing.T) {
	d := newDesk(t)
	created := d.do(review.Create(review.Draft{Name: "Prediabtes", LayName: "borderline sugar", Definition: "Not yet.", Parent: "A:0"}))
	d.do(review.SetName("HLX:0000001", review.Naming{Text: "Prediabetes"}))
	d.want("curators:prediabtes", "HLX:0000001 Prediabetes/borderline sugar [Prediabetes, borderline sugar*] < Disease")
	d.wantConflict(d.try("ann", review.UndoAct(created, "ann")), "ann")

	d.do(review.UndoAct(d.do(review.Create(review.Draft{Name: "Gout"})), "ann"), review.Create(review.Draft{Name: "Prediabtes"}))
	d.want("HLX:0000002", "none")
	d.want("HLX:0000003", "HLX:0000003 Prediabtes/ [Prediabtes]")

	d.do(review.SetIDPrefix("DIAB"), review.Create(review.Draft{Name: "Acne"}), review.Create(review.Draft{Name: "stroke", Distinct: true}), review.Create(review.Draft{Name: "Mumps"}))
	d.load("c", class("C:1", "Acne"), class("DIAB:0000003", "Rickets"), class("DIAB:0000004", "Scurvy"))
	d.do(review.Create(review.Draft{Name: "Polio"}))
	d.want("DIAB:0000001", "C:1 Acne/ [Acne]")
	d.want("DIAB:0000002", "DIAB:0000002 stroke/ [stroke]")
	d.want("DIAB:0000003", "DIAB:0000003 Rickets/ [Rickets]")
	d.want("curators:mumps", "curators:diab:0000003 Mumps/ [Mumps]")
	d.want("DIAB:0000005", "DIAB:0000005 Polio/ [Polio]")
	for _, prefix := range []string{"", "two words", "MeSH", "UMLS", "curators"} {
		if err := d.try("ann", review.SetIDPrefix(prefix)); !errors.Is(err, review.ErrInvalid) {
			t.Errorf("the prefix %q gave %v", prefix, err)
		}
	}
}

func TestAConceptOfTheFirstReleaseKeepsTheIDOfItsName(t *testing.T) {
	d := newDesk(t)
	d.ix, _ = d.ix.WithDecisions([]graph.Decision{{Seq: 1, Edits: []graph.Edit{
		{Op: graph.AddParent, Concept: graph.Ref{Name: "Gout", Lang: graph.English}, Other: graph.Ref{Codes: []string{"A:0"}}},
	}}})
	d.do(review.SetName("curators:gout", review.Naming{Text: "Podagra", KeepOld: new(false)}), review.Create(review.Draft{Name: "Gout"}))
	d.want("curators:gout", "curators:gout Podagra/ [Podagra] < Disease")
	d.want("HLX:0000001", "HLX:0000001 Gout/ [Gout]")
}

func TestNoDuplicateIsCoinedUnasked(t *testing.T) {
	d := newDesk(t)
	for _, act := range []review.Act{review.Create(review.Draft{Name: "niddm"}), d.accept("NIDDM", review.Acceptance{}), d.accept("NIDDM", review.Acceptance{Kind: graph.KindMissing})} {
		if duplicate, _ := errors.AsType[*review.Duplicate](d.try("ann", act)); duplicate == nil || !slices.Equal(duplicate.IDs, []string{"A:5"}) {
			t.Errorf("got %v, want a duplicate of A:5", duplicate)
		}
	}
	offered := d.do(d.accept("NIDDM", review.Acceptance{Concept: "A:5"}))
	d.want("A:5", "A:5 Type 2 diabetes/NIDDM [NIDDM*, Type 2 diabetes, adult-onset diabetes] < Diabetes")
	d.do(review.UndoAct(offered, "ann"))
	d.do(d.accept("NIDDM", review.Acceptance{Distinct: true}))
	d.want("HLX:0000001", "HLX:0000001 adult-onset diabetes/NIDDM [NIDDM*, adult-onset diabetes]")
	if near := d.ix.NearDuplicates("type II diabetes", 1); len(near) != 1 || near[0].Concept != d.concept("A:5").No || near[0].Score == 1 {
		t.Errorf("got the near duplicates %+v", near)
	}
}

func TestRetiring(t *testing.T) {
	d := newDesk(t)
	retired := d.do(review.Retire("A:4", ""))
	d.want("A:4", "none")
	d.want("A:5", "A:5 Type 2 diabetes/NIDDM [NIDDM*, Type 2 diabetes] < Disease")
	found := d.ix.Search("diabetes", index.MatchOptions{First: 9})
	if len(found) != 1 || slices.ContainsFunc(slices.Collect(d.ix.Candidates()), func(c index.Candidate) bool { return c.Term == "sugar" }) {
		t.Errorf("a search finds %+v, or its candidate is still there", found)
	}
	d.do(review.UndoAct(retired, "ann"), review.Retire("A:4", "A:3"))
	d.want("A:4", "A:3 Abnormal bleeding/blood loss [Abnormal bleeding, blood loss*] < Disease")
	d.want("A:5", "A:5 Type 2 diabetes/NIDDM [NIDDM*, Type 2 diabetes] < Abnormal bleeding")
	d.wantConflict(d.try("bob", review.Retire("A:4", "")), "ann")
	d.do(review.Retire("A:3", "A:5"), review.Create(review.Draft{Name: "Diabetes"}))
	d.want("A:4", "A:5 Type 2 diabetes/NIDDM [NIDDM*, Type 2 diabetes] < Disease")
	d.want("HLX:0000001", "HLX:0000001 Diabetes/ [Diabetes]")
	if aliases := d.concept("A:5").Codes[0].Aliases; !slices.Equal(aliases, []string{"A:4", "A:3"}) {
		t.Errorf("the replacement has the aliases %v", aliases)
	}
}

func TestRetiringGivesNoChildAnAncestorFromAnotherSource(t *testing.T) {
	d := newDesk(t)
	d.load("b", kind("B:0", "Finding", ""), kind("B:1", "Stroke", "B:0"), kind("B:5", "Lacunar stroke", "B:1"))
	d.do(review.Retire("A:1", ""))
	d.want("B:5", "B:5 Lacunar stroke/ [Lacunar stroke] < Finding")
}

func TestDefinitionsAndMappingsFollowTheirConcept(t *testing.T) {
	d := newDesk(t)
	define := func(text string, register graph.Register) review.Act {
		return review.SetDefinition("A:4", graph.Definition{Text: text, Register: register})
	}
	d.do(define("First.", graph.Professional), define("Second.", graph.Professional), define("Plain.", graph.Consumer),
		review.AddMapping("A:4", graph.Xref{Code: "icd10cm:e119", Relation: graph.ExactMatch}))
	sourced := kind("A:9", "Diabetes", "")
	sourced.Definition = "The source's."
	d.load("a", sourced)
	if c := d.concept("ICD10CM:E11.9"); fmt.Sprint(c.ID, c.Definition, c.LayDefinition) != "A:9Second.Plain." {
		t.Errorf("got %+v", c)
	}
	d.do(review.SetDefinition("A:9", graph.Definition{Register: graph.Professional}), review.RemoveMapping("A:9", "ICD10CM:E11.9"))
	if d.want("ICD10CM:E11.9", "none"); d.concept("A:9").Definition != "The source's." {
		t.Errorf("got %+v", d.concept("A:9"))
	}
	for _, code := range []string{"E11", "B:1", "A:9", "UMLS:12"} {
		if err := d.try("ann", review.AddMapping("A:9", graph.Xref{Code: code, Relation: graph.ExactMatch})); !errors.Is(err, review.ErrInvalid) {
			t.Errorf("%s gave %v", code, err)
		}
	}
}
