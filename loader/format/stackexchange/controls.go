package stackexchange

import (
	"bytes"
	"regexp"

	"golang.org/x/text/transform"
)

// forbidden is a reference to a character that XML does not allow. Dumps write
// one for each control character that was pasted into a post.
var forbidden = regexp.MustCompile(`&#(?:x(?i:0{0,3}[0-8bcef]|0{0,2}1[0-9a-f]|fff[ef])|0{0,3}(?:[0-8]|1[124-9]|2[0-9]|3[01]));`)

// longestReference is the most bytes that forbidden matches.
const longestReference = len("&#00031;")

// controlBlanker writes spaces over forbidden references.
type controlBlanker struct{ transform.NopResetter }

func (controlBlanker) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	n := copy(dst, src)
	if n < len(src) {
		err = transform.ErrShortDst
	}
	tail := max(n-longestReference+1, 0)
	if open := bytes.LastIndexByte(src[tail:n], '&'); open >= 0 && (err != nil || !atEOF) {
		if n = tail + open; err == nil {
			err = transform.ErrShortSrc
		}
	}
	for _, span := range forbidden.FindAllIndex(dst[:n], -1) {
		for i := span[0]; i < span[1]; i++ {
			dst[i] = ' '
		}
	}
	return n, n, err
}
