package formula

import "testing"

func TestOnlyFormulasAreEscapedAndAllComeBack(t *testing.T) {
	for text, want := range map[string]string{
		"":          "",
		"gout":      "gout",
		"'tis":      "'tis",
		"=1+1":      "'=1+1",
		"@cmd":      "'@cmd",
		"-ve":       "'-ve",
		"'=escaped": "''=escaped",
	} {
		if got := Escape(text); got != want || Unescape(got) != text {
			t.Errorf("Escape(%q) = %q, which comes back as %q; want %q", text, got, Unescape(got), want)
		}
	}
}
