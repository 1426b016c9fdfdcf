//go:build linux

package bench

import (
	"strings"
	"testing"

	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/read"
)

// BenchmarkOpenVocabulary loads the open vocabulary and the real questions in one command.
func BenchmarkOpenVocabulary(b *testing.B) {
	const goalSeconds, goalMegabytes = 90, 1500
	l := newLab(b)
	args := l.openFiles()
	for b.Loop() {
		db := l.newDatabase()
		show("load of the open vocabulary and the questions", "%v (goal: %d s, %d MB)", db.load(args...), goalSeconds, goalMegabytes)
		s := db.serve()
		show("server ready", "%v", s.ready)
		s.stop()
		db.stop()
	}
}

// openFiles are the arguments that load the open vocabulary and the real questions.
func (l *lab) openFiles() []string {
	args := []string{"--register", "professional", realdata.Path(l, ranktest.MedQuAD), realdata.Path(l, ranktest.LayQuestions)}
	for _, file := range ranktest.OpenFiles {
		args = append(args, l.headedByRoles(realdata.Path(l, file.Name), file.Options.Columns))
	}
	return args
}

// headedByRoles copies a table whose columns must be chosen, with their roles
// as headers, since one command has one set of --column flags.
func (l *lab) headedByRoles(path string, columns map[string]string) string {
	if len(columns) == 0 {
		return path
	}
	table := l.content(path)
	for role, header := range columns {
		table = strings.Replace(table, header, role, 1)
	}
	return l.writeText(read.Stem(path)+".csv", table)
}
