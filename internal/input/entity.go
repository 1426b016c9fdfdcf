package input

import (
	"html"
	"regexp"
	"strings"
)

// entity needs its semicolon, or "pain&notes" would hold a sign for "not".
var entity = regexp.MustCompile(`&#?\w+;`)

// DecodeEntities reads the HTML entities that text from the web keeps. It
// decodes once: "&amp;lt;" is "&lt;".
func DecodeEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, func(written string) string {
		decoded := html.UnescapeString(written)
		if decoded != ";" && strings.HasSuffix(decoded, ";") {
			return written // only its start is an entity, as in "&notes;"
		}
		return decoded
	})
}
