package experts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/forumtest"
)

var sample = forumtest.Generated{UserCount: 120, PostCount: 450}

func mine(tb testing.TB, facts *graph.Facts, options Options) *Result {
	tb.Helper()
	result, err := Mine(tb.Context(), FromFacts(facts), options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func TestEveryUserGetsARole(t *testing.T) {
	facts := sample.Facts("f")
	facts.Users = append(facts.Users, graph.User{ID: "lurker"}, graph.User{ID: "doc", Physician: true}, graph.User{ID: "quiet doc", Physician: true})
	facts.Questions = append(facts.Questions, graph.Question{ID: "q", User: "asker"})
	facts.Answers = append(facts.Answers,
		graph.Answer{ID: "a", Question: "q", User: "asker", Best: true},
		graph.Answer{ID: "b", Question: "0", User: "doc", Best: true},
		graph.Answer{ID: "c", Question: "1", User: "chosen", Best: true})
	for i := range 60 {
		facts.Answers = append(facts.Answers, graph.Answer{ID: fmt.Sprint("d", i), Question: fmt.Sprint(i), User: "unthanked", Body: facts.Answers[i].Body})
	}
	members := map[string]graph.Member{}
	for _, m := range mine(t, facts, Options{}).Experts.Users {
		members[m.User] = m
	}
	for _, want := range []graph.Member{
		{User: "lurker", Role: graph.Silent},
		{User: "doc", Role: graph.Physician},
		{User: "quiet doc", Role: graph.Physician},
		{User: "asker", Role: graph.Novice, Scored: true},
		{User: "chosen", Role: graph.PeerExpert, Scored: true},
		{User: "unthanked", Role: graph.PeerExpert, Scored: true},
	} {
		if got := members[want.User]; got.Role != want.Role || got.Scored != want.Scored {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestMiningDoesNotDependOnTheOrderOfTheFile(t *testing.T) {
	facts := sample.Facts("f")
	want := mine(t, facts, Options{}).Experts
	slices.Reverse(facts.Users)
	slices.Reverse(facts.Questions)
	slices.Reverse(facts.Answers)
	if got := mine(t, facts, Options{}).Experts; !reflect.DeepEqual(got, want) {
		t.Error("reversing the forum changed the result")
	}
}

func TestAForumInPartsIsMinedLikeAWholeOne(t *testing.T) {
	var done int
	got, err := Mine(t.Context(), Forum{Source: "f", Parts: sample.Parts, Progress: func(parts, _ int64) { done = int(parts) }}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got.Experts, mine(t, sample.Facts("f"), Options{}).Experts) {
		t.Error("cutting the forum into parts changed the result")
	}
	if want := sample.PostCount + 1; done != want {
		t.Errorf("progress ended at %d parts, want %d", done, want)
	}
}

func saved(tb testing.TB, kind Kind) string {
	tb.Helper()
	file, err := mine(tb, sample.Facts("large"), Options{Kind: kind}).Model.Encode()
	if err != nil {
		tb.Fatal(err)
	}
	return string(file)
}

func TestASavedModelScoresAForumWithTooFewLabels(t *testing.T) {
	_, err := Mine(t.Context(), FromFacts(smallForum()), Options{})
	if !errors.Is(err, ErrTooFewLabels) || !strings.Contains(err.Error(), "1 wrote a best answer") || !strings.Contains(err.Error(), "--load-model") {
		t.Errorf("got %v", err)
	}
	for _, kind := range kinds {
		model, err := ReadModel("m.json", strings.NewReader(saved(t, kind)))
		if err != nil {
			t.Fatal(err)
		}
		got := mine(t, smallForum(), Options{Model: model})
		if e := got.Experts; e.Model != string(kind) || e.TrainedOn != "large" || !e.Users[0].Scored || len(got.Summary.Checks) != 0 {
			t.Errorf("got %+v", got)
		}
		if ann, pat := got.Experts.Users[0], got.Experts.Users[2]; kind == Selective && ann.Score <= pat.Score {
			t.Errorf("ann, who answers, has %v; pat, who asks, %v", ann.Score, pat.Score)
		}
	}
}

func TestAModelNeverScoresTheUsersThatTrainedIt(t *testing.T) {
	first := mine(t, sample.Facts("f"), Options{Kind: Logistic})
	if again := mine(t, sample.Facts("f"), Options{Model: first.Model}); !reflect.DeepEqual(again.Experts, first.Experts) || len(again.Summary.Notes) != 1 {
		t.Error("want the out-of-fold scores again, with a note")
	}
}

func TestAModelNeedsItsOwnDictionary(t *testing.T) {
	dictionary, err := ReadDictionary("x.dic", strings.NewReader(liwcSample))
	if err != nil {
		t.Fatal(err)
	}
	result := mine(t, sample.Facts("f"), Options{Dictionary: dictionary})
	if notes := result.Summary.Notes; len(notes) != 1 || !strings.Contains(notes[0], "cogproc") {
		t.Errorf("got notes %q, want one on the class that the dictionary lacks", notes)
	}
	if _, err := Mine(t.Context(), FromFacts(smallForum()), Options{Model: result.Model}); err == nil || !strings.Contains(err.Error(), "--dictionary") {
		t.Errorf("got %v", err)
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	file := saved(t, Selective)
	for _, c := range []struct{ file, want string }{
		{file[:len(file)/2], "unexpected EOF"},
		{"{}", `found format ""`},
		{strings.Replace(file, `"selective"`, `"oracle"`, 1), `found model "oracle"`},
		{strings.Replace(file, `"column": `, `"column": 99`, 1), "outside the 47 columns"},
		{strings.Replace(file, `"weights": [`, `"weights": [1,`, 1), "weights, want"},
		{strings.Replace(file, `"keywords": [`, `"keywords": ["x",`, 1), "found 21 keywords"},
		{strings.Replace(file, `"large"`, `"\u001b[2J"`, 1), "no forum's name"},
	} {
		if _, err := ReadModel("m.json", strings.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzReadModel(f *testing.F) {
	f.Add(saved(f, Selective))
	f.Fuzz(func(t *testing.T, file string) {
		model, err := ReadModel("m.json", strings.NewReader(file))
		if err != nil {
			return
		}
		if result, err := Mine(t.Context(), FromFacts(smallForum()), Options{Model: model}); err == nil {
			if score := result.Experts.Users[0].Score; !(0 <= score && score <= 1) {
				t.Errorf("got score %v", score)
			}
		}
	})
}

func TestMineStopsOnAFailedReadOrACancel(t *testing.T) {
	forum := FromFacts(sample.Facts("f"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Mine(ctx, forum, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	forum.Parts = func(yield func(*graph.Facts, error) bool) { yield(nil, io.ErrUnexpectedEOF) }
	if _, err := Mine(t.Context(), forum, Options{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestExperiment(t *testing.T) {
	facts := sample.Facts("f")
	facts.Answers = facts.Answers[:220]
	report, err := Evaluate(t.Context(), FromFacts(facts), Design{Runs: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, trial := range report.Trials {
		majority := trial.Scores[0]
		if trial.Novices != trial.Ratio*trial.Experts || majority.Accuracy.Mean != float64(trial.Ratio)/float64(trial.Ratio+1) || majority.AUC.Mean != 0.5 {
			t.Errorf("got %+v", trial)
		}
		if len(trial.Comparisons) != 15 {
			t.Errorf("got %d t-tests, want one for each pair of six", len(trial.Comparisons))
		}
	}
	var text bytes.Buffer
	report.WriteText(&text)
	if _, err := json.Marshal(report); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"posters at 1:6", "answerers at 1:1", "too few novices among answerers", "weights of the logistic model"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("found no %q in\n%s", want, &text)
		}
	}
}

func TestDefaultModelBeatsTheAnswerCountOnRealForums(t *testing.T) {
	beer, cardano := forumtest.Real(t, "beer"), forumtest.Real(t, "cardano")
	onBeer, onCardano := mine(t, beer, Options{}), mine(t, cardano, Options{})
	for _, r := range []*Result{onBeer, onCardano, mine(t, beer, Options{Model: onCardano.Model}), mine(t, cardano, Options{Model: onBeer.Model})} {
		t.Logf("%s, trained on %s: %+v", r.Summary.Source, r.Summary.TrainedOn, r.Summary.Checks)
		if posters, answerers := r.Summary.Checks[0], r.Summary.Checks[1]; posters.AUC < posters.AnswerCountAUC || answerers.AUC < 0.85 {
			t.Error("want no less than the answer count among posters, and 0.85 among answerers")
		}
	}
}

// BenchmarkMine includes the time to make up the posts. Its memory is all that
// the process has ever taken from the system, so it is run smallest first.
func BenchmarkMine(b *testing.B) {
	for _, g := range []forumtest.Generated{{UserCount: 50_000, PostCount: 600_000}, {UserCount: 500_000, PostCount: 6_000_000}} {
		b.Run(fmt.Sprintf("%d_posts", g.PostCount), func(b *testing.B) {
			forum := Forum{Parts: g.Parts}
			for b.Loop() {
				if _, err := Mine(b.Context(), forum, Options{}); err != nil {
					b.Fatal(err)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

func ExampleMine() {
	_, err := Mine(context.Background(), FromFacts(&graph.Facts{Answers: []graph.Answer{{ID: "1", User: "ann"}}}), Options{})
	fmt.Println(errors.Is(err, ErrTooFewLabels))
	// Output: true
}

func BenchmarkEvaluate(b *testing.B) {
	forum := FromFacts(forumtest.Real(b, "beer"))
	for b.Loop() {
		if _, err := Evaluate(b.Context(), forum, Design{Runs: 2}); err != nil {
			b.Fatal(err)
		}
	}
}
