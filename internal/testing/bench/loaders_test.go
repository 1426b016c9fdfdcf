//go:build linux

package bench

// The peers of a load. Both are given the graph that we wrote, ready made, and
// so are spared reading, resolving and tagging.

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"healthlex/internal/testing/neo4jtest"
)

// indexedBy is the property by which a plain loader finds each label's nodes.
var indexedBy = map[string]string{"Concept": "id", "Term": "key", "Code": "id", "Question": "id"}

type edgeKind struct{ from, name, to string }

var edgeKinds = []edgeKind{{"Term", "SYNONYM_OF", "Concept"}, {"Code", "DENOTES", "Concept"}, {"Concept", "IS_A", "Concept"}, {"Question", "ABOUT", "Concept"}}

// row is a node, or an edge with the ids of its ends.
type row struct {
	ids        []any
	labels     string
	properties map[string]any
}

type graphCopy struct {
	nodes map[string][]row
	edges map[edgeKind][]row
	// schema makes our constraints and indexes.
	schema []string
}

func (db *database) copyGraph() graphCopy {
	g := graphCopy{nodes: map[string][]row{}, edges: map[edgeKind][]row{}}
	for label := range indexedBy {
		for _, r := range db.query(`MATCH (n:`+label+`) RETURN id(n), n`, nil) {
			node := r.Values[1].(neo4j.Node)
			g.nodes[label] = append(g.nodes[label], row{r.Values[:1], strings.Join(node.Labels, ":"), node.Props})
		}
	}
	for _, k := range edgeKinds {
		for _, r := range db.query(`MATCH (a)-[e:`+k.name+`]->(b) RETURN id(a), id(b), properties(e)`, nil) {
			g.edges[k] = append(g.edges[k], row{r.Values[:2], k.name, r.Values[2].(map[string]any)})
		}
	}
	for _, r := range slices.Concat(db.query(`SHOW CONSTRAINTS YIELD createStatement`, nil),
		db.query(`SHOW INDEXES YIELD createStatement, owningConstraint, type WHERE owningConstraint IS NULL AND type <> 'LOOKUP'`, nil)) {
		g.schema = append(g.schema, r.Values[0].(string))
	}
	return g
}

func (db *database) createSchema(g graphCopy) {
	for _, statement := range g.schema {
		db.query(statement, nil)
	}
	db.query(`CALL db.awaitIndexes(3600)`, nil)
}

// merge returns the seconds that one writer takes with batches of 10,000.
func (l *lab) merge(g graphCopy) float64 {
	type batchSet struct {
		cypher string
		rows   []any
	}
	var sets []batchSet
	keys := map[any]any{}
	for label, nodes := range g.nodes {
		byLabels := map[string][]any{}
		for _, n := range nodes {
			keys[n.ids[0]], byLabels[n.labels] = n.properties[indexedBy[label]], append(byLabels[n.labels], n.properties)
		}
		for labels, rows := range byLabels {
			sets = append(sets, batchSet{fmt.Sprintf(`UNWIND $rows AS r MERGE (n:%s {%s: r.%[2]s}) SET n += r, n:%s`, label, indexedBy[label], labels), rows})
		}
	}
	for k, edges := range g.edges {
		set := batchSet{cypher: fmt.Sprintf(`UNWIND $rows AS r MATCH (a:%s {%s: r.a}) MATCH (b:%s {%s: r.b}) MERGE (a)-[e:%s]->(b) SET e += r.e`,
			k.from, indexedBy[k.from], k.to, indexedBy[k.to], k.name)}
		for _, e := range edges {
			set.rows = append(set.rows, map[string]any{"a": keys[e.ids[0]], "b": keys[e.ids[1]], "e": e.properties})
		}
		sets = append(sets, set)
	}
	db := l.newDatabase()
	defer db.stop()
	return timed(func() {
		db.createSchema(g)
		for _, set := range sets {
			for rows := range slices.Chunk(set.rows, 10_000) {
				db.query(set.cypher, map[string]any{"rows": rows})
			}
		}
	})
}

// adminImport returns the seconds of the import, of the server's start and of building the indexes, and their processor time.
func (l *lab) adminImport(g graphCopy) (seconds, work float64) {
	args := []string{"database", "import", "full", "neo4j", "--overwrite-destination", "--id-type=integer", "--array-delimiter=:"}
	for label, nodes := range g.nodes {
		args = append(args, "--nodes="+l.write(label+".csv", csvOf(nodes, ":ID", ":LABEL")))
	}
	for k, edges := range g.edges {
		args = append(args, "--relationships="+l.write(k.name+".csv", csvOf(edges, ":START_ID", ":END_ID", ":TYPE")))
	}
	db := &database{lab: l, Server: neo4jtest.Own(l.B)}
	defer db.stop()
	before := db.workDone()
	seconds = timed(func() {
		l.check(db.Admin(l.Context(), io.Discard, args...))
		db.start()
		db.createSchema(g)
	})
	work = db.workDone() - before
	if got := db.query(`MATCH (t:Term) RETURN count(t)`, nil)[0].Values[0]; got != int64(len(g.nodes["Term"])) {
		l.Fatalf("the import has %d terms, want %d", got, len(g.nodes["Term"]))
	}
	return seconds, work
}

func csvOf(rows []row, header ...string) func(io.Writer) error {
	types := map[string]string{}
	for _, r := range rows {
		for name, value := range r.properties {
			types[name] = map[string]string{"bool": ":boolean", "float64": ":double", "[]interface {}": ":string[]"}[fmt.Sprintf("%T", value)]
		}
	}
	names := slices.Sorted(maps.Keys(types))
	for _, name := range names {
		header = append(header, name+types[name])
	}
	records := [][]string{header}
	for _, r := range rows {
		record := append(cells(r.ids), r.labels)
		for _, name := range names {
			record = append(record, cells([]any{r.properties[name]})...)
		}
		records = append(records, record)
	}
	return func(w io.Writer) error { return csv.NewWriter(w).WriteAll(records) }
}

func cells(values []any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		if list, isList := value.([]any); isList {
			texts[i] = strings.Join(cells(list), ":")
		} else if value != nil {
			texts[i] = fmt.Sprint(value)
		}
	}
	return texts
}
