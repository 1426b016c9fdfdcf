package obo

import (
	"fmt"
	"regexp"
	"strings"

	"healthlex/graph/notation"
	"healthlex/internal/input"
)

// word is a value's first word, which leaves its description and comment behind.
func word(value string) string {
	if end := strings.IndexAny(value, " \t!{"); end >= 0 {
		value = value[:end]
	}
	return unescape(value)
}

func code(value string) string { return notation.Code(word(value)) }

var qualifiers = regexp.MustCompile(`\s\{[^\s=]+=.*\}$`)

var marksQualifier = regexp.MustCompile(`\s\{(?:[^{}]*, )?marks="([^"]*)"`)

// marks reads the qualifier in which an export says what OBO has no place for.
func marks(value string) notation.Marks {
	if strings.Contains(value, `marks="`) {
		if m := marksQualifier.FindStringSubmatch(value); m != nil {
			return notation.Marks(m[1])
		}
	}
	return ""
}

var sourceQualifier = regexp.MustCompile(`[{ ,]source="([^"]*)"`)

// sources reads the qualifiers that say where a value comes from.
func sources(value string) (found []string) {
	if strings.Contains(value, `source="`) {
		for _, m := range sourceQualifier.FindAllStringSubmatch(value, -1) {
			found = append(found, m[1])
		}
	}
	return found
}

// plain is an unquoted value without its qualifiers and comment. Only a "!"
// after a space starts a comment, since writers do not escape one in a name.
func plain(value string) string {
	value, _, _ = strings.Cut(value, " !")
	if value = strings.TrimSpace(value); strings.HasSuffix(value, "}") {
		value = qualifiers.ReplaceAllString(value, "")
	}
	return unescape(value)
}

// quoted reads the quoted text that value starts with.
func quoted(value string) (text, rest string, err error) {
	for i := 1; i < len(value) && value[0] == '"'; i++ {
		switch value[i] {
		case '\\':
			i++
		case '"':
			return unescape(value[1:i]), value[i+1:], nil
		}
	}
	return "", "", fmt.Errorf("found %q, want a text between quotes", input.Excerpt(value))
}

// property reads `name "text"` or `name id`.
func property(value string) (name, object string) {
	name, object, _ = strings.Cut(value, " ")
	object = strings.TrimSpace(object)
	if strings.HasPrefix(object, `"`) {
		if text, _, err := quoted(object); err == nil {
			return name, text
		}
	}
	return name, word(object)
}

var escapes = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\W`, " ", `\`, "")

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapes.Replace(text)
}
