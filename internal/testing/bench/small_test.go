//go:build linux

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/live"
	"healthlex/graph/review"
	"healthlex/graph/store"
	"healthlex/internal/testing/generate"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
)

// BenchmarkSmallChanges times them on a generated graph of the size of the open vocabulary with the questions, and on ten times that.
func BenchmarkSmallChanges(b *testing.B) {
	l := newLab(b)
	for b.Loop() {
		var usual [3]float64
		for _, times := range []int{1, 10} {
			db, data := l.newDatabase(), generate.Data{Seed: 1, Concepts: times * 70_000, Questions: times * 55_000}
			db.load(l.write("terms.tsv", data.WriteVocabulary), l.write("questions.jsonl", data.WriteQuestions))
			random := rand.New(rand.NewPCG(1, 2))
			for i, change := range []struct {
				name string
				args func(round int) []string
			}{
				{"ten new questions", func(round int) []string {
					var lines bytes.Buffer
					l.check(generate.Data{Seed: 1, Concepts: data.Concepts, Questions: 10}.WriteQuestions(&lines))
					renamed := strings.ReplaceAll(lines.String(), `"id":"`, fmt.Sprintf(`"id":"new-%d-`, round))
					return []string{l.writeText("new.jsonl", renamed), "--append", "--source", "questions"}
				}},
				{"ten rows", func(round int) []string {
					return []string{l.write(fmt.Sprint("any", round, ".tsv"), tenRows(data, func(int) int { return random.IntN(data.Concepts) }))}
				}},
				{"ten rows, drawn as questions mention them", func(round int) []string {
					return []string{l.write(fmt.Sprint("asked", round, ".tsv"), tenRows(data, func(int) int { return data.Asked(random) }))}
				}},
			} {
				var seconds []float64
				for round := range 7 {
					args := append([]string{"load"}, change.args(round)...)
					seconds = append(seconds, timed(func() { db.healthlex(args...) }))
				}
				if times == 1 {
					usual[i] = median(seconds)
				}
				show(fmt.Sprintf("%s, at %d times", change.name, times), "%.2f s: %.1f times as long (goal: 2)", median(seconds), median(seconds)/usual[i])
			}
			db.stop()
		}
	}
}

// BenchmarkLive feeds a server on the open vocabulary while another follows it, and then makes decisions.
func BenchmarkLive(b *testing.B) {
	l := newLab(b)
	db := l.newDatabase()
	db.load(l.openFiles()...)
	b.Run("feed", func(b *testing.B) {
		for b.Loop() {
			db.under(b).measureFeed()
		}
	})
	b.Run("decisions", func(b *testing.B) {
		for b.Loop() {
			db.under(b).measureDecisions()
		}
	})
}

// measureFeed sends the lay questions again under new ids. All the while, one client searches on each server.
func (db *database) measureFeed() {
	const seconds = 15
	token, servers := strings.TrimSpace(db.healthlex("token", "add", "forum", "--feed", "forum")), []*server{db.serve(), db.serve()}
	var asked []map[string]string
	for lines := json.NewDecoder(strings.NewReader(db.content(realdata.Path(db, ranktest.LayQuestions)))); ; {
		var q map[string]string
		if err := lines.Decode(&q); err == io.EOF {
			break
		}
		asked = append(asked, q)
	}
	var sent atomic.Int64
	send := func(n int) (id string) {
		var questions []map[string]string
		for range n {
			no := int(sent.Add(1))
			id = fmt.Sprint(no)
			questions = append(questions, map[string]string{"id": id, "subject": asked[no%len(asked)]["subject"], "body": asked[no%len(asked)]["body"] + " " + id, "user": fmt.Sprint("u", no%500)})
		}
		body, _ := json.Marshal(map[string]any{"query": `mutation($q: [QuestionInput!]) { addPosts(questions: $q) { added } }`, "variables": map[string]any{"q": questions}})
		db.post(servers[0], token, body)
		return id
	}
	for range 200 { // Neo4j compiles its statements
		send(1)
	}
	for _, c := range []struct{ clients, inCall int }{{1, 1}, {16, 1}, {1, 20}} {
		var clients sync.WaitGroup
		var lags []float64
		first, start := sent.Load(), time.Now()
		until := func(work func()) {
			clients.Go(func() {
				for time.Since(start) < seconds*time.Second {
					work()
				}
			})
		}
		for range c.clients {
			until(func() { send(c.inCall) })
		}
		until(func() {
			id := send(1)
			lags = append(lags, timed(func() {
				for !strings.Contains(db.post(servers[1], "", request(`query($x: ID!) { question(id: $x) { id } }`, "forum:"+id)), "forum:") {
					time.Sleep(10 * time.Millisecond)
				}
			}))
		})
		for _, s := range servers {
			until(func() {
				db.post(s, "", request(`query($x: String!) { similarQuestions(text: $x) { score } }`, "pain in my left knee when I run"))
				time.Sleep(100 * time.Millisecond)
			})
		}
		clients.Wait()
		show(fmt.Sprintf("questions from %d clients, %d a call", c.clients, c.inCall), "%.0f a second (goal: 100); on the second server after a median %.2f s, at most %.2f (goal: 1)",
			float64(sent.Load()-first)/time.Since(start).Seconds(), median(lags), slices.Max(lags))
	}
	servers[0].stop()
	servers[1].stop()
}

// measureDecisions times synonyms that are added over HTTP, before and after 50,000 others that are each given to some concept.
func (db *database) measureDecisions() {
	const others, inAct, timedOnes = 50_000, 1000, 300
	token, s := strings.TrimSpace(db.healthlex("token", "add", "curator", "--curator")), db.serve()
	defer s.stop()
	opened, err := store.Open(db.Context(), db.connection)
	db.check(err)
	defer opened.Close(db.Context())
	g, err := live.Open(db.Context(), opened)
	db.check(err)
	random, made := rand.New(rand.NewPCG(1, 2)), 0
	next := func() (id, text string) {
		made++
		return g.Index().Vocabulary().ID(graph.ConceptNo(random.IntN(g.Index().Vocabulary().Len()))), word(made)
	}
	decide := func() float64 {
		var seconds []float64
		for range timedOnes {
			id, text := next()
			seconds = append(seconds, timed(func() {
				db.post(s, token, request(fmt.Sprintf(`mutation($x: String!) { addSynonym(id: %q, text: $x) { version } }`, id), text))
			}))
		}
		return 1000 * median(seconds)
	}
	decide() // Neo4j compiles its statements
	first := decide()
	for range others / inAct {
		acts := make([]review.Act, inAct)
		for i := range acts {
			id, text := next()
			acts[i] = review.AddSynonym(id, graph.Synonym{Text: text, Register: graph.Consumer})
		}
		_, _, err := g.Decide(db.Context(), "curator", acts...)
		db.check(err)
	}
	later := decide()
	show("a decision: early; after 50,000", "%.1f ms; %.1f ms: %.1f times as long (goal: 2)", first, later, later/first)
	show("a merge, which applies the whole log again", "%.2f s", timed(func() {
		db.post(s, token, request(`mutation($x: ID!) { mergeConcepts(id: $x, other: "HP:0000224") { id } }`, "HP:0000223"))
	}))
	show("a look-up from the command line then", "%.2f s", timed(func() { db.healthlex("query", `{ concept(id: "C0043352") { name } }`) }))
}
