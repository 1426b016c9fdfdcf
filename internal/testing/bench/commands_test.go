//go:build linux

package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"healthlex/internal/testing/realdata"
)

// commandCase is a line of testdata/commands.txt.
type commandCase struct {
	name   string
	runs   int
	inputs []string
}

// BenchmarkCommands times every command in a home with the open vocabulary, from its start to its
// end, or for a server to its first answer. It fails if a command has no case.
func BenchmarkCommands(b *testing.B) {
	l := newLab(b)
	var cases []commandCase
	for line := range strings.Lines(l.content("testdata/commands.txt")) {
		if cells := strings.Split(line, "|"); len(cells) > 1 && line[0] != '#' {
			name, once := strings.CutPrefix(strings.TrimSpace(cells[0]), "!")
			if cases = append(cases, commandCase{name, 3, cells[1:]}); once {
				cases[len(cases)-1].runs = 1
			}
		}
	}
	for _, name := range l.commandsUnder() {
		if !slices.ContainsFunc(cases, func(c commandCase) bool { return c.name == name }) {
			b.Fatalf("`healthlex %s` has no case in testdata/commands.txt", name)
		}
	}
	db := l.openHome()
	db.mine()
	variables := db.commandInputs()
	b.Cleanup(func() { _ = exec.Command(db.path("healthlex"), "db", "stop", "--home", db.path("demo")).Run() })
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) {
			for db := db.under(b); b.Loop(); {
				db.timeCommand(c, variables)
			}
		})
	}
}

// commandsUnder reads the help, and leaves out Cobra's own commands.
func (l *lab) commandsUnder(parents ...string) (names []string) {
	_, listed, isGroup := strings.Cut(l.output(exec.Command(l.path("healthlex"), append(parents, "--help")...)), "Available Commands:")
	if !isGroup {
		return []string{strings.Join(parents, " ")}
	}
	listed, _, _ = strings.Cut(listed, "\n\n")
	for _, match := range regexp.MustCompile(`\n  (\S+)`).FindAllStringSubmatch(listed, -1) {
		if name := match[1]; name != "help" && name != "completion" {
			names = append(names, l.commandsUnder(append(slices.Clip(parents), name)...)...)
		}
	}
	return names
}

// commandInputs writes the files that the cases name, and returns their variables.
func (db *database) commandInputs() map[string]string {
	db.writeText("note.txt", "Xerostomia and pruritus since starting metformin, but no dyspnea.\n")
	posts := db.content(realdata.Path(db, "corpora/consumer-en.txt.gz"))
	db.writeText("posts.txt", posts[:strings.LastIndexByte(posts[:1_000_000], '\n')]) // simplify takes a MiB
	db.writeText("rows.tsv", "id\tterm\tlay\nC0043352\tXerostomia\tparched mouth\n")
	db.writeText("tags.tsv", "subject\tconcepts\nWhy is my mouth dry?\tC0043352\n")
	ontology := db.content(realdata.Path(db, "vocabulary/doid-rare-2026.obo.gz"))
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, ontology) }))
	db.Cleanup(mirror.Close)
	return map[string]string{
		"DATA": realdata.Path(db, "."), "MIRROR": mirror.URL, "FIRST": fmt.Sprint(time.Now().Unix(), "-0"),
		"PHRASE": strings.Repeat("burning-and-tingling-in-both-feet-at-night,", 20),
		"USER":   db.query(`MATCH (u:User)-->(a:Answer) WITH u, count(a) AS n RETURN u.id ORDER BY n DESC, u.id LIMIT 1`, nil)[0].Values[0].(string),
	}
}

func (db *database) timeCommand(c commandCase, variables map[string]string) {
	var figures []string
	for _, input := range c.inputs {
		var seconds, processor []float64
		for run := range c.runs {
			variables["N"] = strings.TrimSuffix(variables["FIRST"], "0") + fmt.Sprint(run)
			args := strings.Fields(c.name + " " + os.Expand(input, func(name string) string { return variables[name] }))
			cmd := db.userCommand(args)
			seconds = append(seconds, db.runToAnswer(cmd))
			processor = append(processor, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
		}
		figures = append(figures, fmt.Sprintf("%.2f s (processor %.2f)", median(seconds), median(processor)))
	}
	show(c.name, "%s", strings.Join(figures, "; large: "))
}

func (db *database) runToAnswer(cmd *exec.Cmd) (seconds float64) {
	if slices.Contains(cmd.Args, "--listen") {
		var s *server
		defer func() { s.stop() }()
		return timed(func() {
			s = db.startServer(cmd)
			db.expect(db.post(s, "", request(typeAhead, "xerost")), "C0043352")
		})
	}
	var messages strings.Builder
	cmd.Stderr = &messages
	return timed(func() {
		if err := cmd.Run(); err != nil {
			db.Fatalf("%s: %v\n%s", cmd, err, &messages)
		}
	})
}
