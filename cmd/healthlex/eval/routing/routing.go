// Package routing measures how well a forum's earlier activity foretells who
// will write the best answers to its later questions.
//
// The last questions, by date, are held out. Each whose best answer came from
// someone other than the asker, who had answered before the split, is a test.
// Every ranker sees only the history before that question and is scored by the
// reciprocal of the rank that it gives that author, ties broken at random.
package routing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
	"healthlex/graph/query/meaning"
)

const (
	// heldOut is the share of questions after the split.
	heldOut = 0.3
	// maxTests bounds the work on a large forum; they are evenly spread.
	maxTests = 1000
	// The rolling history is rebuilt for every test, unless that would read over
	// refreshBudget answers in all; it is rebuilt about minRefreshes times at least.
	refreshBudget = 500_000
	minRefreshes  = 20
)

// Ranks holds one forum's reciprocal ranks.
type Ranks struct {
	Forum string
	// frozen keeps the history as it was at the split; rolling moves it on.
	frozen, rolling []outcome
	tests           []test
}

// SameTests reports whether both come from one forum, under whatever names.
func (r Ranks) SameTests(other Ranks) bool {
	return slices.EqualFunc(r.tests, other.tests, func(a, b test) bool { return a.author == b.author && a.date.Equal(b.date) })
}

// test is a question with the author of its best answer.
type test struct {
	// question is a place in the forum's Questions.
	question int
	date     time.Time
	author   string
}

// Measure runs the tests of one forum. Vectors are those of its questions, by their
// numbers. Without them, and with the zero Tags, it routes by words alone.
func Measure(ctx context.Context, forum expertise.Forum, tags expertise.Tags, vectors *meaning.Table) (Ranks, error) {
	r := newRecord(forum, tags)
	split, tests := r.tests()
	if len(tests) == 0 {
		return Ranks{}, fmt.Errorf("found nothing to test in %s: routing needs dated posts, and a late question whose best answer is by an earlier answerer", forum.Source)
	}
	ranks := Ranks{Forum: forum.Source, tests: tests}
	var err error
	for _, t := range tests {
		if r.probes[t.question], err = vectors.Probe(ctx, meaning.QuestionText(&r.Questions[t.question])); err != nil {
			return Ranks{}, err
		}
	}
	if ranks.frozen, err = r.before(split).score(ctx, tests); err != nil {
		return Ranks{}, err
	}
	refreshes := max(minRefreshes, refreshBudget/len(r.answers))
	for batch := range slices.Chunk(tests, (len(tests)+refreshes-1)/refreshes) {
		outcomes, err := r.before(batch[0].date).score(ctx, batch)
		if err != nil {
			return Ranks{}, err
		}
		ranks.rolling = append(ranks.rolling, outcomes...)
	}
	return ranks, nil
}

// record is a forum's whole past. Its answers have a writer and a date, no
// body, and are best only if the question was someone else's.
type record struct {
	expertise.Forum
	tags    expertise.Tags
	answers []graph.Answer
	places  map[string]int
	// probes are those of the tests' questions, by place.
	probes map[int]*meaning.Probe
}

func newRecord(forum expertise.Forum, tags expertise.Tags) *record {
	r := &record{Forum: forum, tags: tags, places: make(map[string]int, len(forum.Questions)), probes: map[int]*meaning.Probe{}}
	for i, question := range forum.Questions {
		r.places[question.ID] = i
	}
	for answer := range forum.Answers {
		if answer.User == "" || answer.Date.IsZero() {
			continue
		}
		place, found := r.places[answer.Question]
		answer.Body, answer.Best = "", answer.Best && found && forum.Questions[place].User != answer.User
		r.answers = append(r.answers, answer)
	}
	return r
}

// tests returns the time of the split and the tests, oldest first.
func (r *record) tests() (time.Time, []test) {
	var dates []time.Time
	for _, question := range r.Questions {
		if !question.Date.IsZero() {
			dates = append(dates, question.Date)
		}
	}
	if len(dates) == 0 {
		return time.Time{}, nil
	}
	slices.SortFunc(dates, time.Time.Compare)
	split := dates[int((1-heldOut)*float64(len(dates)))]

	veterans := map[string]bool{}
	for _, answer := range r.answers {
		veterans[answer.User] = veterans[answer.User] || answer.Date.Before(split)
	}
	var tests []test
	for _, answer := range r.answers {
		if place := r.places[answer.Question]; answer.Best && veterans[answer.User] && !r.Questions[place].Date.Before(split) {
			tests = append(tests, test{place, r.Questions[place].Date, answer.User})
		}
	}
	slices.SortFunc(tests, func(a, b test) int {
		return cmp.Or(a.date.Compare(b.date), cmp.Compare(r.Questions[a.question].ID, r.Questions[b.question].ID), cmp.Compare(a.author, b.author))
	})
	kept := min(len(tests), maxTests)
	for i := range kept {
		tests[i] = tests[i*len(tests)/kept]
	}
	return split, tests[:kept]
}
