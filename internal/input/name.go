package input

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var compression = regexp.MustCompile(`(?i)\.(gz|bz2|zst|xz)$`)

// Extension is in lower case, and looks through compression: ".csv" for terms.CSV.gz.
func Extension(path string) string {
	return strings.ToLower(filepath.Ext(compression.ReplaceAllString(path, "")))
}

// hidden reports whether a slash-separated path holds a dot file or folder, or
// what macOS and Office leave beside people's files.
func hidden(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == "__MACOSX" || strings.HasPrefix(part, "~$") ||
			strings.HasPrefix(part, ".") && part != "." && part != ".."
	})
}
