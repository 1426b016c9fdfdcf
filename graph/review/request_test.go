package review_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
)

func TestAnotherCuratorsVerdictIsNeverErasedUnasked(t *testing.T) {
	d := newDesk(t)
	accept, reject, reopen := d.accept("sugar", review.Acceptance{}), d.reject("sugar"), review.Reopen(candidate(d.ix, "sugar").ID)
	accepted := d.do(accept)
	if err := d.try("bob", accept); err != nil || len(d.ix.Log()) != 1 {
		t.Errorf("the same verdict gave %v and %d decisions", err, len(d.ix.Log()))
	}
	for _, act := range []review.Act{reopen, reject, review.Undo(accepted), review.UndoAct(accepted, "bob")} {
		d.wantConflict(d.try("bob", act), "ann")
	}
	if err := d.send(review.Request{Curator: "bob", Acts: []review.Act{reject}, Overrule: true}); err != nil {
		t.Fatal(err)
	}
	for _, act := range []review.Act{reopen, accept, review.UndoAct(accepted, "ann")} {
		d.wantConflict(d.try("ann", act), "bob")
	}
	d.wantVerdict("sugar", "rejected bob")
	if err := d.try("bob", review.UndoAct(len(d.ix.Log()), "bob")); err != nil {
		t.Fatal(err)
	}
	d.wantVerdict("sugar", "accepted ann")
}

func TestUndoTakesBackExactlyOneAct(t *testing.T) {
	d := newDesk(t)
	first := d.do(d.accept("sugar", review.Acceptance{}))
	changed := d.do(d.reject("sugar"))
	d.wantConflict(d.try("ann", review.UndoAct(first, "ann")), "ann")
	undone := d.do(review.UndoAct(changed, "ann"))
	d.want("A:4", "A:4 Diabetes/sugar [Diabetes, sugar*] < Disease")
	if again := d.do(review.UndoAct(first, "ann"), review.UndoAct(first, "ann")); again != undone+1 {
		t.Errorf("two undos of one act made %d decisions", again-undone)
	}
	d.wantVerdict("sugar", "pending")
	d.do(review.UndoAct(len(d.ix.Log()), "ann"))
	d.wantVerdict("sugar", "accepted ann")
	d.do(review.UndoAct(undone, "ann"))
	d.wantVerdict("sugar", "rejected ann")

	reopened := d.do(review.Reopen(candidate(d.ix, "sugar").ID))
	_ = d.try("bob", d.accept("sugar", review.Acceptance{}))
	d.wantConflict(d.try("ann", review.UndoAct(reopened, "ann")), "bob")
}

func TestARequestIsRefusedIfWhatItsCuratorSawHasChanged(t *testing.T) {
	d := newDesk(t)
	version := func(id string) string { return review.ConceptVersion(d.ix, d.concept(id)) }
	rename := func(id string) review.Act { return review.SetName(id, review.Naming{Text: "Other"}) }
	stroke, diabetes, ictus := version("A:1"), version("A:4"), version("A:2")
	sugar, cluster := review.CandidateVersion(d.ix, candidate(d.ix, "sugar")), d.ix.Clusterings()[0].Root()
	seenCluster := review.ClusterVersion(d.ix, cluster)
	for _, act := range []review.Act{review.SetDefinition("A:1", graph.Definition{Text: "A clot.", Register: graph.Consumer}), d.reject("sugar"), review.RenameCluster(cluster.ID(), "sweet")} {
		if err := d.try("bob", act); err != nil {
			t.Fatal(err)
		}
	}
	d.wantConflict(d.try("ann", rename("A:1"), stroke), "bob")
	d.wantConflict(d.try("bob", d.accept("sugar", review.Acceptance{}), sugar), "bob")
	d.wantConflict(d.try("ann", review.RenameCluster(cluster.ID(), "sour"), seenCluster), "bob")
	if err := d.try("ann", rename("A:4"), diabetes); err != nil {
		t.Errorf("an untouched concept gave %v", err)
	}
	d.load("b", kind("B:2", "Ictus", "", "seizure"))
	d.wantConflict(d.try("ann", rename("A:2"), ictus), "")
	if err := d.try("ann", rename("A:2"), "yesterday"); !errors.Is(err, review.ErrInvalid) {
		t.Errorf("no version gave %v", err)
	}
}

func TestARetryIsAppliedOnce(t *testing.T) {
	d := newDesk(t)
	create := review.Request{Key: "k", Words: "create", Acts: []review.Act{review.Create(review.Draft{Name: "Stroke", Distinct: true})}}
	err := errors.Join(d.send(create), d.try("ann", review.UndoAct(1, "ann")))
	d.load("c")
	if err = errors.Join(err, d.send(create)); err != nil || len(d.ix.Log()) != 2 {
		t.Errorf("got %v and the log %+v", err, d.ix.Log())
	}
	if create.Words = "something else"; !errors.Is(d.send(create), review.ErrInvalid) {
		t.Error("another request was taken for a retry")
	}
	if create.Curator = "bob"; d.send(create) != nil || len(d.ix.Log()) != 3 {
		t.Error("one curator's key stopped another's request")
	}
}

