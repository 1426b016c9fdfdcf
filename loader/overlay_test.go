package loader_test

// An index that has taken small changes one by one, beside one that is built from all the records.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/feed"
	"healthlex/graph/index"
	"healthlex/graph/projection"
	"healthlex/graph/query/expertise"
	"healthlex/graph/review"
	"healthlex/internal/mapped"
	"healthlex/internal/testing/generate"
)

// posts returns a few for a source. Some take the place of earlier ones, and their dates move on.
func (w *world) posts(ix *index.Index, source string) *graph.Facts {
	w.day += w.IntN(12)
	date := time.Date(2020, 1, w.day, w.IntN(24), 0, 0, 0, time.UTC)
	user := func() string { return pick(w.Rand, []string{"", "a", "b", "c", "d", fmt.Sprint("u", w.IntN(50))}) }
	sent := &graph.Facts{Source: graph.Source{Name: source, Format: graph.FormatQuestions}}
	for _, q := range w.questions(source, 1+w.IntN(2)).Facts.Questions {
		q.ID, q.User, q.Date = fmt.Sprintf("%02d%s", w.IntN(4), q.ID[2:])+pick(w.Rand, []string{"", "x", "y", "z"}), user(), date
		sent.Questions = append(sent.Questions, q)
	}
	for _, id := range w.Perm(12)[:w.IntN(3)] {
		question := fmt.Sprintf("%03d", w.IntN(4))
		if _, loaded := ix.Question(graph.GlobalID(source, question)); !loaded || w.IntN(2) == 0 {
			question = sent.Questions[0].ID
		}
		sent.Answers = append(sent.Answers, graph.Answer{
			ID: fmt.Sprintf("a%03d", id), Question: question, Body: w.concept().Name, User: user(), Date: date, Best: w.IntN(2) == 0,
		})
	}
	if w.IntN(4) == 0 {
		sent.Users = []graph.User{{ID: pick(w.Rand, []string{"a", "e"}), Joined: date, Physician: w.IntN(2) == 0}}
	}
	facts, err := feed.Tidy(sent)
	if err != nil {
		panic(err)
	}
	return facts
}

// act keeps to the concepts that questions mention, so that it reaches some.
func (w *world) act(ix *index.Index) review.Act {
	q := ix.QuestionAt(index.QuestionNo(w.IntN(ix.QuestionTotal())))
	if tags := ix.Tags(q.No); len(tags) > 0 && w.IntN(3) == 0 {
		return review.AddSynonym(ix.Vocabulary().ID(tags[0].Concept), graph.Synonym{Text: pick(w.Rand, w.asked), Register: graph.Consumer})
	}
	if w.IntN(4) == 0 {
		id := pick(w.Rand, slices.Collect(ix.Candidates())).ID
		return pick(w.Rand, []review.Act{review.Accept(id, review.Acceptance{}), review.Reject(id), review.UndoAct(max(1, len(ix.Log())), "")})
	}
	return randomAct(w.Rand, ix)
}

// answersOf puts into words what an index says of its questions and users.
func answersOf(ix *index.Index) (lines []string) {
	say := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	say(ix.Sources(), ix.Totals())
	pages := func(s *index.Selection) (ids []string) {
		for page, more := s.Page(7, nil); len(page) > 0; page, more = s.Page(7, &index.Position{ID: page[6].ID, Score: page[6].Score}) {
			for _, q := range page {
				ids = append(ids, q.ID)
			}
			if !more {
				break
			}
		}
		return ids
	}
	all := pages(ix.Select(nil, false))
	say(all, pages(ix.Select(nil, false).Answered(true)))
	for _, id := range all {
		q, _ := ix.Question(id)
		say(id, q.Subject, ix.Tags(q.No), ix.Answers(q))
	}
	for no := range graph.ConceptNo(40) {
		s := ix.Select([]graph.ConceptNo{no}, true)
		say(no, pages(s), s.Facets(5, ""), ix.Expertise().ForConcepts([]graph.ConceptNo{no}, 3))
	}
	users := slices.SortedFunc(ix.Users(), func(a, b index.User) int { return strings.Compare(a.ID, b.ID) })
	for _, u := range users {
		page, _ := ix.AnswersBy(u, 100, nil)
		say(u.ID, *u.User, page, ix.Expertise().Topics(u.ID), ix.Expertise().Timeline(u.ID))
		for _, a := range page[:min(len(page), 1)] {
			q, _ := ix.Question(a.Question)
			for _, e := range ix.Expertise().ForText(expertise.Query{Text: q.Subject + q.Body}, 1) {
				say(a.Question, e.User, fmt.Sprintf("%.4f %.4f", e.Readiness, e.Score))
			}
		}
	}
	for c := range ix.Candidates() {
		learnt, _ := ix.Candidate(c.ID)
		say(c.ID, c.Status, learnt.Score)
	}
	return lines
}

