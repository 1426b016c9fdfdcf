package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"healthlex/internal/generate"
	"healthlex/internal/neo4jtest"
)

// largeData takes enough batches that a load can be stopped among them.
var largeData = generate.Data{Seed: 1, Concepts: 5000}

func (h *harness) largeFile() string {
	var table strings.Builder
	h.check(largeData.WriteVocabulary(&table))
	return h.file("large.tsv", table.String())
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

// loadUntil starts a load, and returns a random while after its batches have begun.
func (h *harness) loadUntil(r *rand.Rand, path string) *exec.Cmd {
	load := h.program("load", path)
	stderr, err := load.StderrPipe()
	h.check(err)
	h.check(load.Start())
	for lines := bufio.NewScanner(stderr); !strings.HasPrefix(lines.Text(), "writing"); {
		if !lines.Scan() {
			h.t.Fatalf("the load ended with %v before it wrote in batches", load.Wait())
		}
	}
	time.Sleep(time.Duration(r.IntN(150)) * time.Millisecond)
	return load
}

var undisturbed []string

// cleanPicture is what the small and the large data give when nothing goes wrong.
func cleanPicture(t *testing.T) []string {
	if undisturbed == nil {
		h := newHarness(t)
		h.loadSmall()
		h.run("load", h.largeFile())
		undisturbed = h.picture()
	}
	return undisturbed
}

func TestAKilledLoadLosesNothingAndFinishesWhenRunAgain(t *testing.T) {
	clean := cleanPicture(t)
	h := newHarness(t)
	h.loadSmall()
	load := h.loadUntil(rand.New(rand.NewPCG(1, 0)), h.largeFile())
	h.check(load.Process.Kill())
	if load.Wait() == nil {
		t.Fatal("the load ended before it was killed")
	}
	wantText(t, h.run("sources"), "incomplete")
	h.answers(smallQuery, smallAnswer)
	h.answers(`{ totals { concepts } }`, `{"totals":{"concepts":1}}`)

	h.run("load", h.largeFile())
	neo4jtest.SamePicture(t, h.picture(), clean)
}

func TestNeo4jCrashingAndBackups(t *testing.T) {
	clean, database := cleanPicture(t), neo4jtest.Own(t)
	h := harnessOn(t, database.MustStart(t))
	h.loadSmall()
	server := h.startServer("serve")
	server.token = strings.TrimSpace(h.run("token", "add", "editor", "--curator"))
	wantText(t, server.post(`{ viewer { name } }`), "editor")

	load := h.loadUntil(rand.New(rand.NewPCG(2, 0)), h.largeFile())
	database.Kill(t)
	awaitText(t, "unavailable", func() string { return server.get("/readyz") })
	wantText(t, server.post(`{ translate(text: "cotton mouth") { concept { name } } }`), `{"data":{"translate":[{"concept":{"name":"Xerostomia"`)
	wantText(t, server.post(smallQuery), "UNAVAILABLE", `"body":null`)
	wantText(t, server.post(`mutation { addSynonym(id: "S:1", text: "lost") { id } }`), "UNAVAILABLE")

	database.MustStart(t)
	_ = load.Wait() // it has given up or carried on, by how long Neo4j was away
	awaitText(t, "ready", func() string { return server.get("/readyz") })
	wantText(t, server.post(smallQuery), smallAnswer)
	h.run("load", h.largeFile())
	neo4jtest.SamePicture(t, h.picture(), clean)

	backup := filepath.Join(h.dir, "backup.dump")
	h.check(database.Backup(t.Context(), backup))
	h.ask(`mutation { undoDecision(id: 1) { id } }`)
	h.run("unload", "asked")
	h.check(database.Restore(t.Context(), backup))
	neo4jtest.SamePicture(t, h.picture(), clean)
	awaitText(t, smallAnswer, func() string { return server.post(smallQuery) })
	wantText(t, server.post(`{ viewer { name } decisions { nodes { curator undone } } }`), `"editor"`, `[{"curator":"tester","undone":false}]`)
}

func TestLoadsAndReviewsDuringHeavyQuerying(t *testing.T) {
	h := newHarness(t)
	h.loadSmall()
	editing, reading := h.startServer("serve"), h.startServer("serve")
	editing.token = strings.TrimSpace(h.run("token", "add", "editor", "--curator"))

	const counts = `{ totals { concepts } first: concept(id: "C0000001") { id } }`
	before, after := `{"data":{"totals":{"concepts":1},"first":null}}`,
		fmt.Sprintf(`{"data":{"totals":{"concepts":%d},"first":{"id":"C0000001"}}}`, 1+largeData.Concepts)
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
	load := h.loadUntil(rand.New(rand.NewPCG(3, 0)), h.largeFile())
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
