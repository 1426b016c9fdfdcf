package text

import "unicode/utf8"

// Offsets converts byte offsets in one text. A call costs the distance from
// the offset of the call before, so offsets taken roughly in order cost one
// pass in all. An invalid byte counts as one code point, as it does in JSON.
type Offsets struct {
	text                      string
	bytes, codePoints, astral int
}

// NewOffsets returns a converter for text.
func NewOffsets(text string) *Offsets { return &Offsets{text: text} }

// CodePoints returns the number of code points before a byte offset, which
// must lie between two characters.
func (o *Offsets) CodePoints(offset int) int {
	o.seek(offset)
	return o.codePoints
}

// UTF16 returns the number of UTF-16 code units before a byte offset, which
// must lie between two characters.
func (o *Offsets) UTF16(offset int) int {
	o.seek(offset)
	return o.codePoints + o.astral
}

func (o *Offsets) seek(offset int) {
	step := 1
	if offset < o.bytes {
		step = -1
	}
	for _, r := range o.text[min(offset, o.bytes):max(offset, o.bytes)] {
		o.codePoints += step
		if utf8.RuneLen(r) == utf8.UTFMax {
			o.astral += step
		}
	}
	o.bytes = offset
}
