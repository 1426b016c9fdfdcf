//go:build linux

package bench

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"healthlex/internal/testing/generate"
	"healthlex/internal/testing/realdata"
)

func referenceFiles(b *testing.B) (paths []string) {
	for _, name := range []string{
		"vocabulary/hp-2024.json.gz", "vocabulary/doid-2018.json.gz", "vocabulary/medquad-topics.tsv.gz",
		"questions/MedQuAD.tar.gz", "questions/lay-questions.jsonl.gz",
	} {
		paths = append(paths, realdata.Path(b, name))
	}
	return paths
}

func BenchmarkReferenceFiles(b *testing.B) {
	paths, l := referenceFiles(b), newLab(b)
	for b.Loop() {
		db := l.newDatabase()
		show("load of the five files", "%v", db.load(paths...))
		s := db.serve()
		show("server ready", "%v", s.ready)
		db.measureReviews(s)
		s.stop()
		db.stop()
	}
}

func BenchmarkVocabulary(b *testing.B) {
	l := newLab(b)
	path := l.write("terms.tsv", generate.Usual.WriteVocabulary)
	for b.Loop() {
		db := l.newDatabase()
		ours := db.load(path)
		show("first load", "%v", ours)
		graph := db.copyGraph()
		db.measureMemory()
		db.stop()
		merging := l.merge(graph)
		show("UNWIND … MERGE", "%.1f s: ours is %.2f times as fast", merging, merging/ours.seconds)
	}
}

func BenchmarkBackup(b *testing.B) {
	l := newLab(b)
	path := l.write("terms.tsv", generate.Usual.WriteVocabulary)
	for b.Loop() {
		db, backup := l.newDatabase(), filepath.Join(b.TempDir(), "backup.dump")
		first := db.load(path)
		seconds := timed(func() { l.check(db.Backup(b.Context(), backup)) })
		show("backup", "%.1f s: %.2f times the first load", seconds, seconds/first.seconds)
		show("restore", "%.1f s", timed(func() { l.check(db.Restore(b.Context(), backup, nil)) }))
		db.stop()
	}
}

func BenchmarkUsualSize(b *testing.B) { benchmarkSize(b, 1) }

func BenchmarkTenTimes(b *testing.B) { benchmarkSize(b, 10) }

func benchmarkSize(b *testing.B, times int) {
	l, data := newLab(b), generate.Usual
	data.Concepts, data.Questions = times*data.Concepts, times*data.Questions
	later := data
	later.Changed = 0.01
	for b.Loop() {
		db := l.newDatabase()
		first := db.load(l.write("terms.tsv", data.WriteVocabulary), l.write("questions.jsonl", data.WriteQuestions))
		show("first load", "%v", first)
		reload := db.load(l.write("terms.tsv", later.WriteVocabulary))
		show("reload with 1% changed", "%v: %.2f of the first", reload, reload.seconds/first.seconds)
		show("ten rows", "%v", db.load(l.write("ten.tsv", tenRows(data, func(i int) int { return 1000 * i }))))
		random := rand.New(rand.NewPCG(1, 2))
		asked := tenRows(data, func(int) int { return data.Asked(random) })
		show("ten rows, drawn as questions mention them", "%v", db.load(l.write("asked.tsv", asked)))
		db.measureServing(later, times == 1)
		db.stop()
	}
}

// tenRows gives ten concepts a lay name each.
func tenRows(data generate.Data, concept func(row int) int) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := fmt.Fprintln(w, "id\tterm\tlay")
		for i := 0; i < 10 && err == nil; i++ {
			c := data.Concept(concept(i))
			_, err = fmt.Fprintf(w, "%s\t%s\tnagging %s\n", c.ID, c.Name, c.Name)
		}
		return err
	}
}
