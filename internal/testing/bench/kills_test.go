//go:build linux

package bench

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"healthlex/internal/testing/generate"
	"healthlex/internal/testing/neo4jtest"
)

var (
	killCount = flag.Int("kills", 200, "how many processes BenchmarkKills kills")
	killSeed  = flag.Uint64("seed", 1, "draws its victims, their work and the moments")
)

// killedData is just large enough to be written in batches.
var killedData = generate.Data{Seed: 1, Concepts: 2500, Questions: 200}

// BenchmarkKills kills loaders, servers and Neo4j at work. The graph must end as an undisturbed run makes it, with
// every decision that was acknowledged. A kill counts only if it found its victim alive.
func BenchmarkKills(b *testing.B) {
	l := newLab(b)
	for b.Loop() {
		t := l.newTrial()
		kills := map[string]int{}
		for done := 0; done < *killCount; {
			victim, kill := "loader", t.killLoader
			switch draw := t.random.IntN(100); {
			case draw < 20:
				victim, kill = "Neo4j", t.killNeo4j
			case draw < 55:
				victim, kill = "server", t.killServer
			}
			for hit := false; !hit; {
				hit = kill()
			}
			kills[victim]++
			if done++; done%20 == 0 {
				show(fmt.Sprint(done, " kills"), "%v", kills)
			}
		}
		show("kills", "%v, of which %d left a load half written", kills, t.halfWritten)
		t.verify()
		t.server.stop()
	}
}

// trial is a managed database, which the commands themselves restart, with a server and a curator.
type trial struct {
	*database
	random *rand.Rand
	server *server
	curator
	// base is loaded first and stays. The last changes give the final graph.
	base, final []string
	changes     [][]string
	// loading is how long an undisturbed load of the final files takes.
	loading     time.Duration
	halfWritten int
}

func (l *lab) newTrial() *trial {
	t := &trial{database: &database{lab: l, Server: neo4jtest.Own(l.B)}, random: rand.New(rand.NewPCG(*killSeed, 0))}
	t.base = []string{"load", l.write("base.tsv", func(w io.Writer) error {
		_, err := io.WriteString(w, "id\tterm\nS:1\tXerostomia\n")
		return err
	}), l.write("asked.tsv", writeAsked)}
	terms, questions := l.write("terms.tsv", killedData.WriteVocabulary), l.write("questions.jsonl", killedData.WriteQuestions)
	t.final = []string{"load", "--replace", terms, questions}
	t.changes = [][]string{
		t.final, {"load", "--replace", terms}, {"unload", "terms"}, {"unload", "terms"}, {"unload", "questions"},
	}
	t.begin()
	t.start()
	t.output(t.healthlex("unload", "terms"))
	t.loading = time.Duration(timed(func() { t.output(t.healthlex(t.final...)) }) * float64(time.Second))
	return t
}

// begin makes the undisturbed graph in an empty database.
func (t *trial) begin() {
	t.output(t.healthlex(t.base...))
	t.output(t.healthlex(t.final...))
	token, err := t.healthlex("token", "add", "editor", "--curator").Output()
	t.check(err)
	t.token = strings.TrimSpace(string(token))
	t.serve()
}

// healthlex runs Neo4j with the settings of tests, since it is started many times and does little.
func (t *trial) healthlex(args ...string) *exec.Cmd {
	c := neo4jtest.Settings(t.B, t.Home).Neo4j
	cmd := exec.CommandContext(t.Context(), t.path("healthlex"), args...)
	cmd.Env = append(os.Environ(), "HEALTHLEX_HOME="+t.Home, "HEALTHLEX_NEO4J_URI=", "HEALTHLEX_NEO4J_HEAP="+c.Heap,
		"HEALTHLEX_NEO4J_PAGE_CACHE="+c.PageCache, "HEALTHLEX_NEO4J_JAVA_OPTIONS="+strings.Join(c.JavaOptions, ","))
	return cmd
}

func (t *trial) serve() { t.server = t.startServer(t.healthlex("serve", "--listen", "127.0.0.1:0")) }

func (t *trial) moment(within time.Duration) time.Duration {
	return time.Duration(t.random.Float64() * float64(within))
}

