package routing

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
	"healthlex/internal/testing/forumtest"
)

// weekly is a forum with a question every ten days, each answered best by the next author.
func weekly(authors ...string) expertise.Forum {
	facts := &graph.Facts{Source: graph.Source{Name: "f"}}
	for i, author := range authors {
		id, date := strconv.Itoa(i), time.Date(2020, 1, 1+10*i, 0, 0, 0, 0, time.UTC)
		facts.Questions = append(facts.Questions, graph.Question{ID: id, Subject: "gout", User: "asker", Date: date})
		facts.Answers = append(facts.Answers, graph.Answer{ID: id, Question: id, User: author, Date: date.Add(time.Hour), Best: true})
	}
	return expertise.FromFacts(facts)
}

func TestRankersSeeOnlyThePast(t *testing.T) {
	ranks, err := Measure(t.Context(), weekly("ann", "ann", "ann", "ann", "bob", "bob", "bob", "bob", "newcomer", "bob"), expertise.Tags{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(ranks.frozen) != 2 {
		t.Fatalf("got %d tests, want 2: the newcomer's question is none", len(ranks.frozen))
	}
	for _, c := range []struct {
		name      string
		got, want outcome
	}{
		{"at the split bob trails ann, but ties in the last 60 days", ranks.frozen[1], outcome{0.5, 0.5, 0.75, 1}},
		{"rolling starts from the same history", ranks.rolling[0], outcome{0.5, 0.5, 0.75, 1}},
		{"by the last question bob has drawn level", ranks.rolling[1], outcome{0.75, 0.75, 1, 1}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestMeasureRefusesAForumWithNothingToTest(t *testing.T) {
	for _, forum := range []expertise.Forum{weekly(), weekly("ann", "bob", "cy")} {
		if _, err := Measure(t.Context(), forum, expertise.Tags{}, nil); err == nil || !strings.Contains(err.Error(), "nothing to test") {
			t.Errorf("got %v", err)
		}
	}
}

func TestMeasureStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Measure(ctx, weekly("ann", "ann", "ann"), expertise.Tags{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEstimateIsStudentsInterval(t *testing.T) {
	if got := estimate([]float64{0, 0.5, 1}); got.Mean != 0.5 || math.Abs(got.Margin-4.3027*0.5/math.Sqrt(3)) > 1e-4 {
		t.Errorf("got %+v", got)
	}
}

func TestRoutingBeatsRecentActivityOnRealForumsPooled(t *testing.T) {
	var forums []Ranks
	for _, name := range []string{"beer", "cardano", "health"} {
		ranks, err := Measure(t.Context(), expertise.FromFacts(forumtest.Real(t, name)), expertise.Tags{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		forums = append(forums, ranks)
	}
	report := Summarize(forums...)
	report.WriteText(t.Output())
	for _, table := range report.Tables[2*len(forums):] {
		if gain := table.Rows[product].Gain; gain.Mean <= 0 {
			t.Errorf("%s history: gained %+v", table.History, gain)
		}
	}
}
