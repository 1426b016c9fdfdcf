package snomed

import (
	"regexp"
	"strings"
)

// The names that the specification gives files.

var (
	fileName    = regexp.MustCompile(`^x?(sct2|der2)_`)
	deltaName   = regexp.MustCompile(`^x?(sct2|der2)_.*Delta[-_.]`)
	extraName   = regexp.MustCompile(`^x?(doc|tls|zres2?)_.*_\d{8}\.`)
	besideNames = regexp.MustCompile(`^x?sct2_(Concept|Description|Relationship|TextDefinition)[_.]`)
)

// Named reports whether a file has the name of a table of RF2.
func Named(name string) bool { return fileName.MatchString(name) }

// NamedAsExtra reports whether a file has the name of a release's documents, tools or resources.
func NamedAsExtra(name string) bool { return extraName.MatchString(name) }

// Completes reports whether a file is read with the named one, if it lies beside it.
// The descriptions alone do not say which concepts are inactive.
func Completes(named, other string) bool {
	return strings.Contains(named, "sct2_Description") && !strings.Contains(other, "sct2_Description") && besideNames.MatchString(other)
}
