package main

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"healthlex/config"
	"healthlex/graph/query/meaning"
	"healthlex/internal/encoder"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/neo4jtest"
)

const sleepPosts = `id,parent,user,date,subject,body
1,,pat,2020-01-01,Insomnia,I lie awake for hours.
2,1,zed,2020-01-02,,Count sheep until you doze off.
3,,zed,2020-01-03,Sore feet,
4,3,ann,2020-01-04,,Buy wider shoes.
`

const asleep = `{ similarQuestions(text: "trouble falling asleep", first: 1) { question { id } } }`

// embedded is a harness with the encoder on.
type embedded struct {
	*harness
	connection config.Neo4j
	// stored returns the keys of all stored vectors, in hexadecimal.
	stored func() []string
}

func newEmbedded(t *testing.T) embedded {
	encodertest.Open(t)
	c := neo4jtest.Empty(t)
	h := harnessOn(t, c)
	t.Setenv("HEALTHLEX_ENCODER_MODEL", encoder.DefaultModel)
	driver := neo4jtest.Driver(t, c)
	return embedded{h, c, func() (keys []string) {
		for _, row := range neo4jtest.Query(t, driver, `MATCH (p:HealthlexPack) RETURN p.keys`) {
			for _, key := range (meaning.Pack{Keys: row[0].([]byte)}).All() {
				keys = append(keys, fmt.Sprintf("%x", key))
			}
		}
		return keys
	}}
}

func (h embedded) loadPosts(posts string) {
	h.file("club/posts.csv", posts)
	h.run("load", h.dir+"/club", "--replace")
}

// expectVectors checks that exactly these texts have one.
func (h embedded) expectVectors(texts ...string) {
	h.t.Helper()
	var want []string
	for _, text := range texts {
		want = append(want, fmt.Sprintf("%x", meaning.KeyOf(text)))
	}
	if got := h.stored(); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		h.t.Errorf("found the vectors %v, want %v of %q", got, want, texts)
	}
}

func (h embedded) expectEncoded(want int) {
	h.t.Helper()
	var report embedReport
	if h.decode(&report, "embed", "--json"); report.Encoded != want {
		h.t.Errorf("encoded %d texts, want %d", report.Encoded, want)
	}
}

func (h embedded) expectEmbedded(want bool) {
	h.t.Helper()
	var rows []sourceRow
	h.decode(&rows, "sources", "--json")
	if listed := h.run("sources"); rows[0].Embedded != want || strings.Contains(listed, "found by words") == want {
		h.t.Errorf("got %+v and %q, want embedded to be %v", rows, listed, want)
	}
}

func TestOnlyNewTextsAreEmbeddedAndThoseThatGoAreErased(t *testing.T) {
	h := newEmbedded(t)
	h.loadPosts(sleepPosts)
	h.expectVectors("Insomnia\nI lie awake for hours.", "Count sheep until you doze off.", "Sore feet", "Buy wider shoes.")
	h.expectEmbedded(true)
	h.expectEncoded(0)

	t.Setenv("HEALTHLEX_ENCODER_MODEL", "off")
	h.loadPosts(strings.Replace(sleepPosts, "wider", "softer", 1))
	h.expectVectors("Insomnia\nI lie awake for hours.", "Count sheep until you doze off.", "Sore feet")
	t.Setenv("HEALTHLEX_ENCODER_MODEL", encoder.DefaultModel)
	h.expectEmbedded(false)
	h.expectEncoded(1)

	server := h.startServer("serve")
	const sheep = `{ answers(text: "how can I doze off?") { passage } }`
	if got := server.post(asleep) + server.post(sheep); !strings.Contains(got, "club:1") || !strings.Contains(got, "Count sheep") {
		t.Errorf("a new server answered %s", got)
	}
	h.run("forget", "club:zed")
	h.expectVectors("Insomnia\nI lie awake for hours.", "Buy softer shoes.")
	h.expectEmbedded(true)
	if got := server.post(sheep); got != `{"data":{"answers":[]}}` && got != `{"data":{"answers":[]}}`+"\n" {
		t.Errorf("after the erasure the server answered %s", got)
	}

	h.run("load", h.file("terms.csv", "id,term\nT:1,Hair loss\n"), h.file("faq.csv", "id,subject\n9,Going bald\n"))
	awaitText(t, "faq:9", func() string {
		return server.post(`{ similarQuestions(text: "my scalp is thinning") { question { id } } }`)
	})
	for _, source := range []string{"club", "terms"} {
		h.run("unload", source)
	}
	h.expectVectors("Going bald")
}

func TestEmbeddingGoesOnAfterAKill(t *testing.T) {
	h := newEmbedded(t)
	const questions = 1500
	var posts strings.Builder
	posts.WriteString("id,parent,user,date,subject,body\n")
	for i := range questions {
		fmt.Fprintf(&posts, "q%d,,pat,2020-01-01,Sore feet,\na%[1]d,q%[1]d,ann,2020-01-02,,Walk %[1]d steps and then rest for as long as you need to.\n", i)
	}
	h.file("club/posts.csv", posts.String())
	load := h.start("load", "club")
	awaitText(t, "true", func() string { return fmt.Sprint(len(h.stored()) > 0) })
	h.check(load.Process.Kill())
	_ = load.Wait()
	kept := len(h.stored())
	h.expectEncoded(1 + questions - kept)
	h.expectEmbedded(true)
}

func TestALoadTakesEffectWhereTheModelCannotBeHad(t *testing.T) {
	h := newEmbedded(t)
	offline := httptest.NewServer(nil)
	offline.Close()
	t.Setenv("HEALTHLEX_ENCODER_HUB", offline.URL)
	t.Setenv("HEALTHLEX_ENCODER_CACHE", t.TempDir())
	_, log, status := h.exec("load", h.file("faq.csv", "id,subject\n9,Going bald\n"))
	if status != 0 || !strings.Contains(log, "has taken effect") || !strings.Contains(log, "HEALTHLEX_ENCODER_MODEL") {
		t.Errorf("the load ended with %d:\n%s", status, log)
	}
	if got := h.run("query", `{ similarQuestions(text: "bald") { question { id } } }`); !strings.Contains(got, "faq:9") {
		t.Errorf("by words: %s", got)
	}
	h.expectEmbedded(false)
	h.fail("cannot fetch the model", "embed")
}

func TestEvalCommandsUseTheEncoder(t *testing.T) {
	h := newEmbedded(t)
	h.loadPosts(sleepPosts)
	gold := h.file("gold.jsonl", `{"text": "Why am I going bald?", "same": "What is behind my hair loss?", "decoy": "Is a loss of smell serious?"}`)
	if got := h.run("eval", "reworded", gold, "--json"); !strings.Contains(got, `"at1": 1`) {
		t.Errorf("eval reworded gave %s", got)
	}
	want := "my feet hurt\n  1. [Sore feet] Buy wider shoes.\n\nthe capital of Peru\n\n"
	if got := h.run("eval", "answers", h.file("lines.txt", "my feet hurt\n\nthe capital of Peru\n")); got != want {
		t.Errorf("eval answers gave %q, want %q", got, want)
	}
}
