//go:build linux

package bench

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"healthlex/internal/testing/generate"
	"healthlex/internal/testing/neo4jtest"
)

// BenchmarkFirstLoad times a newcomer's first load, from the command to the first answer, by turns with neo4j-admin.
func BenchmarkFirstLoad(b *testing.B) {
	const rounds, goal = 3, 1.3
	l := newLab(b)
	terms, questions := l.write("terms.tsv", generate.Usual.WriteVocabulary), l.write("questions.jsonl", generate.Usual.WriteQuestions)
	for _, input := range []struct {
		name  string
		paths []string
	}{{"vocabulary", []string{terms}}, {"with questions", []string{terms, questions}}} {
		b.Run(input.name, func(b *testing.B) {
			for l := (&lab{b, l.dir}); b.Loop(); {
				var ours, theirs, ourWork, theirWork []float64
				for range rounds {
					db := &database{lab: l, Server: neo4jtest.Own(b)}
					before := db.workDone()
					load := db.firstLoad(nil, input.paths...)
					load.seconds += timed(func() { db.findFirst(generate.Usual.Concept(0).Name) })
					ourWork = append(ourWork, db.workDone()-before)
					db.start()
					graph := db.copyGraph()
					db.stop()
					seconds, work := l.adminImport(graph)
					ours, theirs, theirWork = append(ours, load.seconds), append(theirs, seconds), append(theirWork, work)
					show("a round", "%v in all; neo4j-admin %.1f s", load, seconds)
				}
				show("first load and answer", "%.1f s", median(ours))
				show("neo4j-admin import, start and indexes", "%.1f s: ours takes %.2f times that (goal: %v)", median(theirs), median(ours)/median(theirs), goal)
				show("processor time", "%.1f s; neo4j-admin %.1f s", median(ourWork), median(theirWork))
			}
		})
	}
}

var umlsConcepts = flag.Int("umls", 0, "run BenchmarkUMLS with so many `concepts`; all of UMLS has 3500000, and needs 45 GB of disk")

// All of UMLS is to load within umlsGoal, in MB, and a load that passes memoryLimit is ended.
const umlsGoal, memoryLimit = 16_000, 17_000

// BenchmarkUMLS loads a generated Metathesaurus into a new home, and serves it.
func BenchmarkUMLS(b *testing.B) {
	if *umlsConcepts == 0 {
		b.Skip("it needs -args -umls CONCEPTS")
	}
	l, release := newLab(b), generate.UMLS{Seed: 1, Concepts: *umlsConcepts}
	l.check(os.Mkdir(l.path("umls"), 0o700))
	names, err := release.Write(l.path("umls"))
	l.check(err)
	show("generated", "%d concepts, %d names", release.Concepts, names)
	r, typed := rand.New(rand.NewPCG(1, 2)), make([]string, 20_000)
	for i := range typed {
		name := strings.ToLower(release.Name(r.IntN(release.Concepts)))
		typed[i] = strings.TrimSpace(name[:min(len(name), 3+r.IntN(14))])
	}
	for b.Loop() {
		db := &database{lab: l, Server: neo4jtest.Own(b)}
		before := db.workDone()
		load := db.firstLoad(func(line string, sofar run) { show(fmt.Sprintf("%.52s", line), "%v", sofar) }, l.path("umls"))
		show("first load", "%v in all (goal: %d MB), %.0f s of processor time", load, umlsGoal, db.workDone()-before)
		show("on disk", "%s", strings.Join(strings.Fields(db.output(du(db.Home, "neo4j", "index"))), " "))
		show("first search from the command line", "%.1f s", timed(func() { db.findFirst(release.Name(0)) }))
		s := db.startServer(db.inHome("serve", "--listen", "127.0.0.1:0"))
		show("server ready", "%v (goal: 10 s), of which %.0f MB are its own and not mapped", s.ready, megabytes(s.Cmd, "RssAnon"))
		show("type-ahead", "%v (goal: 1 ms)", db.hammer(s, typeAhead, typed))
		s.stop()
		db.stop()
	}
}

// workDone is the processor time of the programs that have ended, with their children, and of the database if it runs.
func (db *database) workDone() float64 {
	var ended syscall.Rusage
	db.check(syscall.Getrusage(syscall.RUSAGE_CHILDREN, &ended))
	seconds := time.Duration(ended.Utime.Nano() + ended.Stime.Nano()).Seconds()
	status, err := db.Status()
	if db.check(err); status.Running {
		seconds += db.processorSeconds(&server{Cmd: commandOf(status.PID)})
	}
	return seconds
}

func commandOf(pid int) *exec.Cmd { return &exec.Cmd{Process: &os.Process{Pid: pid}} }

func du(dir string, folders ...string) *exec.Cmd {
	cmd := exec.Command("du", append([]string{"-sh"}, folders...)...)
	cmd.Dir = dir
	return cmd
}

// inHome is a user's command, with the encoder off.
func (db *database) inHome(args ...string) *exec.Cmd {
	return db.userCommand(args, "HEALTHLEX_ENCODER_MODEL=off")
}

func (db *database) findFirst(name string) {
	if found := db.output(db.inHome("search", name)); !strings.Contains(found, "C0000001") {
		db.Fatalf("a search for %s found:\n%s", name, found)
	}
}

// firstLoad counts the memory of healthlex, the importer and Neo4j together. Said, unless nil, is given each line that the load prints, but for its progress.
func (db *database) firstLoad(said func(line string, sofar run), paths ...string) (r run) {
	cmd, start := db.inHome(append([]string{"load"}, paths...)...), time.Now()
	output, err := cmd.StdoutPipe()
	db.check(err)
	cmd.Stderr = cmd.Stdout
	db.check(cmd.Start())
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	var all strings.Builder
	for look, more := time.Tick(100*time.Millisecond), true; more; {
		var line string
		select {
		case <-look:
			if r.megabytes = max(r.megabytes, familyMegabytes(cmd.Process.Pid)); r.megabytes > memoryLimit {
				_ = cmd.Process.Signal(os.Interrupt) // which ends the importer too; a second ends the load at once
			}
		case line, more = <-lines:
			if r.seconds = time.Since(start).Seconds(); said != nil && line != "" && !strings.HasSuffix(line, "%") {
				said(line, r)
			}
			fmt.Fprintln(&all, line)
		}
	}
	if err := cmd.Wait(); err != nil || !strings.Contains(all.String(), "Importing") {
		db.Fatalf("%s ended with %v after %v, and was to import:\n%s", cmd, err, r, &all)
	}
	return r
}

// familyMegabytes is the resident memory of a process and its children.
func familyMegabytes(pid int) float64 {
	total := megabytes(commandOf(pid), "VmRSS")
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // a thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			// Until it has become Java, a new child shows its parent's memory.
			if name, _ := os.ReadFile("/proc/" + child + "/comm"); string(name) == "java\n" {
				id, _ := strconv.Atoi(child)
				total += familyMegabytes(id)
			}
		}
	}
	return total
}
