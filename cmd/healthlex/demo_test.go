package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"healthlex/config"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/demo"
)

func TestDemo(t *testing.T) {
	h := newHarness(t)
	t.Setenv("HEALTHLEX_HOME", h.dir)
	demo := h.startServer("demo")

	t.Run("shows every feature", func(t *testing.T) {
		wantText(t, demo.post(`{
			translate(text: "heart attack", first: 1) { concept { id } }
			candidateMethods { name }
			clusterings { name }
			experts(text: "my asthma is worse at night", first: 3) { user { role } }
			viewer { curator }
		}`), `"C0027051"`, `"embeddings"`, `"gaps"`, `"wikipedia"`, `"sample"`, `"role":"PEER_EXPERT"`, `"curator":true`)
	})

	t.Run("answers the manual's queries", func(t *testing.T) {
		for _, cypher := range examples(t, "cypher") {
			if (&harness{t: t}).rows(cypher) == "" {
				t.Errorf("found no rows for\n%s", cypher)
			}
		}
		for _, query := range examples(t, "graphql") {
			if got := demo.post(query); !strings.HasPrefix(got, `{"data":`) || strings.Contains(got, `":[]}}`) {
				t.Errorf("%s\ngave %s", query, got)
			}
		}
	})

	h.check(demo.Process.Signal(os.Interrupt))
	h.check(demo.Wait())
	h.expect(`MATCH (t:HealthlexToken) RETURN count(t)`, "0")

	h.run("load", h.file("own.tsv", numberedTerms("OWN", 1)))
	_, log, _ := h.exec("sources")
	wantText(t, log, "invented sample is loaded beside your sources")
	h.run("query", "--curator", "editor", `mutation { addSynonym(id: "C0017160", text: "tried by hand") { id } }`)
	wantText(t, h.run("demo", "--remove"), "Kept ", `signed "demo"`, `signed "editor"`, "tried by hand")
	h.startServer("demo")
	h.expect(`MATCH (s:Source) WHERE s.name <> 'curators' RETURN s.name`, "own")
	wantText(t, h.run("mine", "list"), "Nothing is mined")
}

func TestRemovingTheSampleUndoesWhatWasTriedOnIt(t *testing.T) {
	connection := neo4jtest.Empty(t)
	h, a := harnessOn(t, connection), &app{config: config.Config{Neo4j: connection}, stderr: io.Discard}
	_, err := a.loadSample(t.Context(), h.dir)
	h.check(errors.Join(err, a.close(t.Context())))
	for curator, term := range map[string]string{demo.Curator: "tried", "editor": "meant"} {
		h.run("query", "--curator", curator, `mutation { addSynonym(id: "C0017160", text: "`+term+`") { id } }`)
	}
	wantText(t, h.run("demo", "--remove"), "Undid 1 decision", "Kept 1 decision", `signed "editor": `, "meant")
	h.run("load", h.file("own.csv", "id,term\nC0017160,Gastroenteritis\n"))
	h.expect(`MATCH (t:ConsumerTerm) RETURN t.text`, "meant")
}

// examples returns the code blocks of one language in the README and the manual.
func examples(t *testing.T, language string) []string {
	pages, err := filepath.Glob(filepath.Join(realdata.Repository(t), "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	var blocks []string
	for _, path := range append(pages, filepath.Join(realdata.Repository(t), "README.md")) {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(page, -1) {
			blocks = append(blocks, string(block[1]))
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("found no %s examples", language)
	}
	return blocks
}
