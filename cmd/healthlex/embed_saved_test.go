package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"healthlex/internal/testing/neo4jtest"
)

func TestVectorsAndPassagesAreSavedWithTheIndexAndErasedWithIt(t *testing.T) {
	h, home := newEmbedded(t), t.TempDir()
	t.Setenv("HEALTHLEX_HOME", home)
	isSaved := func(text string) (found bool) {
		paths, err := filepath.Glob(filepath.Join(home, "index", "*", "*", "*"))
		h.check(err)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			h.check(err)
			found = found || bytes.Contains(content, []byte(text))
		}
		return found
	}
	const both = `{
		answers(text: "how can I doze off?") { passage score }
		similarQuestions(text: "trouble falling asleep", first: 1) { score question { id } } }`

	h.loadPosts(sleepPosts)
	built := h.run("query", both)
	if !strings.Contains(built, "Count sheep") || !strings.Contains(built, "club:1") || !isSaved("Count sheep") {
		t.Fatalf("got %s, want the passage and the question, and the passage saved", built)
	}
	driver := neo4jtest.Driver(t, h.connection)
	neo4jtest.Query(t, driver, `MATCH (p:HealthlexPack) SET p.hidden = p.data REMOVE p.data`)
	if opened := h.run("query", both); opened != built {
		t.Errorf("from the saved vectors got %s, want %s", opened, built)
	}
	neo4jtest.Query(t, driver, `MATCH (p:HealthlexPack) SET p.data = p.hidden REMOVE p.hidden`)

	h.run("forget", "club:zed")
	if after := h.run("query", both); strings.Contains(after, "Count sheep") || isSaved("Count sheep") || !isSaved("Buy wider shoes") {
		t.Errorf("after the erasure got %s, want the forgotten answer neither shown nor saved, and the other saved", after)
	}
}
