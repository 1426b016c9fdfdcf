//go:build linux

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"healthlex/graph/live"
	"healthlex/graph/store"
	"healthlex/internal/testing/generate"
)

func request(query, input string) []byte {
	body, _ := json.Marshal(map[string]any{"query": query, "variables": map[string]string{"x": input}})
	return body
}

// post returns a response that must have no errors.
func (l *lab) post(s *server, token string, body []byte) string {
	l.Helper()
	answer := l.exchange(s, token, body)
	if !strings.HasPrefix(answer, `{"data":`) {
		l.Fatalf("%s gave %s", body, answer)
	}
	return answer
}

func (l *lab) exchange(s *server, token string, body []byte) string {
	l.Helper()
	r, err := http.NewRequest(http.MethodPost, s.url, bytes.NewReader(body))
	l.check(err)
	if r.Header.Set("Content-Type", "application/json"); token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(r)
	l.check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	l.check(err)
	return string(answer)
}

// speed is the median latency on one connection, and the requests a second on 16 with the server's processor time for each.
type speed struct{ milliseconds, rate, microseconds float64 }

func (s speed) String() string {
	return fmt.Sprintf("%.2f ms, %.0f a second, %.0f µs of processor each", s.milliseconds, s.rate, s.microseconds)
}

// traffic is a query for a server, with the inputs that it is sent in turn.
type traffic struct {
	server *server
	query  string
	inputs []string
}

func (l *lab) hammer(s *server, query string, inputs []string) speed {
	return l.byTurns(traffic{s, query, inputs})[0]
}

// byTurns gives each load's medians over some short rounds, so that all meet the same machine.
func (l *lab) byTurns(loads ...traffic) []speed {
	wrk := func(i int, connections, duration string) string {
		return l.output(exec.Command("wrk", "-t1", "-c"+connections, "-d"+duration, "--timeout=10s", "-stestdata/bodies.lua",
			loads[i].server.url, "--", l.path(fmt.Sprint("bodies", i))))
	}
	for i, d := range loads {
		l.expect(l.post(d.server, "", request(d.query, d.inputs[0])), `"name":`)
		var bodies []byte
		for _, input := range d.inputs {
			bodies = append(append(bodies, request(d.query, input)...), '\n')
		}
		l.writeText(fmt.Sprint("bodies", i), string(bodies))
		wrk(i, "16", "8s") // warms a JIT compiler
	}
	rounds := make([]struct{ milliseconds, rate, microseconds []float64 }, len(loads))
	for range 5 {
		for i, d := range loads {
			r, before := &rounds[i], l.processorSeconds(d.server)
			report := wrk(i, "16", "2s")
			r.microseconds = append(r.microseconds, 1e6*(l.processorSeconds(d.server)-before)/l.number(`(\d+) requests in`, report))
			r.rate = append(r.rate, l.number(`Requests/sec:(.*)`, report))
			r.milliseconds = append(r.milliseconds, l.number(`median (\d+) us`, wrk(i, "1", "1s"))/1000)
		}
	}
	speeds := make([]speed, len(loads))
	for i, r := range rounds {
		speeds[i] = speed{median(r.milliseconds), median(r.rate), median(r.microseconds)}
	}
	return speeds
}

func (l *lab) processorSeconds(s *server) float64 {
	const ticksASecond = 100
	stat := l.content(fmt.Sprintf("/proc/%d/stat", s.Process.Pid))
	return (l.number(`\)(?: \S+){11} (\d+)`, stat) + l.number(`\)(?: \S+){12} (\d+)`, stat)) / ticksASecond
}

func (db *database) startPeer() *server {
	db.output(exec.Command("npm", "install", "--prefix", db.dir, "@neo4j/graphql@7", "graphql@16", "graphql-yoga@5", "neo4j-driver@5"))
	node := db.command("node", "testdata/peer.cjs")
	node.Env = append(node.Env, "NODE_PATH="+db.path("node_modules"), "NODE_ENV=production")
	return db.startServer(node)
}

func (db *database) measureServing(data generate.Data, withPeer bool) {
	r := rand.New(rand.NewPCG(1, 2))
	var ids, typed, asked []string
	for range 20_000 {
		c := data.Concept(r.IntN(data.Concepts))
		start := strings.TrimSpace(strings.ToLower(c.Name[:min(len(c.Name), 3+r.IntN(14))]))
		ids, typed = append(ids, c.ID), append(typed, start)
		asked = append(asked, data.Concept(data.Asked(r)).ID)
	}
	ours := db.serve()
	defer ours.stop()
	show("server ready", "%v", ours.ready)
	lookup := db.hammer(ours, `query($x: ID!) { concept(id: $x) { id name synonyms { text } parents { id name } } }`, ids)
	search := db.hammer(ours, typeAhead, typed)
	show("concept look-up", "%v", lookup)
	show("type-ahead", "%v", search)
	if !withPeer {
		return
	}
	db.measureFacets(ours, asked[:1000])
	peer := db.startPeer()
	defer peer.stop()
	compare := func(what string, our, their speed) {
		show(what+" by @neo4j/graphql", "%v: ours has %.1f times the rate, and 1/%.1f of the latency", their, our.rate/their.rate, their.milliseconds/our.milliseconds)
	}
	compare("concept look-up", lookup,
		db.hammer(peer, `query($x: ID!) { concepts(where: {id: {eq: $x}}) { id name synonyms { text } parents { id name } } }`, ids))
	compare("type-ahead", search, db.hammer(peer, peerTypeAhead, forLucene(typed)))
}

