// Package realdata finds the public data sets that tests and benchmarks read.
// They are other people's work and are kept outside the repository.
package realdata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the data file or folder with the slash-separated name, and
// skips the test where it is absent. The data is under HEALTHLEX_TESTDATA, by
// default ../shared/data beside the repository.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("HEALTHLEX_TESTDATA")
	if root == "" {
		_, file, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(file), "..", "..", "..", "shared", "data")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("real data is absent (set HEALTHLEX_TESTDATA): %v", err)
	}
	return path
}
