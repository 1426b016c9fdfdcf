package language

import (
	"fmt"
	"testing"
)

func TestParse(t *testing.T) {
	for name, want := range map[string]string{
		"en": "en", " EN-gb": "en", "zh_CN": "zh", "ENG": "en", "FRE": "fr", "English (US)": "en", "中文": "zh", "yue": "yue", "": "", "Elvish": "",
	} {
		if got, err := Parse(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v, want %q", name, got, err, want)
		}
	}
}

func ExampleParse() {
	fmt.Println(Parse("pt-BR"))
	// Output: pt <nil>
}
