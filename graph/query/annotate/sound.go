package annotate

import (
	"iter"
	"strings"
)

// soundOf respells a word with one letter for each sound, no doubled letters and no silent ones.
func soundOf(word string) string {
	sound := make([]byte, 0, longestCorrected)
	for i := 0; i < len(word); i++ {
		c, rest := word[i], word[i+1:]
		switch {
		case c == 'h' && i > 0, c == 'p' && i == 0 && (rest[0] == 'n' || rest[0] == 's'):
			continue
		case c == 'p' && strings.HasPrefix(rest, "h"):
			c = 'f'
		case c == 'z', c == 'c' && rest != "" && strings.IndexByte("eiy", rest[0]) >= 0:
			c = 's'
		case c == 'c', c == 'q':
			c = 'k'
		case c == 'y':
			c = 'i'
		}
		if len(sound) == 0 || sound[len(sound)-1] != c {
			sound = append(sound, c)
		}
	}
	return string(sound)
}

// consonants are those that soundOf leaves after a word's first letter.
const consonants = "bdfgjklmnprstvwx"

// consonantValue is zero for other letters.
var consonantValue = func() (values [256]uint64) {
	for _, c := range []byte(consonants) {
		values[c] = mix(uint64(c))
	}
	return values
}()

// consonantSum hashes a sound's first letter and the multiset of its other consonants.
func consonantSum(sound string) uint64 {
	sum := uint64(sound[0])
	for _, c := range []byte(sound[1:]) {
		sum += consonantValue[c]
	}
	return sum
}

// sumsNear yields the consonantSum of each sound with one consonant more, fewer or changed.
func sumsNear(sound string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		sum := consonantSum(sound)
		for _, removed := range []byte("a" + sound[1:]) {
			for _, added := range []byte("a" + consonants) {
				if removed != added && (removed == 'a' || consonantValue[removed] != 0) &&
					!yield(sum-consonantValue[removed]+consonantValue[added]) {
					return
				}
			}
		}
	}
}
