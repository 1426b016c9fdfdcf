package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/store"
	"healthlex/internal/testing/forumtest"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader/mine/experts"
)

// generatedForum writes a forum large enough to train on, and returns its folder.
func (h *harness) generatedForum(name string, posts int) string {
	return h.writeForum(name, forumtest.Generated{UserCount: 100, PostCount: posts})
}

func (h *harness) writeForum(name string, g forumtest.Generated) string {
	folder := filepath.Dir(h.file(name+"/users.csv", "id,physician\nlurker,no\ndoc,yes\n"))
	file, err := os.Create(filepath.Join(folder, "posts.csv"))
	h.check(err)
	table := bufio.NewWriter(file)
	fmt.Fprintln(table, "id,parent,user,date,best,body")
	for q := range g.Questions() {
		fmt.Fprintf(table, "q%s,,%s,%s,,%s %s\n", q.ID, q.User, q.Date.Format(time.RFC3339), q.Subject, q.Body)
	}
	for a := range g.Answers() {
		fmt.Fprintf(table, "a%s,q%s,%s,%s,%t,%s\n", a.ID, a.Question, a.User, a.Date.Format(time.RFC3339), a.Best, a.Body)
	}
	h.check(errors.Join(table.Flush(), file.Close()))
	return folder
}

// tinyForum has too few best answers to train on.
func (h *harness) tinyForum() string {
	return filepath.Dir(h.file("tiny/posts.csv", `id,parent,user,date,best,body
1,,pat,2020-01-01,,My gout is back
2,1,ann,2020-01-02,yes,Rest the foot and drink water
3,1,pat,2020-01-02,,Thank you
`))
}

func (h *harness) goutVocabulary() string {
	return h.file("joints.csv", "id,term,parent\nJ:1,arthritis,\nJ:2,gout,J:1\n")
}

func TestMineExpertsStoresRolesAndScores(t *testing.T) {
	h := newHarness(t)
	h.fail("no forum is loaded", "mine", "experts")
	h.run("load", h.generatedForum("large", 300), h.goutVocabulary())
	h.fail(`"joints" is no forum`, "mine", "experts", "--source", "joints")
	h.fail(`no forum is named "lrage": choose one of large`, "mine", "experts", "--source", "lrage")

	var summary experts.Summary
	h.decode(&summary, "mine", "experts", "--json")
	h.expect(`MATCH (u:User) RETURN u.role AS role, count(u), count(u.score) ORDER BY role`,
		fmt.Sprintf("novice,%d,%[1]d", summary.Novices), fmt.Sprintf("peer expert,%d,%[1]d", summary.PeerExperts), "physician,1,0", "silent,1,0")
	h.expect(`MATCH (u:User)-[:WROTE]->(:Answer {best: true})-[:ANSWERS]->(q) WHERE NOT (u)-[:ASKED]->(q) RETURN DISTINCT u.role`, "peer expert")

	if out := h.run("mine", "experts", "--model", "Linear-SVM"); !strings.Contains(out, "Model: linear-svm") || !strings.Contains(out, "not a clinician") {
		t.Errorf("got\n%s", out)
	}
	h.run("mine", "drop", "large")
	h.expect(`MATCH (u:User) WHERE u.role IS NOT NULL OR u.score IS NOT NULL RETURN u.id`, "large:doc")
}

func TestMineExpertsScoresASmallForumOnlyWithASavedModel(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.generatedForum("large", 300), h.tinyForum(), h.goutVocabulary())
	h.fail("choose one of large, tiny with --source", "mine", "experts")
	h.fail("too few labels", "mine", "experts", "--source", "tiny")
	h.expect(`MATCH (u:User) RETURN count(u.score)`, "0")

	model, dictionary := filepath.Join(h.dir, "model.json"), h.file("words.dic", "\ufeff%\r\n1\tposemo\r\n%\r\ngood*\t1\r\n")
	h.fail("--save-model", "mine", "experts", "--source", "large", "--save-model", h.dir)
	h.run("mine", "experts", "--source", "large", "--dictionary", dictionary, "--save-model", model)
	h.fail("give the same --dictionary", "mine", "experts", "--source", "tiny", "--load-model", model)
	if out := h.run("mine", "experts", "--source", "tiny", "--load-model", model, "--dictionary", dictionary); !strings.Contains(out, "trained on large") {
		t.Errorf("got\n%s", out)
	}
	h.expect(`MATCH (u:User {source: "tiny"}) RETURN u.id, u.role, u.score > 0 ORDER BY u.id`, "tiny:ann,peer expert,true", "tiny:pat,novice,true")
	h.expect(`MATCH (u)-[e:EXPERT_IN]->(c) RETURN u.id, c.name, e.score ORDER BY e.score DESC`, "tiny:ann,gout,0.333", "tiny:ann,arthritis,0.2")
}

func TestAStoredForumIsReadInPartsUntilItIsReplaced(t *testing.T) {
	connection := neo4jtest.Empty(t)
	h := harnessOn(t, connection)
	h.run("load", h.generatedForum("large", 7800), h.tinyForum())
	s, err := store.Open(t.Context(), connection)
	h.check(err)
	defer s.Close(t.Context())
	var state store.State
	var want *graph.Facts
	h.check(s.WithSnapshot(t.Context(), func(stored *store.Snapshot) (err error) {
		state = stored.State
		want, err = stored.WithBodies(t.Context(), "large")
		return err
	}))

	var got graph.Facts
	parts := 0
	for part, err := range s.SourceParts(t.Context(), state, "large") {
		h.check(err)
		got.Questions, got.Answers = append(got.Questions, part.Questions...), append(got.Answers, part.Answers...)
		parts++
	}
	if !reflect.DeepEqual(got.Questions, want.Questions) || !reflect.DeepEqual(got.Answers, want.Answers) || parts != state.PartCount("large") {
		t.Errorf("the posts in %d of %d parts are not those of the whole source", parts, state.PartCount("large"))
	}

	h.run("unload", "tiny")
	for _, err = range s.SourceParts(t.Context(), state, "tiny") {
		break
	}
	if !errors.Is(err, store.ErrReplaced) {
		t.Errorf("got %v from a source that is gone", err)
	}
}

func TestMineExpertsChecksItsFlagsBeforeItOpensTheDatabase(t *testing.T) {
	h := &harness{t: t, dir: t.TempDir()}
	notes := h.file("notes.txt", "some notes\n")
	h.fail(`found model "forest"`, "mine", "experts", "--model", "forest")
	h.fail("notes.txt:1: found \"some\", want %", "mine", "experts", "--dictionary", notes)
	h.fail("notes.txt is not a whole model", "mine", "experts", "--load-model", notes)
	h.fail("[load-model model]", "mine", "experts", "--load-model", notes, "--model", "logistic")
}
