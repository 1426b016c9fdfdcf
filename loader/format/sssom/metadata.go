package sssom

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"healthlex/graph"
	"healthlex/graph/notation"
)

// metadata is what is read of a set's YAML.
type metadata struct {
	Title      string   `yaml:"mapping_set_title"`
	Version    string   `yaml:"mapping_set_version"`
	Licence    string   `yaml:"license"`
	Confidence *float64 `yaml:"mapping_set_confidence"`
	// Prefixes gives the start of an IRI for a prefix.
	Prefixes map[string]string `yaml:"curie_map"`
}

// read adds what a text says. One that is no YAML mapping is a mere comment.
func (m *metadata) read(text string) error {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err == nil && len(document.Content) > 0 && document.Content[0].Kind == yaml.MappingNode {
		err = document.Decode(m)
	}
	if err != nil && slices.ContainsFunc([]string{"curie_map:", "mapping_set_", "license:"}, func(key string) bool { return strings.Contains(text, key) }) {
		return fmt.Errorf("found metadata that is not SSSOM's YAML: %w", err)
	}
	return nil
}

// uncomment returns the text of the comments among lines. A spreadsheet pads
// them with separators, and quotes those that hold a comma or a quote.
func uncomment(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		line = strings.TrimRight(line, "\t,; \r")
		if strings.HasPrefix(line, `"#`) {
			line = strings.ReplaceAll(strings.TrimSuffix(line[1:], `"`), `""`, `"`)
		}
		if comment, found := strings.CutPrefix(line, "#"); found {
			text.WriteString(comment + "\n")
		}
	}
	return text.String()
}

// codes spells an id as a CURIE and as an IRI; both are the same for a well-known one.
func (m *metadata) codes(id string) (short, long string) {
	code := notation.Code(id)
	prefix, local, _ := strings.Cut(id, ":")
	start, ok := m.Prefixes[prefix]
	if !ok || graph.IsCUI(code) {
		return code, code
	}
	if known := notation.Code(start + local); known != start+local {
		return known, known
	}
	return code, start + local
}
