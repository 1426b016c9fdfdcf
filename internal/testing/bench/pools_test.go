//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"

	"healthlex/internal/testing/realdata"
)

// literal writes a value in GraphQL.
func literal(value any) string {
	encoded, _ := json.Marshal(value) // strings and lists of them
	return string(encoded)
}

// newPools returns the inputs that testdata/fields.txt names, as GraphQL. They are drawn at random from
// the graph, under a seed that is the length of its log, so that a kept home meets new ones.
func (f *fieldTimer) newPools() map[string]func() []string {
	seed := int(f.number(`(\d+)`, f.post(f.server, "", request(`{ totals { decisions } }`, ""))))
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	shuffled := func(values []string) []string {
		random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		return values
	}
	fixed := func(values []string) func() []string { return func() []string { return values } }
	cypher := func(statement string) (values []string) {
		for _, record := range f.query(statement, nil) {
			values = append(values, literal(record.Values[0]))
		}
		return shuffled(values)
	}
	// found are the values of the field `it`, as they are at each call.
	found := func(query string) func() []string {
		return func() (values []string) {
			for _, match := range regexp.MustCompile(`"it":("(?:[^"\\]|\\.)*")`).FindAllStringSubmatch(f.post(f.server, "", request(query, "")), -1) {
				values = append(values, match[1])
			}
			return shuffled(values)
		}
	}
	lists := func(pool func() []string, length int) func() []string {
		return func() (values []string) {
			for chunk := range slices.Chunk(pool(), length) {
				values = append(values, "["+strings.Join(chunk, ",")+"]")
			}
			return values
		}
	}
	made := func(format string) func() []string {
		values := make([]string, draws)
		for i := range values {
			values[i] = literal(fmt.Sprintf(format, draws*seed+i))
		}
		return fixed(values)
	}
	const lay = `MATCH (q:Question {source: 'lay-questions'}) `
	concepts := cypher(`MATCH (c:Concept) RETURN c.id ORDER BY c.id`)
	posts := cypher(lay + `WHERE 200 < size(q.body) < 1000 RETURN q.body ORDER BY q.id`)
	pending := found(`{ candidates(first: 1000) { nodes { it: id } } }`)
	terms := found(`{ clustering(name: "questions") { root { members(first: 1000) { it: text } } } }`)
	abstracts := f.content(realdata.Path(f, "corpora/professional-en.txt.gz"))
	var books, starts, phrases []string
	for i := range draws {
		const length = 200 << 10
		books = append(books, literal(strings.ToValidUTF8(abstracts[i*length:][:length], "")))
	}
	for _, start := range shuffled(f.startsOfNames())[:draws] {
		starts = append(starts, literal(start))
	}
	for _, line := range shuffled(strings.Split(strings.TrimSpace(f.content(realdata.Path(f, "gold/review-phrases.tsv"))), "\n")[1:]) {
		phrases = append(phrases, literal(strings.Split(line, "\t")[0]))
	}
	return map[string]func() []string{
		"concept": fixed(concepts[3*draws:]), "own": fixed(concepts), "own2": fixed(concepts[draws:]), "retired": fixed(concepts[2*draws:]),
		"thousandConcepts": lists(fixed(concepts), 1000),
		"broad":            fixed(cypher(`MATCH (c:Concept) UNWIND c.ancestors AS id WITH id, count(*) AS n RETURN id ORDER BY n DESC, id LIMIT 30`)),
		"asked":            fixed(cypher(`MATCH (q:Question {source: 'health'})-[:ABOUT]->(c) RETURN c.id ORDER BY q.id, c.id`)),
		"code":             fixed(cypher(`MATCH (m:Mapping) RETURN m.id ORDER BY m.id`)),
		"question":         fixed(cypher(`MATCH (q:Question) RETURN q.id ORDER BY q.id`)),
		"longQuestion":     fixed(cypher(`MATCH (q:Question) RETURN q.id ORDER BY size(coalesce(q.body, '')) DESC, q.id LIMIT 20`)),
		"subject":          fixed(cypher(lay + `WHERE size(q.subject) > 20 RETURN q.subject ORDER BY q.id`)),
		"post":             fixed(cypher(lay + `WHERE 1000 < size(q.body) < 1900 RETURN q.body ORDER BY q.id`)),
		"user":             fixed(cypher(`MATCH (u:User)-->(:Answer) RETURN DISTINCT u.id ORDER BY u.id`)),
		"busyUser":         fixed(cypher(`MATCH (u:User)-->(a:Answer) WITH u, count(a) AS n RETURN u.id ORDER BY n DESC, u.id LIMIT 7`)),
		"book":             fixed(books), "start": fixed(starts), "phrase": fixed(phrases),
		"word":    fixed([]string{`"pain"`, `"blood"`, `"doctor"`, `"symptoms"`, `"treatment"`, `"test"`, `"feel"`}),
		"coinage": made("nagging ache %d"), "newCode": made("LOCAL:%d"), "newRelease": made("r%d"), "prefix": made("OWN%d"),
		"split": func() (values []string) {
			for _, record := range f.query(`MATCH (k:Code)-[:DENOTES]->(c) WITH c, count(k) AS n, max(k.id) AS last WHERE n > 2 RETURN c.id, last ORDER BY c.id`, nil) {
				values = append(values, fmt.Sprintf("id: %s, codes: [%s]", literal(record.Values[0]), literal(record.Values[1])))
			}
			return shuffled(values)
		},
		"hundredPosts": lists(func() (values []string) {
			for i, post := range posts[:min(len(posts), 100*draws)] {
				values = append(values, fmt.Sprintf(`{id: "new-%d-%d", body: %s}`, seed, i, post))
			}
			return values
		}, 100),
		"pending": pending, "tenPending": lists(pending, 10), "manyPending": lists(pending, 140),
		"counted":  found(`{ candidates(method: "wikipedia", first: 1000) { nodes { it: id } } }`),
		"rejected": found(`{ candidates(status: REJECTED) { nodes { it: id } } }`),
		"act":      found(`{ acts(first: 7) { nodes { it: id } } }`), "decision": found(`{ decisions { nodes { it: id } } }`),
		"release": fixed(made("r%d")()[:1]),
		"term":    terms, "term2": terms,
		"cluster":      found(`{ clustering(name: "questions") { clusters { it: id } } }`),
		"largeCluster": sync.OnceValue(found(`{ clustering(name: "questions") { clusters(cut: 3) { it: id } } }`)),
	}
}

// mine fills the queue, and gives the home a clustering and experts.
func (db *database) mine() {
	db.once("mine", func() {
		corpus := realdata.Path(db, "corpora/professional-en.txt.gz")
		db.user([]string{"mine", "experts"})
		db.user([]string{"mine", "gaps"})
		db.user([]string{"mine", "wikipedia", realdata.Path(db, "wikipedia/leads-2015.xml.gz"), "--professional", corpus})
		db.user([]string{"mine", "clusters", "--source", "lay-questions", "--name", "questions", "--terms", "1000"})
	})
}
