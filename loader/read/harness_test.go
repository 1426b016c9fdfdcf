package read

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/notation"
)

// files gives the content for each slash-separated name.
type files map[string]string

// save returns the path of the only file, or else of the folder "data" that holds them all.
func (f files) save(t testing.TB) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "data")
	for name, content := range f {
		path := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if len(f) == 1 {
			return path
		}
	}
	return root
}

func readOne(t testing.TB, path string, opts Options) Result {
	t.Helper()
	results, err := Path(t.Context(), path, opts)
	if err != nil || len(results) != 1 {
		t.Fatalf("read %d sources, want one: %v", len(results), err)
	}
	return results[0]
}

// statement says that files, read with opts, give the lines of describe.
type statement struct {
	name  string
	files files
	opts  Options
	want  string
}

func check(t *testing.T, statements []statement) {
	t.Helper()
	for _, s := range statements {
		t.Run(s.name, func(t *testing.T) {
			want := strings.ReplaceAll(strings.TrimSpace(s.want), "\t", "")
			if got := describe(readOne(t, s.files.save(t), s.opts)); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

// describe has a line for each fact, then for each kind of skip.
func describe(r Result) string {
	lines := describeFacts(r.Facts)
	for _, reason := range slices.Sorted(maps.Keys(r.Skips)) {
		lines = append(lines, fmt.Sprintf("skipped %d %s", r.Skips[reason], reason))
	}
	return strings.Join(lines, "\n")
}

func describeFacts(f *graph.Facts) (lines []string) {
	for _, c := range f.Classes {
		var names []string
		for _, s := range c.Synonyms {
			marks := notation.MarksOf(s, graph.Synonym{Lang: graph.English})
			names = append(names, strings.TrimSuffix(s.Text+" <"+string(marks)+">", " <>"))
		}
		lines = append(lines, c.Code+": "+strings.Join(names, " / ")+
			part("is-a", c.Parents...)+part("cui", c.CUIs...)+part("alias", c.Aliases...)+part("type", c.SemanticTypes...)+part("def", c.Definition))
	}
	for _, m := range f.Mappings {
		lines = append(lines, m.Subject+" "+cmp.Or(string(m.Relation), "=")+" "+m.Object)
	}
	for _, x := range f.Exclusions {
		lines = append(lines, "exclude "+x.CUI+part("term", x.Term))
	}
	for _, q := range f.Questions {
		lines = append(lines, "question "+q.ID+part("subject", q.Subject)+part("body", q.Body)+part("topic", q.Topic)+
			part("or", q.TopicSynonyms...)+part("in", q.Communities...)+part("by", q.User)+part("on", day(q.Date)))
	}
	for _, a := range f.Answers {
		lines = append(lines, "answer "+a.ID+part("to", a.Question)+part("body", a.Body)+part("by", a.User)+part("on", day(a.Date))+flag("best", a.Best))
	}
	for _, u := range f.Users {
		lines = append(lines, "user "+u.ID+part("joined", day(u.Joined))+part("in", u.Communities...)+flag("physician", u.Physician))
	}
	for _, pair := range f.Friendships {
		lines = append(lines, "friends "+pair.A+" "+pair.B)
	}
	return lines
}

func part(name string, values ...string) string {
	text := strings.ReplaceAll(strings.Join(values, " "), "\n", `\n`)
	return flag(name+" "+text, text != "")
}

func flag(name string, set bool) string {
	if set {
		return "; " + name
	}
	return ""
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}
