package english

import "strings"

// Equivalents returns the normal words that stand for a normal word, as "renal"
// does for "kidney", or nil. The word is among them, and each of them gives the same list.
func Equivalents(normal string) []string { return equivalents[normal] }

// A compound is an equivalent that may be written as two words.
type compound struct {
	first  string // as written
	second string // in normal form
}

// compounds are listed by their first letter.
var equivalents, compounds = func() (groups map[string][]string, compounds [26][]compound) {
	groups = map[string][]string{}
	for _, row := range table("equivalents") {
		for i, word := range row {
			first, second, parted := strings.Cut(word, "_")
			if parted {
				compounds[first[0]-'a'] = append(compounds[first[0]-'a'], compound{first, Normalize(second)})
			}
			row[i] = Normalize(first + second)
			groups[row[i]] = row
		}
	}
	return groups, compounds
}()
