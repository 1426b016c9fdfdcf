package loader_test

// Seeded properties of the whole write path, on small sources made to collide:
// they share labels, synonyms, CUIs and parents.

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/live"
	"healthlex/graph/projection"
	"healthlex/graph/review"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader/read"
)

var (
	organs = strings.Fields("knee liver kidney thyroid scalp ankle")
	faults = strings.Fields("pain swelling cyst ulcer rash bleeding")
)

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func phrase(r *rand.Rand) string { return pick(r, organs) + " " + pick(r, faults) }

func randomVocabulary(r *rand.Rand, name string) read.Result {
	facts := &graph.Facts{Source: graph.Source{Name: name, Format: pick(r, []graph.Format{graph.FormatOBO, graph.FormatTable})}}
	code := func(i int) string { return fmt.Sprintf("%s:%02d", name, i) }
	for i := range 12 {
		c := graph.Class{Code: code(i), Label: phrase(r), Parents: []string{code(r.IntN(i + 2))}}
		c.Synonyms = []graph.Synonym{
			{Text: c.Label, Lang: graph.English, Register: graph.Professional, Preferred: true},
			{Text: "bad " + phrase(r), Lang: graph.English, Register: graph.Register(r.IntN(3)), Scope: graph.Scope(r.IntN(2))},
		}
		if r.IntN(2) == 0 {
			c.CUIs = []string{fmt.Sprintf("C%07d", r.IntN(20))}
		}
		if i%2 == 0 { // of a class that may be loaded, and of one that is not
			c.Xrefs = []graph.Xref{{Code: fmt.Sprintf("%c:%02d", 'x'+i%3, i/2), Relation: graph.Cited}, {Code: fmt.Sprint("ICD10CM:R5", i%4), Relation: graph.BroadMatch}}
		} else if i%3 == 0 {
			c.Group = "DISO"
		}
		facts.Classes = append(facts.Classes, c)
	}
	return read.Result{Facts: facts}
}

// nextRelease changes one class, so that the rest of the graph is left out of the comparison.
func nextRelease(r *rand.Rand, release read.Result) read.Result {
	facts := *release.Facts
	facts.Classes = slices.Clone(facts.Classes)
	i := r.IntN(len(facts.Classes))
	facts.Classes[i] = randomVocabulary(r, facts.Source.Name).Facts.Classes[i]
	return read.Result{Facts: &facts}
}

func randomForum(r *rand.Rand) read.Result {
	facts := &graph.Facts{Source: graph.Source{Name: "forum", Format: graph.FormatForum}, Users: []graph.User{{ID: "a"}, {ID: "b"}, {ID: "c"}}}
	for i := range 30 {
		id := fmt.Sprintf("%02d", i)
		facts.Questions = append(facts.Questions, graph.Question{
			ID: id, User: pick(r, facts.Users).ID, Subject: "Is this " + phrase(r) + "?",
			Body: fmt.Sprintf("I have bad %s, and a sore %s. No %s.", phrase(r), pick(r, organs), phrase(r)),
		})
		facts.Answers = append(facts.Answers, graph.Answer{ID: "a" + id, Question: id, User: pick(r, facts.Users).ID, Body: phrase(r), Best: r.IntN(2) == 0})
	}
	return read.Result{Facts: facts}
}

func randomRun(r *rand.Rand) *graph.Run {
	run := &graph.Run{Name: "run"}
	for range 8 {
		run.Candidates = append(run.Candidates, graph.Candidate{
			Method: "test", Term: "sore " + pick(r, organs), PairedWith: phrase(r), Lang: graph.English, Register: graph.Consumer,
			Kind: pick(r, []graph.CandidateKind{graph.KindSynonym, graph.KindIsA}), Score: r.Float64(),
		})
	}
	return run
}

