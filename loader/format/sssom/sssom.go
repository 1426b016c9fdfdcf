// Package sssom reads the exact matches of a mapping set in the Simple Standard
// for Sharing Ontological Mappings (SSSOM/TSV).
package sssom

import (
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/sheet"
	"healthlex/loader/format/ontology"
)

// Columns are the columns that are read. A mapping of a plain text has no subject_id.
var Columns = []sheet.Column{
	{Name: "subject_id"},
	{Name: "predicate_id", Required: true},
	{Name: "object_id", Required: true},
	{Name: "predicate_modifier"},
}

const noTermFound = "sssom:NoTermFound"

// Read returns the exact matches, and what it left out. SKOS concepts keep their
// IRIs as codes, so a match whose prefix is not well known is also given by IRI.
// Metadata is the YAML of a set that keeps it in a file of its own, or empty.
func Read(s *sheet.Sheet, metadata string) (*graph.Facts, graph.Skips, error) {
	if err := s.Bind(Columns...); err != nil {
		return nil, nil, err
	}
	source, prefixes := readMetadata(append(strings.Split(metadata, "\n"), s.Preamble()...))
	facts, skips := &graph.Facts{Source: source}, graph.Skips{}
	for row, err := range s.Rows() {
		subject, object := row.Get("subject_id"), row.Get("object_id")
		switch {
		case err != nil:
			return nil, nil, err
		case !isExact(row.Get("predicate_id")):
			skips["mappings that are not exact matches"]++
		case strings.EqualFold(row.Get("predicate_modifier"), "Not"):
			skips["negated mappings"]++
		case subject == "" || object == "" || subject == noTermFound || object == noTermFound:
			skips["mappings without a subject or object"]++
		default:
			var short, long graph.Mapping
			short.Subject, long.Subject = prefixes.codes(subject)
			short.Object, long.Object = prefixes.codes(object)
			if facts.Mappings = append(facts.Mappings, short); long != short {
				facts.Mappings = append(facts.Mappings, long)
			}
		}
	}
	return facts, skips, nil
}

func isExact(predicate string) bool {
	name := notation.LocalName(predicate)
	return strings.EqualFold(name, "exactMatch") || name == "equivalentClass" || name == "sameAs"
}

// curieMap gives the start of an IRI for a prefix.
type curieMap map[string]string

// codes spells an id as a CURIE and as an IRI; both are the same for a well-known one.
func (m curieMap) codes(id string) (short, long string) {
	code := notation.Code(id)
	prefix, local, _ := strings.Cut(id, ":")
	start, ok := m[prefix]
	if !ok || graph.IsCUI(code) {
		return code, code
	}
	if known := notation.Code(start + local); known != start+local {
		return known, known
	}
	return code, start + local
}

var metadataLine = regexp.MustCompile(`^(?:"?#)?( *)"?([\w.-]+)"?:\s*["']*(.*?)["'\s,;]*$`)

// readMetadata reads the keys that it needs from lines of YAML, bare or in comments.
func readMetadata(lines []string) (graph.Source, curieMap) {
	source, prefixes := graph.Source{Format: graph.FormatSSSOM}, curieMap{}
	section, margin := "", -1
	for _, line := range lines {
		m := metadataLine.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		indent, key, value := len(m[1]), m[2], m[3]
		if margin >= 0 && indent > margin {
			if section == "curie_map" {
				prefixes[key] = value
			}
			continue
		}
		switch section, margin = key, indent; key {
		case "mapping_set_title":
			source.Title = value
		case "mapping_set_version":
			source.Version = ontology.Release(value)
		case "license":
			source.Licence = value
		}
	}
	return source, prefixes
}
