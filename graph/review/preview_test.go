package review_test

import (
	"fmt"
	"strings"
	"testing"

	"healthlex/graph/review"
)

// preview checks what an act would do, and returns its version.
func (d *desk) preview(act review.Act, want string) string {
	d.t.Helper()
	p, err := review.PreviewOf(d.ix, act)
	if err != nil {
		d.t.Fatal(err)
	}
	var lines []string
	for _, c := range p.Concepts {
		lines = append(lines, fmt.Sprint(c.Fate, " ", c.Name))
	}
	for _, e := range p.Edges {
		lines = append(lines, fmt.Sprint(e.Fate, " ", e.Child.Name, " < ", e.Parent.Name))
	}
	if got := strings.Join(lines, "; "); got != want {
		d.t.Errorf("the preview is\n%s, want\n%s", got, want)
	}
	return p.Version
}

func TestAPreviewIsSavedExactlyOrNotAtAll(t *testing.T) {
	d := newDesk(t)
	merge := review.Merge("A:3", "A:4")
	const merged = "changed Abnormal bleeding; gone Diabetes; gone Diabetes < Disease; new Type 2 diabetes < Abnormal bleeding; gone Type 2 diabetes < Diabetes"
	seen := d.preview(merge, merged)
	d.wantConflict(d.try("ann", review.Merge("A:4", "A:3"), seen), "")
	_ = d.try("bob", review.AddParent("A:2", "A:4"))
	d.wantConflict(d.try("ann", merge, seen), "bob")

	split := review.Split("A:1", []string{"B:1"}, true)
	seen = d.preview(split, "changed Stroke; new Stroke")
	if err := d.try("ann", split, seen); err != nil || d.concept("B:1").No == d.concept("A:1").No {
		t.Errorf("the split gave %v", err)
	}
}

func TestPromotingAgainUpdatesThePromotion(t *testing.T) {
	d := newDesk(t)
	id := d.ix.Clusterings()[0].Root().ID()
	first := review.Promotion{Cluster: id, Name: "Odd diabtes", Parent: "A:0", Terms: []string{"brittle diabetes", "NIDDM"}}
	plan, err := first.Plan(d.ix)
	if err != nil || len(plan.Terms[1].Concept.Codes) == 0 || plan.Terms[2].Included || plan.Terms[3].Obstacle != "it names the parent" {
		t.Fatalf("got %+v, %v", plan, err)
	}
	seen := d.preview(first.Act, "new Odd diabtes; new brittle diabetes; changed Type 2 diabetes; "+
		"new Odd diabtes < Disease; new brittle diabetes < Odd diabtes; new Type 2 diabetes < Odd diabtes")
	if err := d.try("ann", first.Act, seen); err != nil || d.do(first.Act, review.Promotion{Cluster: id}.Act) != 1 {
		t.Fatalf("got %v and the log %+v", err, d.ix.Log())
	}

	second := review.Promotion{Cluster: id, Name: "Odd diabetes", NoParent: true, Terms: []string{"brittle diabetes", "double diabetes"}}
	d.wantConflict(d.try("bob", second.Act), "ann")
	again := d.do(second.Act)
	d.want("HLX:0000001", "HLX:0000001 Odd diabetes/ [Odd diabetes]")
	d.want("HLX:0000002", "HLX:0000002 brittle diabetes/ [brittle diabetes] < Odd diabetes")
	d.want("HLX:0000003", "HLX:0000003 double diabetes/ [double diabetes] < Odd diabetes")
	d.want("A:5", "A:5 Type 2 diabetes/NIDDM [NIDDM*, Type 2 diabetes] < Diabetes")

	d.do(review.UndoAct(again, "ann"))
	d.want("HLX:0000001", "HLX:0000001 Odd diabtes/ [Odd diabtes] < Disease")
	d.want("HLX:0000003", "none")
	if err := d.try("ann", review.Promotion{Cluster: id, Terms: []string{"disease"}}.Act); !strings.Contains(fmt.Sprint(err), "cannot go under") {
		t.Errorf("a term that cannot be taken gave %v", err)
	}
}

func TestPromotingToANameInUse(t *testing.T) {
	d := newDesk(t)
	p := review.Promotion{Cluster: d.ix.Clusterings()[0].Root().ID(), Name: "Stroke", Terms: []string{"double diabetes"}}
	d.preview(p.Act, "new double diabetes; new double diabetes < Stroke")
	p.Distinct, p.NoParent = true, true
	d.preview(p.Act, "new Stroke; new double diabetes; new double diabetes < Stroke")
}