func randomAct(r *rand.Rand, ix *index.Index) review.Act {
	concepts := slices.Collect(ix.Vocabulary().Concepts())
	c, other, candidate := pick(r, concepts), pick(r, concepts), pick(r, append(slices.Collect(ix.Candidates()), index.Candidate{}))
	term := pick(r, append(c.Synonyms, graph.Assertion{}))
	row := review.Row{Text: term.Text, Register: &term.Register, Scope: &term.Scope}
	return pick(r, []review.Act{
		review.AddSynonym(c.ID, graph.Synonym{Text: "sore " + pick(r, organs), Register: graph.Consumer}),
		review.RemoveSynonym(c.ID, review.Row{Text: term.Text}),
		review.RemoveSynonym(c.ID, row),
		review.EditSynonym(c.ID, row, review.Row{Register: new(graph.Consumer), Scope: new(pick(r, []graph.Scope{graph.Exact, graph.Broad}))}),
		review.SetName(c.ID, review.Naming{Text: phrase(r)}),
		review.Create(review.Draft{Name: phrase(r), LayName: "bad " + pick(r, organs), Parent: other.ID, Distinct: r.IntN(2) == 0}),
		review.SetDefinition(c.ID, graph.Definition{Text: phrase(r), Register: pick(r, []graph.Register{graph.Professional, graph.Consumer})}),
		review.AddMapping(c.ID, graph.Xref{Code: pick(r, []string{"ICD10CM:E11", other.ID}), Relation: pick(r, []graph.Relation{graph.ExactMatch, graph.BroadMatch})}),
		review.RemoveMapping(c.ID, "ICD10CM:E11"),
		review.Retire(c.ID, pick(r, []string{"", other.ID})),
		review.UndoAct(1+r.IntN(1+len(ix.Log())), ""),
		review.SetLayName(c.ID, review.Naming{Text: phrase(r)}),
		review.AddParent(c.ID, other.ID),
		review.RemoveParent(c.ID, ix.Vocabulary().ID(pick(r, append(c.Parents, other.No)))),
		review.Merge(c.ID, other.ID),
		review.Split(c.ID, []string{pick(r, c.Codes).ID}, r.IntN(2) == 0),
		review.Accept(candidate.ID, review.Acceptance{}),
		review.Reject(candidate.ID),
		review.Undo(1 + r.IntN(1+len(ix.Log()))),
	})
}

func isRefusal(err error) bool {
	return errors.Is(err, review.ErrInvalid) || errors.Is(err, review.ErrNotFound) || errors.Is(err, review.ErrConflict)
}

func forSeeds(t *testing.T, n uint64, test func(*testing.T, *rand.Rand)) {
	for seed := range n {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(seed, 0))) })
	}
}

func TestTheOrderOfLoadsDoesNotMatter(t *testing.T) {
	forSeeds(t, 3, func(t *testing.T, r *rand.Rand) {
		sources := []read.Result{randomVocabulary(r, "x"), randomVocabulary(r, "y"), randomVocabulary(r, "z"), randomForum(r)}
		db := open(t)
		db.load(sources...)
		together := db.projection()

		db = open(t)
		db.load(randomVocabulary(r, "y"), nextRelease(r, sources[0]))
		for _, i := range r.Perm(len(sources)) {
			db.load(sources[i])
		}
		neo4jtest.SameProjection(t, db.projection(), together)
	})
}

func TestLoadThenUnloadChangesNothing(t *testing.T) {
	forSeeds(t, 3, func(t *testing.T, r *rand.Rand) {
		db := open(t)
		db.load(randomVocabulary(r, "x"), randomVocabulary(r, "z"))
		before := db.projection()
		db.load(randomVocabulary(r, "y"), randomForum(r))
		for _, name := range []string{"y", "forum"} {
			_, err := db.Unload(t.Context(), name, false)
			check(t, err)
		}
		neo4jtest.SameProjection(t, db.projection(), before)
	})
}

// A repair projects everything from the records and reads everything back, so it
// finds whatever a narrower comparison has missed.
func TestDecisionsAndSmallLoadsLeaveNothingToRepair(t *testing.T) {
	forSeeds(t, 4, func(t *testing.T, r *rand.Rand) {
		db, x := open(t), randomVocabulary(r, "x")
		db.load(x, randomVocabulary(r, "y"), randomVocabulary(r, "z"), randomForum(r))
		_, err := db.SaveRun(t.Context(), randomRun(r))
		check(t, err)
		g, err := live.Open(t.Context(), db.Store)
		check(t, err)
		for step := range 30 {
			if step%6 == 5 {
				x = nextRelease(r, x)
				db.load(x)
				check(t, g.Refresh(t.Context()))
			} else if _, _, err := g.Decide(t.Context(), "curator", randomAct(r, g.Index())); !isRefusal(err) {
				check(t, err)
			}
			if step%3 == 1 {
				db.wantNothingToRepair(g.Index())
			}
		}
	})
}

