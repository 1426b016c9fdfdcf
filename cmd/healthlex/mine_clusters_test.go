package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/grouping"
	"healthlex/internal/testing/termtest"
)

const (
	clusterNotes = "She was treated with insulin. A dose of insulin was given. She suffers from diabetes.\n" +
		"He was treated with morphine. A dose of morphine was given. He suffers from cancer.\n"
	clusterGroups = "term,group\ninsulin,drug\nmorphine,drug\ndiabetes,disease\ncancer,disease\n"
	clusterRows   = `MATCH (t:Term)-[:IN_CLUSTER]->(c:Cluster)-[:IN_CLUSTERING]->(:Clustering {name: '%s'})
		WITH c, t ORDER BY t.text WITH c, collect(t.text) AS terms
		RETURN reduce(all = head(terms), t IN tail(terms) | all + '+' + t) AS members ORDER BY members`
)

func TestMineAndScoreClusters(t *testing.T) {
	h := newHarness(t)
	notes, gold := h.file("notes.txt", clusterNotes), h.file("groups.csv", clusterGroups)
	h.run("load", h.file("terms.csv", "id,term,parent\nX:1,disease,\nX:2,diabetes,X:1\nX:3,cancer,X:1\n"),
		h.file("asked.csv", "id,subject,body\n1,Insulin for diabetes?,Is morphine for cancer?\n"))
	h.fail("found no clustering", "eval", "clusters", gold)

	if out := h.run("mine", "clusters", notes, "--clusters", "3", "--dry-run"); !strings.Contains(out, "(under disease)") || !strings.Contains(out, "disease, such as") {
		t.Errorf("no name and parent are suggested:\n%s", out)
	}
	h.expect("MATCH (c:Clustering) RETURN count(c)", "0")
	h.run("mine", "clusters", notes, "--clusters", "3")
	h.expect(fmt.Sprintf(clusterRows, "notes"), "cancer+diabetes", "dose", "insulin+morphine")

	var listed clusteringReport
	h.decode(&listed, "mine", "clusters", "--questions", "--term-list", h.file("list.txt", "insulin\ncancer\nlung cancer\n"), "--clusters", "2", "--json")
	if !slices.Equal(listed.Absent, []string{"lung cancer"}) {
		t.Errorf("got %+v, want lung cancer absent", listed)
	}
	h.expect(fmt.Sprintf(clusterRows, "questions"), "cancer+lung cancer", "insulin")
	h.fail("found no such questions", "mine", "clusters", "--source", "terms")

	h.fail("one of: notes, questions", "eval", "clusters", gold)
	var scores grouping.Report
	h.decode(&scores, "eval", "clusters", gold, "--name", "notes", "--json")
	if scores.Scored != 4 || scores.Cuts[0].F != 1 || math.Abs(scores.OneCluster.F-2.0/3) > 1e-9 || scores.Singletons.Recall != 0.5 {
		t.Errorf("got %+v", scores)
	}
	if out := h.run("eval", "terms", gold, "--name", "notes"); !strings.Contains(out, "0.800") {
		t.Errorf("want four of five terms listed:\n%s", out)
	}
}

func TestScoreTermsWithoutADatabase(t *testing.T) {
	h := &harness{t: t, dir: t.TempDir()}
	h.file("treebank/README.md", "A treebank of notes.")
	h.file("treebank/dev.conllu", termtest.CoNLLU("chest/NOUN pain/NOUN", "chest/NOUN pain/NOUN", "gout/NOUN", "day/NOUN"))
	var scores []grouping.RankedScore
	h.decode(&scores, "eval", "terms", h.file("gold.txt", "Chest pain\n"), h.dir+"/treebank", "--at", "1,100", "--min-alone", "1", "--json")
	if len(scores) != 4 || scores[0].Exact != 1 || scores[3].Of != "c-value" || scores[3].K != 3 {
		t.Errorf("got %+v", scores)
	}
}

func TestClusteringIsRefusedBeforeTheDatabaseIsOpened(t *testing.T) {
	h := &harness{t: t, dir: t.TempDir()}
	t.Setenv("HEALTHLEX_HOME", h.file("no-home", ""))
	notes := h.file("notes.txt", clusterNotes)
	for want, args := range map[string][]string{
		"give a corpus":               nil,
		"want 2 to 20000":             {notes, "--terms", "20001"},
		"must be above 0":             {notes, "--clusters", "0"},
		"none of the others can be":   {notes, "--terms", "5", "--term-list", notes},
		"only English is tagged":      {notes, "--lang", "pl"},
		"empty.txt: ":                 {h.file("empty.txt", "")},
		"cut.conllu:3: found 2 tab-s": {h.file("cut.conllu", termtest.CoNLLU("gout/NOUN")+"1\tacne")},
	} {
		h.fail(want, append([]string{"mine", "clusters"}, args...)...)
	}
}
