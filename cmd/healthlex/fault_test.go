package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/internal/testing/generate"
	"healthlex/internal/testing/neo4jtest"
)

// largeData takes enough batches that a load can be stopped among them.
var largeData = generate.Data{Seed: 1, Concepts: 5000}

// largeFile has that data, and one concept that shares a term with the small data.
func (h *harness) largeFile() string {
	var table strings.Builder
	h.check(largeData.WriteVocabulary(&table))
	return h.file("large.tsv", table.String()+"L:1\tAptyalism\tdry mouth\t\t\t\n")
}

// loadSmall loads what must outlive every fault: a vocabulary, a question with its answer, and a decision.
func (h *harness) loadSmall() {
	h.run("load", h.file("small.tsv", "id\tterm\tlay\nS:1\tXerostomia\tdry mouth\n"),
		h.file("asked.tsv", "id\tsubject\tanswer\n1\tWhy the cotton mouth?\tSome pills do that.\n"))
	h.ask(`mutation { addSynonym(id: "S:1", text: "cotton mouth") { id } }`)
}

const (
	smallQuery  = `{ concept(id: "S:1") { questions { nodes { answers { body } } } } }`
	smallAnswer = `{"concept":{"questions":{"nodes":[{"answers":[{"body":"Some pills do that."}]}]}}}`
)

// stalledLoad starts to load the large file, and returns once a batch of it is written. However fast the machine, the
// load cannot end before resume is called, because a later batch needs the shared term, which is locked until then.
func (h *harness) stalledLoad() (load *process, resume func()) {
	ctx, driver := context.Background(), h.driver()
	session := driver.NewSession(ctx, neo4j.SessionConfig{})
	resume = sync.OnceFunc(func() { _ = session.Close(ctx) }) // Neo4j may have gone
	h.t.Cleanup(resume)
	tx, err := session.BeginTransaction(ctx)
	h.check(err)
	locked, err := tx.Run(ctx, `MATCH (t:Term {key: 'dry mouth'}) SET t.lock = true RETURN t`, nil)
	h.check(err)
	_, err = locked.Single(ctx)
	h.check(err)

	load = h.start("load", h.largeFile())
	awaitText(h.t, "true", func() string {
		return fmt.Sprint(neo4jtest.Query(h.t, driver, `MATCH (c:Concept) RETURN count(c) > 1`))
	})
	return load, resume
}

var undisturbed []string

// cleanProjection is what the small and the large data give when nothing goes wrong.
func cleanProjection(t *testing.T) []string {
	if undisturbed == nil {
		h := newHarness(t)
		h.loadSmall()
		h.run("load", h.largeFile())
		undisturbed = h.projection()
	}
	return undisturbed
}

func TestAKilledLoadLosesNothingAndFinishesWhenRunAgain(t *testing.T) {
	clean := cleanProjection(t)
	h := newHarness(t)
	h.loadSmall()
	load, resume := h.stalledLoad()
	h.check(load.Process.Kill())
	if load.Wait() == nil {
		t.Fatal("the load ended before it was killed")
	}
	resume()
	wantText(t, h.run("sources"), "incomplete")
	h.answers(smallQuery, smallAnswer)
	h.answers(`{ totals { concepts } }`, `{"totals":{"concepts":1}}`)

	h.run("load", h.largeFile())
	neo4jtest.SameProjection(t, h.projection(), clean)
}

func TestNeo4jCrashing(t *testing.T) {
	clean, database := cleanProjection(t), neo4jtest.Own(t)
	h := harnessOn(t, database.MustStart(t))
	h.loadSmall()
	token := strings.TrimSpace(h.run("token", "add", "editor", "--curator"))
	server := h.startServer("serve")
	server.token = token
	wantText(t, server.post(`{ viewer { name } }`), "editor")

	load, _ := h.stalledLoad()
	database.Kill(t)
	awaitText(t, "unavailable", func() string { return server.get("/readyz") })
	wantText(t, server.post(`{ translate(text: "cotton mouth") { concept { name } } }`), `{"data":{"translate":[{"concept":{"name":"Xerostomia"`)
	wantText(t, server.post(smallQuery), "UNAVAILABLE", `"body":null`)
	wantText(t, server.post(`mutation { addSynonym(id: "S:1", text: "lost") { id } }`), "UNAVAILABLE")

	database.MustStart(t)
	_ = load.Wait() // it has given up or carried on, by how long Neo4j was away
	awaitText(t, "ready", func() string { return server.get("/readyz") })
	awaitText(t, smallAnswer, func() string { return server.post(smallQuery) })
	h.run("load", h.largeFile())
	neo4jtest.SameProjection(t, h.projection(), clean)
}

