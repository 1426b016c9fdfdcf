package lead

import (
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/loader/mine/wikipedia/wikitext"
)

var (
	synonymField = regexp.MustCompile(`^(?i:synonyms?|(other|alt|alternative)[ _]?names?|aka|trade[ _]?names?)$`)
	listBreak    = regexp.MustCompile(`[\n;•·]`)
	commaBreak   = regexp.MustCompile(`,( or| and)? | or `)
)

// infoboxPairs pairs the subject with each name in the fields that list synonyms.
func infoboxPairs(subject string, fields []wikitext.Field) []Pair {
	var pairs []Pair
	for _, field := range fields {
		if !synonymField.MatchString(field.Name) {
			continue
		}
		name, value := strings.ToLower(field.Name), field.Value()
		pair := Pair{Head: subject, OfSubject: true, Pattern: "infobox " + name, Score: likely}
		if strings.HasPrefix(name, "trade") {
			pair.Hint = graph.Consumer
		}
		for _, item := range items(value) {
			if pair.Name = Clean(item); pair.Name != "" {
				pair.Sentence = tidy(field.Name + ": " + strings.TrimSpace(item))
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// items splits a list at its commas too, unless it has lines or semicolons and
// only one comma in an item, which then is an inverted name: "dystonia, focal".
func items(list string) []string {
	var all []string
	parts := listBreak.Split(aside.ReplaceAllString(list, ""), -1)
	for _, part := range parts {
		if _, names, labelled := strings.Cut(part, ": "); labelled {
			part = names
		}
		if names := commaBreak.Split(part, -1); len(parts) == 1 || len(names) > 2 {
			all = append(all, names...)
		} else if !strings.HasSuffix(part, ":") {
			all = append(all, part)
		}
	}
	return all
}
