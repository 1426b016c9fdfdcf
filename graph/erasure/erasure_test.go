package erasure_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/erasure"
	"healthlex/graph/index"
	"healthlex/graph/review"
)

const (
	theirs = "I'm Zedrick, and I don't like my IL-2 injections. My sore toes hurt."
	others = "A sore toe can be gout. Night sweats are new."
)

func forum(bodies ...string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: "forum"}}
	for i, body := range bodies {
		facts.Questions = append(facts.Questions, graph.Question{ID: fmt.Sprint(i), Body: body})
	}
	return facts
}

func erase(m graph.Mined, log []graph.Decision, before, after *graph.Facts) erasure.Result {
	e := erasure.New(m, log)
	e.Goes(before, after)
	e.Stays(after)
	return e.Apply()
}

func candidate(term string, evidence ...string) graph.Candidate {
	c := graph.Candidate{Method: "test", Term: term, PairedWith: "gout", Lang: graph.English, Kind: graph.KindSynonym}
	for _, text := range evidence {
		c.Evidence = append(c.Evidence, graph.Evidence{Text: text})
	}
	return c
}

func TestACandidateGoesOnlyIfNothingElseGaveIt(t *testing.T) {
	for name, c := range map[string]struct {
		mined graph.Candidate
		want  string
	}{
		"only they wrote it":              {candidate("Zedrick", "I'm Zedrick, and"), ""},
		"a tagger spaced the sentence":    {candidate("IL-2 injection", "I do n't like my IL - 2 injections ."), ""},
		"it has no evidence":              {candidate("zedrick"), ""},
		"another post has it too":         {candidate("sore toes", "My sore toes hurt."), "sore toes 0"},
		"a sentence from a file shows it": {candidate("injection", "my IL-2 injections", "An injection was given."), "injection 1"},
		"they did not write it":           {candidate("night sweat", "Night sweats are new."), "night sweat 1"},
		"it is only part of their word":   {candidate("zed"), "zed 0"},
	} {
		run, got := &graph.Run{Name: "run", Candidates: []graph.Candidate{c.mined}}, ""
		for _, left := range erase(graph.Mined{Runs: []*graph.Run{run}}, nil, forum(others, theirs), forum(others)).Mined.Runs[0].Candidates {
			got = fmt.Sprint(left.Term, " ", len(left.Evidence))
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// mined has the clusters (Zedrick, sore toe) and (gout, night sweat), and a candidate.
func mined() graph.Mined {
	term := func(text, sentence string, features ...uint32) graph.ClusterTerm {
		return graph.ClusterTerm{
			Text: text, Head: text, Frequency: 1, Sentences: []string{sentence}, Features: features, Counts: slices.Repeat([]uint32{1}, len(features)),
			Totals: make([]uint32, graph.Coefficients),
		}
	}
	return graph.Mined{
		Runs: []*graph.Run{{Name: "run", Candidates: []graph.Candidate{candidate("Zedrick", "I'm Zedrick")}}},
		Clusterings: []*graph.Clustering{{
			Name: "c", Lang: graph.English, Corpora: []string{"forum"}, Cut: 2,
			Terms: []graph.ClusterTerm{
				term("Zedrick", "I'm Zedrick"), term("sore toe", "My sore toes hurt.", 0, 1),
				term("gout", "A sore toe can be gout.", 0, 1), term("night sweat", "Night sweats are new."),
			},
			Features: []graph.Feature{{Coefficient: graph.LeftNoun, Text: "zedrick"}, {Coefficient: graph.LeftVerb, Text: "be"}},
			Merges:   []graph.ClusterMerge{{Left: 0, Right: 1, Height: .1}, {Left: 2, Right: 3, Height: .2}, {Left: 4, Right: 5, Height: .3}},
		}},
	}
}

func labels(ix *index.Index) (labels []string) {
	for _, cluster := range ix.Clusterings()[0].Clusters() {
		labels = append(labels, cluster.Label())
	}
	slices.Sort(labels)
	return labels
}

func TestATreeLosesTheirTermsAndKeepsItsClusters(t *testing.T) {
	before := mined()
	after := erase(before, nil, forum(others, theirs), forum(others)).Mined
	if got := labels(index.Build(&graph.Records{Mined: after})); !slices.Equal(got, []string{"gout, night sweat", "sore toe"}) {
		t.Errorf("the clusters are %q", got)
	}
	if c := after.Clusterings[0]; len(c.Features) != 1 || c.Features[c.Terms[1].Features[0]].Text != "be" {
		t.Errorf("the features are %v, and gout's %v", c.Features, c.Terms[1].Features)
	}
	if !reflect.DeepEqual(before, mined()) {
		t.Error("the results from before were changed")
	}
	if left := erase(before, nil, forum(others, theirs), forum()).Mined.Clusterings; len(left) > 0 {
		t.Errorf("a clustering outlived all its posts: %+v", left[0])
	}
	if same := erase(before, nil, forum(others, theirs, "Hello"), forum(others, theirs)).Mined; same.Clusterings[0] != before.Clusterings[0] {
		t.Error("a post that gave nothing had the clustering stored again")
	}
}

func TestDecisionsLoseTheTermAndHoldWhenItReturns(t *testing.T) {
	ix := index.Build(&graph.Records{Mined: mined()})
	term, _ := ix.Clusterings()[0].Term("Zedrick")
	id := slices.Collect(ix.Candidates())[0].ID
	for _, act := range []review.Act{review.Accept(id, review.Acceptance{}), review.Reject(id), review.RenameCluster(term.Cluster().ID(), "mine")} {
		var err error
		if ix, _, err = review.Apply(ix, "curator", time.Time{}, act); err != nil {
			t.Fatal(err)
		}
	}
	result := erase(mined(), ix.Log(), forum(others, theirs), forum(others))
	for _, d := range result.Log {
		if all := fmt.Sprintf("%+v %+v %+v", d, d.Review, d.ClusterEdit); strings.Contains(strings.ToLower(all), "zedrick") {
			t.Errorf("the log has %s", all)
		}
	}
	erased := index.Build(&graph.Records{Mined: result.Mined, Decisions: result.Log})
	if left := slices.Collect(erased.Candidates()); len(left) > 0 || !slices.Contains(labels(erased), "mine") {
		t.Errorf("got the candidates %v and the clusters %q", left, labels(erased))
	}
	again := index.Build(&graph.Records{Mined: mined(), Decisions: result.Log})
	if c, _ := again.Candidate(id); c.Status != graph.Rejected || !slices.Equal(labels(again), labels(ix)) {
		t.Errorf("mined again, the candidate is %s and the clusters are %q", c.Status, labels(again))
	}
	if adopted := erase(mined(), ix.Log()[:1], forum(others, theirs), forum(others)).Adopted; len(adopted) != 1 {
		t.Errorf("got %v, want the acceptance reported", adopted)
	}
}

// textFields lists the fields of a type, at any depth, that can hold text.
func textFields(t reflect.Type, fields map[string]bool) (holdsText bool) {
	switch t.Kind() {
	case reflect.String:
		return t.Name() == "string"
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return textFields(t.Elem(), fields)
	case reflect.Map:
		return true
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() && textFields(field.Type, fields) {
				fields[t.Name()+"."+field.Name] = true
			}
		}
	}
	return false
}

func TestEveryTextOfAResultOrDecisionIsAccountedFor(t *testing.T) {
	const (
		erased = `Candidate.Term Evidence.Text ClusterTerm.Text ClusterTerm.Forms ClusterTerm.Head ClusterTerm.Sentences Feature.Text
			Member.User Decision.Summary ClusterEdit.Term ClusterEdit.Members Synonym.Text Ref.Name Evidence.Document`
		notFromPosts = `Run.Name Candidate.Method Candidate.PairedWith Candidate.Lang Candidate.Code Candidate.TermCode Evidence.Revision Evidence.Pattern
			Clustering.Name Clustering.Lang Clustering.Corpora Clustering.Linkage Experts.Source Experts.Model Experts.TrainedOn
			Decision.Curator ClusterEdit.Clustering ClusterEdit.Label Synonym.Lang Ref.Codes Ref.Lang
			Meaning.Code Meaning.Source Meaning.Label Meaning.Names Meaning.Beside
			Decision.Key Decision.Request Decision.Promotes Decision.IDPrefix Ref.ID Definition.Text Definition.Lang Xref.Code`
	)
	fields := map[string]bool{}
	textFields(reflect.TypeFor[graph.Mined](), fields)
	textFields(reflect.TypeFor[graph.Decision](), fields)
	for field := range fields {
		if !slices.Contains(strings.Fields(erased+" "+notFromPosts), field) {
			t.Errorf("%s is new: erase it in this package, or list it here as holding no post's words", field)
		}
	}
}

func TestAnEditNeedsALoadOnlyIfMinedWordsMayGoWithIt(t *testing.T) {
	for _, c := range []struct {
		was, is, other string
		want           bool
	}{
		{"My sore toes hurt. Why?", "My sore toes hurt.", "", false},
		{"My sore toes hurt. Why?", "Why?", "My sore toes hurt.", true},
		{"It is gout.", "It is not.", "Gout again", false},
		{"It is gout.", "It is not.", "Hello", true},
	} {
		others := slices.Values([]*graph.Question{{Body: c.other}})
		if got := erasure.Rewords(mined(), nil, forum(c.was), forum(c.is), others); got != c.want {
			t.Errorf("from %q to %q, beside %q: got %v", c.was, c.is, c.other, got)
		}
	}
}