func TestLoadsAndReviewsDuringHeavyQuerying(t *testing.T) {
	h := newHarness(t)
	h.loadSmall()
	editing, reading := h.startServer("serve"), h.startServer("serve")
	editing.token = strings.TrimSpace(h.run("token", "add", "editor", "--curator"))
	awaitText(t, "editor", func() string { return editing.post(`{ viewer { name } }`) })

	const counts = `{ totals { concepts } first: concept(id: "C0000001") { id } }`
	before, after := `{"data":{"totals":{"concepts":1},"first":null}}`,
		fmt.Sprintf(`{"data":{"totals":{"concepts":%d},"first":{"id":"C0000001"}}}`, 2+largeData.Concepts)
	ctx, stop := context.WithCancel(t.Context())
	var clients sync.WaitGroup
	defer clients.Wait()
	defer stop()
	for _, server := range []*serverProcess{editing, reading, reading} {
		clients.Go(func() {
			for ctx.Err() == nil {
				if got := server.post(counts); got != before && got != after {
					t.Errorf("a query during the load gave %s", got)
					return
				}
				if got := server.post(smallQuery); !strings.Contains(got, smallAnswer) {
					t.Errorf("a query during the load gave %s", got)
					return
				}
			}
		})
	}
	load, resume := h.stalledLoad()
	wantText(t, reading.post(counts), before)
	resume()
	for _, name := range []string{"parched", "sticky mouth", "no spit"} {
		want := fmt.Sprintf(`{"layName":%q}`, name)
		wantText(t, editing.post(fmt.Sprintf(`mutation { setLayName(id: "S:1", text: %q) { layName } }`, name)), want)
		awaitText(t, want, func() string { return reading.post(`{ concept(id: "S:1") { layName } }`) })
	}
	h.check(load.Wait())
	awaitText(t, after, func() string { return reading.post(counts) })

	stop()
	clients.Wait()
	h.run("token", "remove", "editor")
	awaitText(t, "UNAUTHENTICATED", func() string { return editing.post(counts) })
}

func TestSIGTERMDrainsRequestsAndTheLogHoldsNoText(t *testing.T) {
	h := newHarness(t)
	h.loadSmall()
	server := h.startServer("serve")
	server.token = "hlx_WRONG"
	wantText(t, server.post(`{ annotate(text: "private") { text } }`), "UNAUTHENTICATED")
	server.token = ""
	wantText(t, server.post(`{ annotate(text: "private") { nonsense } }`), "GRAPHQL_VALIDATION_FAILED")
	metrics := server.get("/metrics")
	wantText(t, metrics, `healthlex_requests_total{outcome="refused"} 2`)

	const body = `{"query":"{ annotate(text: \"private dry mouth\") { text } }"}`
	host := strings.TrimPrefix(server.address, "http://")
	connection, err := net.Dial("tcp", host)
	h.check(err)
	defer connection.Close()
	fmt.Fprintf(connection, "POST /graphql HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", host, len(body))
	responses := bufio.NewReader(connection)
	status := func() int {
		response, err := http.ReadResponse(responses, nil)
		h.check(err)
		defer response.Body.Close()
		return response.StatusCode
	}
	if got := status(); got != http.StatusContinue {
		t.Fatalf("got status %d before the body", got)
	}
	h.check(server.Process.Signal(syscall.SIGTERM))
	awaitText(t, "refused", func() string { return server.get("/healthz") })
	fmt.Fprint(connection, body)
	if got := status(); got != http.StatusOK {
		t.Errorf("the request under way got status %d", got)
	}
	h.check(server.Wait())
	if seen := server.log.String() + metrics; strings.Contains(seen, "private") || strings.Contains(seen, "hlx_") {
		t.Errorf("the log or the metrics hold what a client sent:\n%s", seen)
	}
}
