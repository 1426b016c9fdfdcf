package read

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"healthlex/internal/input"
)

// maxNameRunes keeps the ids that start with a source's name well under graph.MaxTermBytes.
const maxNameRunes = 100

// CheckName refuses what cannot be a source's name. A colon would make the ids
// source:id ambiguous.
func CheckName(name string) error {
	if name == "" || safeName(name) != name {
		return fmt.Errorf("found the source name %q, want at most %d characters without colons, control characters or extra spaces", name, maxNameRunes)
	}
	return nil
}

func safeName(name string) string {
	name = strings.ReplaceAll(input.Tidy(strings.ToValidUTF8(name, "-")), ":", "-")
	return strings.TrimSpace(fmt.Sprintf("%.*s", maxNameRunes, name))
}

func (r *reading) name(own, place string) string {
	return cmp.Or(r.Source, own, Stem(place))
}

// Stem is the name that a source takes from its path: "terms" for data/terms.csv.gz.
func Stem(path string) string { return cmp.Or(safeName(stem(path)), "source") }

var extensions = regexp.MustCompile(`(?i)(\.(gz|bz2|zst|xz|tar|tgz|tbz2?|txz|zip|7z|csv|tsv|tab|psv|txt|md|xls[xm]?|json|jsonl|ndjson|obo|owl|rdf|xml|ttl|nt|n3|skos|babelon|sssom|rrf|stackexchange\.com))+$`)

// stem drops only known extensions, so that terms.2025.csv and terms.2026.csv differ.
func stem(path string) string { return extensions.ReplaceAllString(filepath.Base(path), "") }
