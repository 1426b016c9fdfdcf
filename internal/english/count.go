package english

import (
	"strconv"
	"strings"
)

// Thousands writes 12345 as 12,345.
func Thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Counted writes a number with a regular plural noun, in the singular for one.
func Counted(n int, plural string) string {
	switch {
	case n != 1:
		return Thousands(n) + " " + plural
	case strings.HasSuffix(plural, "sses"):
		return "1 " + strings.TrimSuffix(plural, "es")
	default:
		return "1 " + strings.TrimSuffix(plural, "s")
	}
}
