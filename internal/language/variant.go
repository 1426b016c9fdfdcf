package language

import (
	"strings"

	"golang.org/x/text/language"
)

// Distance is how far the variant of a language that a tag names lies from the
// wanted one; 0 is the same. Where a tag has no script or region it stands for
// the likeliest, so en-US is nearer to en than en-GB is, and zh-Hant to zh-TW.
func Distance(tag, wanted string) int {
	have, want := variant(tag), variant(wanted)
	switch {
	case have == want:
		return 0
	case likely(have.Script()) != likely(want.Script()):
		return 4
	case likely(have.Region()) == likely(want.Region()):
		return 1
	case have.Parent().IsRoot():
		return 2 // it claims no region
	}
	return 3
}

// variant reads a language as Parse does, and keeps any script or region.
func variant(name string) language.Tag {
	code, _ := Parse(name)
	if i := strings.IndexAny(name, "-_"); i > 0 {
		code += name[i:]
	}
	return language.Make(code)
}

func likely[T language.Script | language.Region](part T, _ language.Confidence) T { return part }