func acceptingAll(ix *index.Index) *review.Bulk {
	pending := index.CandidateFilter{Status: graph.Pending}
	seen := review.SelectionVersion(ix, pending)
	return &review.Bulk{Status: graph.Accepted, Pick: func(ix *index.Index) ([]string, error) { return review.Selected(ix, pending, seen) }}
}

func TestABulkReviewIsOneActOnWhatWasSeen(t *testing.T) {
	d := newDesk(t)
	stale := acceptingAll(d.ix)
	_ = d.try("bob", d.reject("apoplexy"))
	d.wantConflict(d.try("ann", stale.Act), "bob")

	all := acceptingAll(d.ix)
	last := d.do(all.Act)
	summary := review.Summary(d.ix, d.ix.ActOf(d.ix.Decision(last)))
	if summary != "accepted 2 candidates" || !slices.Equal(all.Coins, []string{"monogenic diabetes"}) || len(all.Skipped) != 1 || all.Skipped[0].ID != candidate(d.ix, "NIDDM").ID {
		t.Errorf("got %q and %+v", summary, all)
	}
	_ = d.send(review.Request{Curator: "bob", Acts: []review.Act{d.reject("sugar")}, Overrule: true})
	d.do(review.UndoAct(last, "ann"))
	d.wantVerdict("MODY", "pending")
	d.wantVerdict("sugar", "rejected bob")
}

func TestABulkReviewSkipsWhatWouldCloseACycle(t *testing.T) {
	d := newDesk(t)
	isA := func(term, parent string) graph.Candidate {
		return graph.Candidate{Kind: graph.KindIsA, Term: term, PairedWith: parent, Lang: graph.English}
	}
	d.ix = d.ix.WithMined(graph.Mined{Runs: []*graph.Run{{Candidates: []graph.Candidate{
		isA("Diabetes", "Ictus"), isA("Ictus", "Type 2 diabetes"), isA("Bleeding", "Disease"),
	}}}})
	all := acceptingAll(d.ix)
	if made := d.do(all.Act); made != 1 || len(all.Skipped) != 2 {
		t.Errorf("made %d decisions, and skipped %v", made, all.Skipped)
	}
	d.wantVerdict("Bleeding", "accepted ann")
}

func TestCandidatesAreSelectedByScoreRegisterAndBranch(t *testing.T) {
	d := newDesk(t)
	d.do(d.accept("apoplexy", review.Acceptance{Register: new(graph.Professional)}))
	for want, filter := range map[string]index.CandidateFilter{
		"[apoplexy NIDDM]": {MinScore: 0.7, MaxScore: new(0.85)}, "[apoplexy]": {Register: new(graph.Professional)},
		"[sugar apoplexy]": {Under: &d.concept("A:0").No}, "[sugar]": {Under: &d.concept("A:4").No}, "[]": {Group: "CHEM"},
	} {
		var terms []string
		page, _ := d.ix.CandidatePage(filter, 10, nil)
		for _, c := range page {
			terms = append(terms, c.Term)
		}
		if fmt.Sprint(terms) != want {
			t.Errorf("got %v, want %s", terms, want)
		}
	}
}

// BenchmarkAThousandVerdicts accepts them in one act, half of which coin a concept, after logs of several lengths.
func BenchmarkAThousandVerdicts(b *testing.B) {
	for _, earlier := range []int{0, 10_000} {
		b.Run(fmt.Sprint("after ", earlier), func(b *testing.B) {
			facts, run := &graph.Facts{Source: graph.Source{Name: "a"}}, &graph.Run{}
			for i := range earlier + 1000 {
				code, label := fmt.Sprint("A:", i), fmt.Sprint("disorder ", i)
				facts.Classes = append(facts.Classes, class(code, label))
				if i%2 == 0 {
					code, label = "", fmt.Sprint("syndrome ", i)
				}
				run.Candidates = append(run.Candidates, graph.Candidate{Kind: graph.KindSynonym, Term: fmt.Sprint("ache ", i), PairedWith: label, Code: code, Lang: graph.English})
			}
			ix := index.Build(&graph.Records{Sources: []*graph.Facts{facts}, Mined: graph.Mined{Runs: []*graph.Run{run}}})
			first := &review.Bulk{Status: graph.Accepted, Pick: func(ix *index.Index) ([]string, error) {
				ids, err := acceptingAll(ix).Pick(ix)
				return ids[:earlier], err
			}}
			ix, _, err := review.Apply(ix, "ann", time.Time{}, first.Act)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				after, _, err := review.Apply(ix, "ann", time.Time{}, acceptingAll(ix).Act)
				if err != nil || after.CandidateCount(index.CandidateFilter{Status: graph.Pending}) != 0 {
					b.Fatal("some are left: ", err)
				}
			}
		})
	}
}
