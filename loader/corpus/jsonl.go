package corpus

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// textFields are the fields of a JSON record that hold prose, in reading order.
var textFields = []string{"subject", "title", "question", "text", "body", "content", "abstract", "answer"}

// recordText joins the prose of one JSON Lines record. An abstract's title is
// left out, as it is from PubMed XML.
func recordText(line string) (string, error) {
	if strings.TrimSpace(line) == "" {
		return "", nil
	}
	var record map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &record); err != nil {
		return "", fmt.Errorf("want a JSON object on each line: %w", err)
	}
	names := slices.Sorted(maps.Keys(record))
	fields := make(map[string]json.RawMessage, len(record))
	for _, name := range names {
		fields[strings.ToLower(name)] = record[name]
	}
	if fields["abstract"] != nil {
		delete(fields, "title")
	}
	var parts []string
	for _, name := range textFields {
		var text string
		if json.Unmarshal(fields[name], &text) == nil {
			parts = append(parts, text)
		}
	}
	if parts == nil {
		return "", fmt.Errorf("found the fields %q, want text in one of %s", names, strings.Join(textFields, ", "))
	}
	return join(parts...), nil
}
