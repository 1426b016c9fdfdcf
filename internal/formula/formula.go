// Package formula keeps text from running as a formula when a spreadsheet
// program opens a CSV or TSV file.
package formula

import "strings"

// Escape puts an apostrophe before text that a spreadsheet would compute.
// Text that already looks escaped gets one more, so that Unescape restores it.
func Escape(text string) string {
	if computes(strings.TrimLeft(text, "'")) {
		return "'" + text
	}
	return text
}

// Unescape undoes Escape.
func Unescape(text string) string {
	if rest, quoted := strings.CutPrefix(text, "'"); quoted && computes(strings.TrimLeft(rest, "'")) {
		return rest
	}
	return text
}

func computes(text string) bool { return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 }
