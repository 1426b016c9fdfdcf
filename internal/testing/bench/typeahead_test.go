//go:build linux

package bench

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"healthlex/internal/testing/realdata"
)

const (
	typeAhead     = `query($x: String!) { search(text: $x) { term concept { id name } } }`
	peerTypeAhead = `query($x: String!) { search(text: $x) { term id name } }`
)

// BenchmarkTypeAhead sets search on the open vocabulary beside @neo4j/graphql, and beside graphql-go with nothing to search.
func BenchmarkTypeAhead(b *testing.B) {
	db := newLab(b).openHome()
	ours := db.userServer()
	defer ours.stop()
	canned := db.startCanned(ours)
	defer canned.stop()
	names, phrases := db.startsOfNames(), db.keystrokes()

	b.Run("canned", func(b *testing.B) {
		for db := db.under(b); b.Loop(); {
			speeds := db.byTurns(traffic{ours, typeAhead, names}, traffic{canned, typeAhead, names}, traffic{ours, typeAhead, phrases})
			show("graphql-go on canned answers", "%v", speeds[1])
			show("starts of names", "%v: %.0f%% of that (goal: 90%%)", speeds[0], 100*speeds[0].rate/speeds[1].rate)
			show("patients' phrases, key by key", "%v: %.0f%% of that", speeds[2], 100*speeds[2].rate/speeds[1].rate)
		}
	})
	b.Run("neo4j-graphql", func(b *testing.B) {
		db := db.under(b)
		peer := db.startPeer()
		defer peer.stop()
		for b.Loop() {
			speeds := db.byTurns(traffic{ours, typeAhead, names}, traffic{peer, peerTypeAhead, forLucene(names)})
			show("@neo4j/graphql", "%v", speeds[1])
			show("starts of names", "%v: %.1f times that (goal: 20)", speeds[0], speeds[0].rate/speeds[1].rate)
		}
	})
}

// startCanned gives the canned server ten matches of ours.
func (db *database) startCanned(ours *server) *server {
	answer := db.post(ours, "", request(typeAhead, "hyper"))
	var decoded struct {
		Data struct{ Search []json.RawMessage }
	}
	if db.check(json.Unmarshal([]byte(answer), &decoded)); len(decoded.Data.Search) != 10 {
		db.Fatalf("want ten matches in %s", answer)
	}
	db.output(exec.Command("go", "build", "-o", db.path("canned"), "./canned"))
	cmd := db.command(db.path("canned"))
	cmd.Stdin = strings.NewReader(answer)
	return db.startServer(cmd)
}

// startsOfNames are the first 3 to 16 letters of random concepts' names.
func (db *database) startsOfNames() (typed []string) {
	names, r := db.query(`MATCH (c:Concept) RETURN c.name ORDER BY c.id`, nil), rand.New(rand.NewPCG(1, 2))
	for len(typed) < 20_000 {
		name := []rune(strings.ToLower(names[r.IntN(len(names))].Values[0].(string)))
		if start := strings.TrimSpace(string(name[:min(len(name), 3+r.IntN(14))])); strings.ContainsFunc(start, unicode.IsLetter) {
			typed = append(typed, start)
		}
	}
	return typed
}

// keystrokes are all the starts of patients' phrases, from the third letter on. Many start no term.
func (l *lab) keystrokes() (typed []string) {
	for _, line := range strings.Split(l.content(realdata.Path(l, "gold/lay-phrases.tsv")), "\n")[1:] {
		phrase, _, _ := strings.Cut(line, "\t")
		for letters := []rune(phrase); len(letters) >= 3; letters = letters[:len(letters)-1] {
			typed = append(typed, string(letters))
		}
	}
	return append([]string{"dry mouth"}, typed...)
}

// forLucene asks for all the words of each text, the last as a prefix.
func forLucene(typed []string) (queries []string) {
	for _, text := range typed {
		words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		queries = append(queries, strings.Join(words, " AND ")+"*")
	}
	return queries
}