// startChange returns a running unload, or a load of one of two editions, and what it prints.
func (t *trial) startChange() (*exec.Cmd, *bytes.Buffer) {
	var printed bytes.Buffer
	edition := killedData
	edition.Changed = 0.5 * float64(t.random.IntN(2))
	t.write("terms.tsv", edition.WriteVocabulary)
	loader := t.healthlex(t.changes[t.random.IntN(len(t.changes))]...)
	loader.Stderr = &printed
	t.check(loader.Start())
	return loader, &printed
}

func (t *trial) killLoader() bool {
	loader, printed := t.startChange()
	timer := time.AfterFunc(t.moment(t.loading), func() { _ = loader.Process.Kill() })
	defer timer.Stop()
	err := loader.Wait()
	if loader.ProcessState.Exited() {
		if err != nil && !strings.Contains(printed.String(), "no source") {
			t.Fatalf("%s: %v\n%s", loader, err, printed)
		}
		return false
	}
	t.expireLease()
	t.halfWritten += len(t.query(`MATCH (s:Source {status: 'loading'}) RETURN 1 LIMIT 1`, nil))
	return true
}

func (t *trial) killServer() bool {
	t.decideOnce() // the first can be slow, as it finishes what a killed load left
	stop := t.keepDeciding(t.server.url)
	time.Sleep(t.moment(400 * time.Millisecond))
	t.server.stop()
	stop()
	t.expireLease()
	t.query(`MATCH (s:HealthlexServer) DELETE s`, nil) // or the next unload would only be waiting for it
	t.serve()
	return true
}

// killNeo4j has a loader and a curator at work. Both outlive it, and may fail or carry on.
func (t *trial) killNeo4j() bool {
	stop := t.keepDeciding(t.server.url)
	loader, _ := t.startChange()
	time.Sleep(t.moment(t.loading))
	t.Kill(t.B)
	t.halfWritten += strings.Count(t.output(t.healthlex("sources")), "incomplete")
	stop()
	_ = loader.Wait()
	t.decideOnce()
	return true
}

// expireLease spares the ten seconds in which a dead writer's lease runs out. It is called only when no other writer
// is at work, and waits until Neo4j has ended the dead one's transactions.
func (t *trial) expireLease() {
	for len(t.query(`SHOW TRANSACTIONS`, nil)) > 1 {
		time.Sleep(10 * time.Millisecond)
	}
	t.query(`MATCH (l:HealthlexLease) WHERE l.holder IS NOT NULL SET l.expires = 0`, nil)
}

// decideOnce waits until the server takes a decision again.
func (t *trial) decideOnce() {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for !t.decide(t.server.url) {
		t.check(ctx.Err())
		time.Sleep(100 * time.Millisecond)
	}
}

func (t *trial) verify() {
	t.write("terms.tsv", killedData.WriteVocabulary)
	t.output(t.healthlex(t.final...))
	t.decideOnce()
	const everything = `{ totals { concepts questions } concept(id: "S:1") { synonyms { text } questions { totalCount } } }`
	answer, projection := t.post(t.server, "", request(everything, "")), neo4jtest.Projection(t.B, t.driver)
	var logged []string
	for _, row := range t.query(`MATCH (d:HealthlexDecision) RETURN d.summary ORDER BY d.seq`, nil) {
		logged = append(logged, decidedWord.FindString(row.Values[0].(string)))
	}
	t.check(t.compare(logged))
	show("decisions", "%d sent, %d acknowledged, %d in the log; none lost", t.sent, len(t.acknowledged), len(logged))

	t.server.stop()
	t.query(`MATCH (n) DETACH DELETE n`, nil)
	t.begin()
	for _, word := range logged {
		t.post(t.server, t.token, request(decision, word))
	}
	neo4jtest.SameProjection(t.B, projection, neo4jtest.Projection(t.B, t.driver))
	if want := t.post(t.server, "", request(everything, "")); answer != want {
		t.Fatalf("the server answered %s, want %s", answer, want)
	}
	show("nodes and edges", "%d, the same as without kills", len(projection))
}
