package english

import (
	"iter"
	"math/rand/v2"
	"strings"
)

// AppendSound appends a folded word respelt with one letter for each sound, no
// doubled letters and no silent ones: "diareah" and "diarrhea" give "diarea".
func AppendSound(dst []byte, word string) []byte {
	start := len(dst)
	for i := range len(word) {
		c, rest := word[i], word[i+1:]
		switch {
		case c == 'h' && i > 0, c == 'p' && i == 0 && (strings.HasPrefix(rest, "n") || strings.HasPrefix(rest, "s")):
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
		if len(dst) == start || dst[len(dst)-1] != c {
			dst = append(dst, c)
		}
	}
	return dst
}

// consonants are those that a sound may have after its first letter.
const consonants = "bdfgjklmnprstvwx"

// consonantValues are random, and zero for other letters.
var consonantValues = func() (values [256]uint64) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []byte(consonants) {
		values[c] = random.Uint64()
	}
	return values
}()

// SoundKey hashes the first sound of a word that is not empty, and the multiset
// of its other consonants. It is a sum, as in anagram hashing (Reynaert, "Text
// induced spelling correction", 2004), so changing one consonant is an addition.
func SoundKey(word string) uint64 {
	var buffer [LongestRespelt]byte
	sound := AppendSound(buffer[:0], word)
	sum := uint64(sound[0])
	for _, c := range sound[1:] {
		sum += consonantValues[c]
	}
	return sum
}

// SoundKeysNear yields the SoundKey of each word with one consonant more, fewer or changed.
func SoundKeysNear(word string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		sum, sound := SoundKey(word), AppendSound(nil, word)
		sound[0] = 'a' // stands for no consonant
		for _, removed := range sound {
			for _, added := range []byte("a" + consonants) {
				if removed != added && (removed == 'a' || consonantValues[removed] != 0) &&
					!yield(sum-consonantValues[removed]+consonantValues[added]) {
					return
				}
			}
		}
	}
}
