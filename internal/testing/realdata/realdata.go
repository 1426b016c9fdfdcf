// Package realdata finds the public data sets that tests and benchmarks read.
// They are other people's work and are kept outside the repository.
package realdata

import (
	"os"
	"path/filepath"
	"testing"
)

// start is where the test process began, which is its package's folder.
var start, _ = os.Getwd()

// Path returns the data file or folder with the slash-separated name, and
// skips the test where it is absent. The data is under HEALTHLEX_TESTDATA, by
// default ../shared/data beside the repository.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("HEALTHLEX_TESTDATA")
	if root == "" {
		root = filepath.Join(Repository(tb), "..", "shared", "data")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("real data is absent (set HEALTHLEX_TESTDATA): %v", err)
	}
	return path
}

// Repository returns the folder that holds go.mod.
func Repository(tb testing.TB) string {
	tb.Helper()
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatalf("found no go.mod above %s", start)
	return ""
}