func (db *database) wantNothingToRepair(ix *index.Index) {
	db.t.Helper()
	before, was := db.state(), db.projection()
	outcome, err := db.Repair(db.t.Context())
	check(db.t, err)
	if outcome.Written != (projection.Written{}) {
		db.t.Errorf("after %+v", ix.Log()[max(0, len(ix.Log())-3):])
		neo4jtest.SameProjection(db.t, was, db.projection())
	}
	if after := db.state(); after.Fingerprint != before.Fingerprint {
		db.t.Fatalf("the fingerprint was %x, and a whole projection gives %x", before.Fingerprint, after.Fingerprint)
	}
}

// Cypher chains is-a edges freely, so this holds for one vocabulary.
func TestTheIndexAgreesWithCypherOnTotalsAndFacets(t *testing.T) {
	forSeeds(t, 3, func(t *testing.T, r *rand.Rand) {
		db := open(t)
		db.load(randomVocabulary(r, "x"), randomForum(r))
		g, err := live.Open(t.Context(), db.Store)
		check(t, err)
		ix, vocab := g.Index(), g.Index().Vocabulary()
		under := map[string][]any{}
		for _, row := range neo4jtest.Query(t, db.driver, `MATCH (q:Question)-[:ABOUT]->()-[:IS_A*0..]->(c) RETURN c.id, collect(DISTINCT q.id)`) {
			under[row[0].(string)] = row[1].([]any)
		}
		facets := 0
		for c := range vocab.Concepts() {
			selection := ix.Select([]graph.ConceptNo{c.No}, true)
			if selection.Total() != len(under[c.ID]) {
				t.Errorf("%s: the index has %d questions, Cypher %d", c.ID, selection.Total(), len(under[c.ID]))
			}
			for _, facet := range selection.Facets(100, "") {
				both := slices.DeleteFunc(slices.Clone(under[c.ID]), func(q any) bool { return !slices.Contains(under[vocab.ID(facet.Concept)], q) })
				if facets++; facet.Count != len(both) {
					t.Errorf("%s and %s: the index has %d questions, Cypher %d", c.ID, vocab.ID(facet.Concept), facet.Count, len(both))
				}
			}
		}
		if facets == 0 {
			t.Error("no selection had a facet")
		}
	})
}

func TestDecisionsOneByOneGiveTheIndexOfAllAtOnce(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, r *rand.Rand) {
		records := &graph.Records{
			Sources: []*graph.Facts{randomForum(r).Facts, randomVocabulary(r, "x").Facts, randomVocabulary(r, "y").Facts},
			Mined:   graph.Mined{Runs: []*graph.Run{randomRun(r)}},
		}
		ix := index.Build(records)
		ix.Warm() // so that each decision moves its lists, and makes none anew
		for range 50 {
			if next, _, err := review.Apply(ix, "curator", time.Time{}, randomAct(r, ix)); err == nil {
				ix, records.Decisions = next, next.Log()
			}
		}
		whole, ids := index.Build(records), map[string]bool{}
		for _, q := range ix.Questions() {
			if !slices.Equal(ix.Tags(q.No), whole.Tags(q.No)) {
				t.Errorf("%s: got %v, want %v", q.ID, ix.Tags(q.No), whole.Tags(q.No))
			}
		}
		for c := range whole.Vocabulary().Concepts() {
			if got, want := ix.QuestionCount(c.No, true), whole.QuestionCount(c.No, true); got != want {
				t.Errorf("%s: got %d questions, want %d", c.ID, got, want)
			}
			if no, _ := whole.Vocabulary().Find(c.ID); ids[c.ID] || no != c.No {
				t.Errorf("%s does not find its own concept", c.ID)
			}
			ids[c.ID] = true
		}
	})
}

func TestChangesByHandAreMended(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	db := open(t)
	db.load(randomVocabulary(r, "x"), randomForum(r))
	want := db.projection()
	neo4jtest.Query(t, db.driver, `MATCH (c:Concept) WITH c LIMIT 2 DETACH DELETE c`)
	neo4jtest.Query(t, db.driver, `MATCH (q:Question) SET q.subject = 'x' WITH q LIMIT 1 CREATE (:Question:Healthlex {id: q.id})`)
	_, err := db.Repair(t.Context())
	check(t, err)
	neo4jtest.SameProjection(t, db.projection(), want)

	neo4jtest.Query(t, db.driver, `MATCH (t:Term) DETACH DELETE t`)
	_, err = db.Unload(t.Context(), "x", false)
	check(t, err)
	if left := neo4jtest.Query(t, db.driver, `MATCH (n:Concept|Code) RETURN n`); len(left) > 0 {
		t.Errorf("an unload after a change by hand left %d nodes", len(left))
	}
}
