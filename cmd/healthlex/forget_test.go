package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"healthlex/config"
	"healthlex/graph"
	"healthlex/graph/store"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader"
)

// In this forum every word that starts with "zed" is zed.q's name or something that they wrote.
const forgottenPosts = `id,parent,user,date,best,subject,body
1,,pat,2020-01-01,,Gout,My gout is back
2,1,zed.q,2020-01-02,yes,,Try zed.remedy for the sore toe
3,,zed.q,2020-01-03,,zed.subject,I have zedalgia and arthritis
4,3,ann,2020-01-04,yes,,See a doctor
`

// everythingStored returns, in lower case, all that stands in any node or edge, or packed in a stored record.
func everythingStored(t *testing.T, c config.Neo4j) string {
	t.Helper()
	unpacker, err := zstd.NewReader(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer unpacker.Close()
	var all []byte
	driver := neo4jtest.Driver(t, c)
	for _, row := range neo4jtest.Query(t, driver, `MATCH (p:HealthlexPart) RETURN p.data`) {
		data := row[0].([]byte)
		plain, err := unpacker.DecodeAll(data, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, plain...)
	}
	all = fmt.Append(all, neo4jtest.Query(t, driver, `MATCH (n) RETURN properties(n) AS p UNION ALL MATCH ()-[e]->() RETURN properties(e) AS p`))
	return strings.ToLower(string(all))
}

// traces returns the marks of zed.q that are stored.
func traces(t *testing.T, c config.Neo4j) []string {
	t.Helper()
	all := everythingStored(t, c)
	return slices.DeleteFunc([]string{"zed.q", "zed.remedy", "zed.subject", "zedalgia"}, func(mark string) bool {
		return !strings.Contains(all, mark)
	})
}

// storeMinedTraces stores a role for zed.q, and a candidate that quotes them.
func storeMinedTraces(t *testing.T, c config.Neo4j) {
	t.Helper()
	s, err := store.Open(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close(t.Context())
	l := loader.Loader{Store: s}
	if _, err := l.SaveExperts(t.Context(), &graph.Experts{Source: "club", Users: []graph.Member{{User: "zed.q", Role: graph.PeerExpert}}}); err != nil {
		t.Fatal(err)
	}
	quoting := graph.Candidate{
		Method: "embeddings", Term: "sore toe", PairedWith: "gout", Lang: "en", Code: "J:2", Kind: graph.KindSynonym,
		Evidence: []graph.Evidence{{Text: "zed.remedy for the sore toe"}, {Text: "a sore toe may be gout"}},
	}
	if _, err := l.SaveRun(t.Context(), &graph.Run{Name: "run", Candidates: []graph.Candidate{quoting}}); err != nil {
		t.Fatal(err)
	}
}

func TestForgetErasesAUserForGood(t *testing.T) {
	c := neo4jtest.Empty(t)
	h := harnessOn(t, c)
	h.file("club/friendships.csv", "user,friend\nzed.q,ann\npat,ann\n")
	club := filepath.Dir(h.file("club/posts.csv", forgottenPosts))
	h.run("load", club, h.goutVocabulary())
	storeMinedTraces(t, c)
	if got := traces(t, c); len(got) != 4 {
		t.Fatalf("before forgetting, found only %v", got)
	}
	h.expect(`MATCH (u)-[:EXPERT_IN]->() RETURN DISTINCT u.id ORDER BY u.id`, "club:ann", "club:zed.q")

	h.fail(`no user has the id "zed.q"`, "forget", "zed.q")
	var erasure loader.Erasure
	if h.decode(&erasure, "forget", "club:zed.q", "--json"); erasure.Questions != 1 || erasure.Answers != 1 {
		t.Errorf("got %+v, want one question and one answer erased", erasure)
	}
	erased := func(when string) {
		t.Helper()
		if got := traces(t, c); len(got) > 0 {
			t.Errorf("%s, the database holds %v", when, got)
		}
	}
	erased("after forgetting")
	h.expect(`MATCH (n:User|Question|Answer) RETURN n.id ORDER BY n.id`, "club:1", "club:4", "club:ann", "club:pat")
	h.expect(`MATCH (:User)-[e]->() RETURN type(e) AS type ORDER BY type`, "ASKED", "FRIEND_OF", "WROTE")
	h.expect(`MATCH ()-[e:CANDIDATE_FOR]->() RETURN count(e)`, "1")
	if out := h.run("forget", "club:zed.q"); !strings.Contains(out, "nothing to write") {
		t.Errorf("forgetting twice gave\n%s", out)
	}

	h.file("club/posts.csv", forgottenPosts+"5,1,zed.q,2020-02-01,,,More zed.remedy\n6,1,ann,2020-02-02,,,Drink water\n")
	if out := h.run("load", club); !strings.Contains(out, "3 posts of users who were forgotten") {
		t.Errorf("a newer export gave\n%s", out)
	}
	erased("after a newer export")
	h.run("unload", "club")
	h.run("load", club)
	erased("after unloading and loading")
	h.expect(`MATCH (a:Answer) RETURN a.id ORDER BY a.id`, "club:4", "club:6")
}

func TestARareNameIsNowhereAfterItsPostsGo(t *testing.T) {
	const posts = `id,parent,user,subject,body
1,,pat,Sore toe,My sore toe is back. The sore toe has a red patch. The red patch is gout.
2,,zed,Quorvath,The quorvath is bad. My doctor treats the quorvath with rest. Quorvath gave a cream for the red patch and the sore toe.
3,,ann,Red patch,I have a red patch. My doctor gave me a cream. The cream helps the sore toe.
`
	for _, erase := range [][]string{{"forget", "club:zed"}, {"unload", "club"}} {
		t.Run(erase[0], func(t *testing.T) {
			c := neo4jtest.Empty(t)
			h := harnessOn(t, c)
			t.Setenv("HEALTHLEX_HOME", h.dir)
			cached := h.file("embeddings/trained.vec", "1 1\nquorvath 1\n")
			h.run("load", filepath.Dir(h.file("club/posts.csv", posts)), h.goutVocabulary())
			h.run("mine", "clusters", "--questions", "--keep", "all", "--min-alone", "1", "--clusters", "1")
			root := h.rows(`MATCH (k:Cluster) RETURN k.id`)
			h.run("query", "--curator", "c", `mutation { renameCluster(id: "`+root+`", label: "All") { id } }`)
			server := h.startServer("serve")
			served := func() string {
				return strings.ToLower(server.post(`{ questions { nodes { subject body } } decisions { nodes { summary } } clusterings { tree { terms } } }`))
			}
			if !strings.Contains(everythingStored(t, c), "quorvath") || strings.Count(served(), "quorvath") < 5 {
				t.Fatalf("the name was not planted: %s", served())
			}

			h.run(erase...)
			if answer := served(); strings.Contains(answer, "quorvath") || !strings.Contains(answer, "rename cluster") {
				t.Errorf("the server answers %s", answer)
			}
			if strings.Contains(everythingStored(t, c), "quorvath") {
				t.Error("the database still has the name")
			}
			if _, err := os.Stat(cached); err == nil {
				t.Error("the cached vectors are still there")
			}
			if erase[0] == "forget" {
				h.expect(`MATCH (:Term {key: 'red patch'})-[:IN_CLUSTER]->(k) RETURN k.label`, "All")
			}
		})
	}
}
