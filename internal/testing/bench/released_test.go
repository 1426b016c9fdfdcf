//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"healthlex/internal/testing/realdata"
)

// releasedCommit is the first version. HEALTHLEX_TEST_RELEASED may name its binary, which is otherwise built from history.
const releasedCommit = "529b82f"

// BenchmarkBesideReleased times this program and the first version by turns, each
// on a database of its own with the reference files and MeSH as SKOS. One row alone:
//
//	go test ./internal/testing/bench -run '^$' -bench BesideReleased/look-up
func BenchmarkBesideReleased(b *testing.B) {
	mesh, files := realdata.Path(b, "vocabulary/mesh2024.skos.nt.gz"), referenceFiles(b)
	p := pair{newLab(b).newDatabase(), releasedLab(b).newDatabase()}
	descriptors := p.ours.content(mesh)
	files = append(files, p.ours.writeText("mesh.nt", descriptors))
	show("first load", "%v; commit %s: %v", p.ours.load(files...), releasedCommit, p.theirs.load(files...))

	for _, row := range []struct {
		name    string
		measure func(pair)
	}{
		{"look-up", pair.lookUp},
		{"first-answers", pair.firstAnswers},
		{"questions", pair.tenQuestions},
		{"rows", pair.tenRows},
		{"reload", func(p pair) { p.reload(descriptors) }},
	} {
		b.Run(row.name, func(b *testing.B) {
			for b.Loop() {
				row.measure(pair{p.ours.under(b), p.theirs.under(b)})
			}
		})
	}
}

func releasedLab(b *testing.B) *lab {
	l := &lab{b, b.TempDir()}
	if binary := os.Getenv("HEALTHLEX_TEST_RELEASED"); binary != "" {
		l.output(exec.Command("cp", binary, l.path("healthlex")))
		return l
	}
	source := b.TempDir()
	l.output(exec.Command("git", "-C", "../../..", "archive", "-o", l.path("source.tar"), releasedCommit))
	l.output(exec.Command("tar", "-xf", l.path("source.tar"), "-C", source))
	l.output(exec.Command("go", "build", "-C", source, "-o", l.path("healthlex"), "./cmd/healthlex"))
	return l
}

// pair is this program and the released one, with the same sources.
type pair struct{ ours, theirs *database }

// compare shows the median seconds of some rounds. The first round stands apart too, since it may find less saved.
func (p pair) compare(what string, goal float64, rounds int, seconds func(db *database, round int) float64) {
	var ours, theirs []float64
	for round := range rounds {
		ours, theirs = append(ours, seconds(p.ours, round)), append(theirs, seconds(p.theirs, round))
	}
	show(what, "%.2f s (the first: %.2f); commit %s: %.2f s; %.1f times as fast (goal: %g)",
		median(ours), ours[0], releasedCommit, median(theirs), median(theirs)/median(ours), goal)
}

func (p pair) lookUp() {
	for _, c := range [][2]string{
		{"concept", `{ concept(id: "C0043352") { id name } }`},
		{"search", `{ search(text: "xerost") { concept { id name } } }`},
		{"translate", `{ translate(text: "my mouth is dry") { concept { id name } } }`},
	} {
		p.compare("`healthlex query` of one "+c[0], 5, 7, func(db *database, _ int) float64 {
			return timed(func() { db.expect(db.healthlex("query", c[1]), "C0043352") })
		})
	}
}

func (p pair) firstAnswers() {
	p.compare("a server's start, first search and annotation", 5, 7, func(db *database, _ int) float64 {
		var s *server
		defer func() { s.stop() }()
		return timed(func() {
			s = db.serve()
			db.expect(db.post(s, "", request(`query($x: String!) { search(text: $x) { concept { id } } }`, "xerost")), "C0043352")
			db.expect(db.post(s, "", request(`query($x: String!) { annotate(text: $x) { concept { id } } }`, "Can this drug cause xerostomia?")), "C0043352")
		})
	})
}

// tenQuestions adds to a source. The released program cannot, so it takes its quickest way: a new source.
func (p pair) tenQuestions() {
	lines := strings.Split(p.ours.content(realdata.Path(p.ours, "gold/reworded-questions.jsonl")), "\n")
	p.compare("ten new questions", 5, 5, func(db *database, round int) float64 {
		source := fmt.Sprint("new", round)
		path := db.write(source+".jsonl", func(w io.Writer) (err error) {
			for i := 0; i < 10 && err == nil; i++ {
				var asked struct{ Text, Same string }
				db.check(json.Unmarshal([]byte(lines[100*round+10*i]), &asked))
				err = json.NewEncoder(w).Encode(map[string]string{"id": fmt.Sprint("new-", round, "-", i), "subject": asked.Text, "body": asked.Same})
			}
			return err
		})
		args := []string{"load", path}
		if db == p.ours {
			source = "lay-questions"
			args = append(args, "--append", "--source", source)
		}
		seconds := timed(func() { db.healthlex(args...) })
		db.expect(db.healthlex("query", fmt.Sprintf(`{ question(id: "%s:new-%d-9") { subject } }`, source, round)), `"subject"`)
		return seconds
	})
}

// tenRows gives ten of the fifty concepts that most questions are about a lay name each.
func (p pair) tenRows() {
	const rounds = 5
	asked := p.ours.query(`
		MATCH (c:Concept)<-[:ABOUT]-() WHERE c.cui IS NOT NULL
		WITH c, count(*) AS questions ORDER BY questions DESC, c.cui LIMIT $n RETURN c.cui, c.name`, map[string]any{"n": 10 * rounds})
	p.compare("ten rows that many questions mention", 5, rounds, func(db *database, round int) float64 {
		table, lay := "id\tterm\tlay\n", ""
		for i := round; i < len(asked); i += rounds {
			lay = fmt.Sprint("nagging ", asked[i].Values[1])
			table += fmt.Sprintf("%s\t%s\t%s\n", asked[i].Values[0], asked[i].Values[1], lay)
		}
		path := db.writeText(fmt.Sprint("rows", round, ".tsv"), table)
		seconds := timed(func() { db.healthlex("load", path) })
		db.expect(db.healthlex("query", fmt.Sprintf(`{ search(text: %q) { term } }`, lay)), lay)
		return seconds
	})
}

// reload renames a further hundredth of MeSH's descriptors in each round.
func (p pair) reload(descriptors string) {
	label := regexp.MustCompile(`#prefLabel> "`)
	p.compare("a reload of MeSH with 1% changed", 3, 3, func(db *database, round int) float64 {
		n := 0
		path := p.ours.writeText("mesh.nt", label.ReplaceAllStringFunc(descriptors, func(start string) string {
			if n++; n%100 <= round {
				return start + "Renamed "
			}
			return start
		}))
		seconds := timed(func() { db.healthlex("load", path) })
		renamed := db.query(`MATCH (t:Term) WHERE toLower(t.text) STARTS WITH 'renamed ' RETURN count(*)`, nil)[0].Values[0]
		if renamed.(int64) < int64(n/101*(round+1)) {
			db.Fatalf("found %d renamed terms after round %d, of %d descriptors", renamed, round, n)
		}
		return seconds
	})
}