const questionsInCypher = `
	MATCH (:Concept {id: $id})<-[:IS_A*0..]-(c) WITH DISTINCT c
	MATCH (c)<-[a:ABOUT]-(q) WITH q, max(a.weight) AS weight ORDER BY weight DESC
	WITH collect(q) AS questions
	CALL {
		WITH questions UNWIND questions AS q MATCH (q)-[:ABOUT]->(tag)
		%s
		WITH f, n ORDER BY n DESC LIMIT 15 RETURN collect([f.id, f.name, n]) AS facets
	}
	RETURN size(questions), [q IN questions[..20] | [q.id, q.subject]], facets`

// facetCounts are two ways to count facets: as the API does, and the easier one that leaves out narrower concepts.
var facetCounts = [][2]string{
	{"the same in Cypher", `
		WITH tag, collect(q) AS tagged
		CALL { WITH tag MATCH (tag)-[:IS_A*0..]->(f) RETURN DISTINCT f }
		UNWIND tagged AS q WITH f, count(DISTINCT q) AS n, max(f = tag) AS isTag WHERE isTag`},
	{"Cypher that counts no narrower facets", `WITH tag AS f, count(*) AS n`},
}

// measureFacets warms the caches on the first half of the ids, and times the second.
func (db *database) measureFacets(s *server, ids []string) {
	const query = `query($x: ID!) { questions(concepts: [$x]) { totalCount nodes { id subject } facets { count concept { id name } } } }`
	milliseconds := func(ask func(id string)) (mean float64) {
		for half := range slices.Chunk(ids, len(ids)/2) {
			mean = 1000 / float64(len(half)) * timed(func() {
				for _, id := range half {
					ask(id)
				}
			})
		}
		return mean
	}
	answers := map[string]string{}
	ours := milliseconds(func(id string) { answers[id] = db.post(s, "", request(query, id)) })
	show("questions with total and facets", "%.2f ms", ours)
	for _, counting := range facetCounts {
		cypher := fmt.Sprintf(questionsInCypher, counting[1])
		theirs := milliseconds(func(id string) {
			if total := db.query(cypher, map[string]any{"id": id})[0].Values[0]; !strings.Contains(answers[id], fmt.Sprintf(`"totalCount":%d,`, total)) {
				db.Fatalf("Cypher counts %d questions for %s, and the API %.100s", total, id, answers[id])
			}
		})
		show(counting[0], "%.2f ms: ours is %.1f times as fast", theirs, theirs/ours)
	}
}

// measureMemory reports the live heap of an index, and the resident memory of a server.
func (db *database) measureMemory() {
	s, err := store.Open(db.Context(), db.connection)
	db.check(err)
	defer s.Close(db.Context())
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	g, err := live.Open(db.Context(), s)
	db.check(err)
	g.Index().Warm()
	held := heap() - before
	terms := float64(g.Index().Sources()[0].Terms)
	show("live heap of the index", "%.0f bytes for each of %.0f terms", held/terms, terms)
	server := db.serve()
	defer server.stop()
	show("server ready", "%v: %.0f bytes a term, program included", server.ready, server.ready.megabytes*(1<<20)/terms)
	show("of which not the program's file", "%.0f bytes a term", megabytes(server.Cmd, "RssAnon")*(1<<20)/terms)
}

// measureReviews times decisions, and how long a second server takes to show them.
func (db *database) measureReviews(s *server) {
	token, other := strings.TrimSpace(db.output(db.command(db.path("healthlex"), "token", "add", "bench", "--curator"))), db.serve()
	defer other.stop()
	var deciding, following []float64
	for _, name := range strings.Fields("parched thirsty sticky gummy chalky dusty furry pasty crusty sandy papery leathery cracked baked arid") {
		name += " mouth"
		deciding = append(deciding, timed(func() {
			db.post(s, token, request(`mutation($x: String!) { setLayName(id: "C0043352", text: $x) { id } }`, name))
		}))
		following = append(following, timed(func() {
			for seen := ""; !strings.Contains(seen, name); {
				seen = db.post(other, "", request(`query($x: ID!) { concept(id: $x) { layName } }`, "C0043352"))
			}
		}))
	}
	show("a decision", "median %.0f ms, at most %.0f", 1000*median(deciding), 1000*slices.Max(deciding))
	show("seen by another server after", "median %.0f ms, at most %.0f", 1000*median(following), 1000*slices.Max(following))
}