func TestSmallChangesOneByOneGiveTheIndexOfAllAtOnce(t *testing.T) {
	nothing := projection.Graph{Index: index.Build(&graph.Records{})}
	forSeeds(t, 10, func(t *testing.T, r *rand.Rand) {
		w := &world{Rand: r, data: generate.Data{Seed: r.Uint64(), Concepts: 400}}
		records := &graph.Records{Sources: []*graph.Facts{
			w.questions("asked", 250).Facts, w.questions("forum", 4, graph.User{ID: "a"}, graph.User{ID: "b"}).Facts,
			w.ontology("x", "X:").Facts, w.ontology("y", "Y:").Facts,
		}}
		records.Mined.PutRun("run", w.run())
		ix := index.Build(records)
		if r.IntN(3) > 0 {
			ix.Warm() // so that each change moves its parts, and makes none anew
		}
		folder := mapped.In(t.TempDir(), "key")
		ix.Keep(folder)
		fingerprint := projection.Compare(nothing, projection.Graph{Index: ix}).After
		for step := range 30 {
			next, delta, what := w.step(t, ix, records)
			fingerprint, ix = projection.CompareWithin(projection.Graph{Index: ix}, projection.Graph{Index: next}, delta, fingerprint).After, next
			if step%3 < 2 {
				continue
			}
			fresh := index.Build(records)
			if d := projection.Compare(projection.Graph{Index: ix}, projection.Graph{Index: fresh}); d.Written() != (projection.Written{}) || d.After != fingerprint {
				t.Fatalf("by step %d, %.400s: a fresh index differs by %+v, or by what no change reached", step, what, d.Written())
			}
			opened, _ := index.Open(folder, &graph.Records{Mined: records.Mined, Decisions: records.Decisions, Appended: w.appended}, ix.Tables())
			want := answersOf(fresh)
			for how, got := range map[string][]string{"one by one": answersOf(ix), "from the last checkpoint": answersOf(opened)} {
				for i := range min(len(got), len(want)) {
					if got[i] != want[i] || len(got) != len(want) {
						t.Fatalf("%s, by step %d, %.400s: got\n%swant\n%s", how, step, what, got[i], want[i])
					}
				}
			}
		}
	})
}

// step makes one small change to an index, and the same to its records.
func (w *world) step(t *testing.T, ix *index.Index, records *graph.Records) (next *index.Index, delta index.Delta, what string) {
	switch w.IntN(5) {
	case 0, 1:
		posts := w.posts(ix, pick(w.Rand, []string{"asked", "forum", "forum", "new"}))
		name := posts.Source.Name
		posts.Answers = graph.WithoutBodies(posts.Answers)
		records.Put(name, cmp.Or(records.Source(name), &graph.Facts{Source: posts.Source}).With(posts))
		w.appended = append(w.appended, posts)
		next, reached := ix.WithPosts([]*graph.Facts{posts})
		return next, reached(), "posts for " + name
	case 2:
		table, tables := w.rows(pick(w.Rand, []string{"a", "b", "z"})).Facts, graph.Records{Sources: ix.Tables()}
		name := table.Source.Name
		if table.Mappings = nil; w.IntN(4) == 0 {
			table = nil
		}
		tables.Put(name, table)
		records.Put(name, table)
		next, reached, small := ix.WithTables(tables.Sources)
		if !small {
			t.Fatalf("the table %+v is not taken for small", table)
		}
		return next, reached(), fmt.Sprintf("the table %+v", table)
	}
	next, delta, err := review.Apply(ix, "curator", time.Time{}, w.act(ix))
	if isRefusal(err) {
		return ix, delta, "a refusal"
	}
	check(t, err)
	records.Decisions = next.Log()
	return next, delta, fmt.Sprintf("%+v", next.Log()[len(ix.Log()):])
}
