package english

// No list holds every real name, so a misspelling is told from one by the kind of
// its difference. People double letters, swap neighbours, guess vowels and hit the
// next key; they seldom put r for h, which is all that parts Prometrium from
// promethium. Each edit has a cost, as in the noisy channel of Kernighan, Church and
// Gale, "A spelling correction program based on a noisy channel model" (1990), but by
// its kind and not from counts.

import (
	"slices"
	"strings"
)

// LongestRespelt is the most letters of a word whose spelling is repaired.
const LongestRespelt = 32

// The costs of slips.
const (
	silentSlip = 1 // a doubled letter, a silent h, or any difference that cannot be heard
	vowelSlip  = 2 // a vowel added, dropped or changed
	swapSlip   = 2
	nearSlip   = 3 // a consonant dropped, or one for another of like sound or on the next key
	straySlip  = 4 // any other consonant added
	wildSlip   = 6 // any other letter for another
)

// A Policy says how readily a word is taken for a misspelling.
type Policy uint8

// The policies.
const (
	// RunningText is full of names that no vocabulary has, and nobody sees what was repaired.
	RunningText Policy = iota
	// TypedQuery is meant to name a concept, and its writer sees the answer.
	TypedQuery
)

const (
	longWord       = 8  // letters, in which two slips leave a word recognisable
	veryLongWord   = 16 // letters, in which any one may be wrong
	mostLettersOff = 3
)

// allowance is the most that the slips in a word of so many letters may cost.
func (p Policy) allowance(letters int) int {
	switch {
	case letters < 5-int(p) || letters > LongestRespelt:
		return 0
	case letters <= 5:
		return vowelSlip + int(p)
	case letters < longWord:
		return nearSlip + int(p)
	case letters >= veryLongWord:
		return wildSlip
	}
	return straySlip + int(p)
}

// ConsonantSlip is the least cost of a slip that changes a word's SoundKey.
const ConsonantSlip = nearSlip

// CostliestInText is the most that a slip in a word of running text may cost. A word
// with a capital is likelier a name than misspelt, unless the slip is slight.
func CostliestInText(typed string, capitalised bool) int {
	switch {
	case capitalised && len(typed) <= longWord:
		return vowelSlip
	case capitalised:
		return nearSlip
	}
	return RunningText.allowance(len(typed)) + RunningText.familiarBonus(len(typed))
}

// familiarBonus is allowed on top for a word that everyone knows, which is mistyped more often than a name resembles it.
func (p Policy) familiarBonus(letters int) int {
	if p == RunningText && letters >= longWord-1 {
		return 1
	}
	return 0
}

// MayRespell reports whether a folded word is long and plain enough to be recognised through a slip.
func (p Policy) MayRespell(word string) bool {
	return p.allowance(len(word)) > 0 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// Slip reports whether typed, which p may respell, can be a misspelling of meant.
// The lower the cost, the likelier that is.
func (p Policy) Slip(typed, meant string) (cost int, ok bool) {
	if len(meant) > LongestRespelt || max(len(typed)-len(meant), len(meant)-len(typed)) > mostLettersOff {
		return 0, false
	}
	allowed := p.allowance(len(typed))
	most := allowed + p.familiarBonus(len(typed))
	cost = slipCost(typed, meant, most)
	if cost > silentSlip && SoundKey(typed) == SoundKey(meant) {
		// A short word that is neither spelt nor sounded alike is too often a name.
		heard := slipCost(string(AppendSound(nil, typed)), string(AppendSound(nil, meant)), most)
		if heard == 0 || len(typed) >= longWord || p == TypedQuery {
			cost = min(cost, silentSlip+heard)
		}
	}
	return cost, (cost <= allowed || cost <= most && LevelOf(meant) <= Familiar) && !contrasts(typed, meant)
}

// slipCost is the weighted optimal string alignment distance, or anything over most if it is.
func slipCost(typed, meant string, most int) int {
	var rows [3][LongestRespelt + 1]int
	older, above, row := &rows[0], &rows[1], &rows[2]
	var dropped [LongestRespelt]int
	for j := range len(meant) {
		dropped[j] = droppedCost(meant, j)
		above[j+1] = above[j] + dropped[j]
	}
	for i := range len(typed) {
		added := addedCost(typed, i)
		row[0] = above[0] + added
		least := row[0]
		for j := range len(meant) {
			cost := min(above[j]+int(changeCosts[typed[i]%32][meant[j]%32]), above[j+1]+added, row[j]+dropped[j])
			if i > 0 && j > 0 && typed[i] == meant[j-1] && typed[i-1] == meant[j] {
				cost = min(cost, older[j-1]+swapSlip)
			}
			row[j+1], least = cost, min(least, cost, above[j]+swapSlip)
		}
		if least > most {
			return least
		}
		older, above, row = above, row, older
	}
	return above[len(meant)]
}

func droppedCost(word string, i int) int {
	switch c := word[i]; {
	case i > 0 && (c == word[i-1] || c == 'h' && strings.IndexByte("cpst", word[i-1]) < 0):
		return silentSlip
	case isVowel(c) || c == 'y':
		return vowelSlip
	}
	return nearSlip
}

func addedCost(word string, i int) int {
	cost := droppedCost(word, i)
	beside := func(j int) bool { return j >= 0 && j < len(word) && changeCosts[word[i]%32][word[j]%32] <= nearSlip }
	if cost == nearSlip && !beside(i-1) && !beside(i+1) {
		return straySlip
	}
	return cost
}

// changeCosts is what one letter for another costs, by their low five bits.
var changeCosts = func() (costs [32][32]uint8) {
	for a := range costs {
		for b := range costs {
			if a != b {
				costs[a][b] = wildSlip
			}
		}
	}
	lower := func(these, those string, cost uint8) {
		for _, a := range []byte(these) {
			for _, b := range []byte(those) {
				costs[a%32][b%32], costs[b%32][a%32] = min(costs[a%32][b%32], cost), min(costs[b%32][a%32], cost)
			}
		}
	}
	lower("aeiouy", "aeiouy", vowelSlip)
	lower("u", "w", vowelSlip)
	for _, alike := range List("like-sounds") {
		lower(alike, alike, nearSlip)
	}
	keys := append(List("keys"), "")
	for r, row := range keys[:len(keys)-1] {
		below := keys[r+1]
		for i := range len(row) {
			lower(row[i:i+1], row[max(0, i-1):i]+below[min(max(0, i-1), len(below)):min(i+1, len(below))], nearSlip)
		}
	}
	return costs
}()

var contrastingParts = table("contrasts")

// contrasts reports whether two words differ in a part that medicine tells
// things apart by, so that the first is likely a real word too rare to be listed.
func contrasts(typed, meant string) bool {
	return slices.ContainsFunc(contrastingParts, func(parts []string) bool {
		only := func(a, b string) bool {
			return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(a, part) && !strings.Contains(b, part) })
		}
		return only(typed, meant) && only(meant, typed)
	})
}

// IsEverydaySlip reports whether typed is as likely everyday English misspelt as it is
// meant, at that cost: "thier" is "their" even if a vocabulary knows only "thief", and "inthe" is two words.
func IsEverydaySlip(typed, meant string, cost int) bool {
	level := LevelOf(meant)
	rivals := func(letters []byte) bool {
		if !IsEveryday(string(letters)) {
			return false
		}
		word := string(letters)
		return LevelOf(word) < level && Normalize(word) != Normalize(meant) &&
			(cost > silentSlip || string(AppendSound(nil, word)) == string(AppendSound(nil, typed)))
	}
	buffer := make([]byte, 0, LongestRespelt+1)
	// edited puts some letters in place of those from start to end.
	edited := func(start, end int, letters ...byte) []byte {
		return append(append(append(buffer, typed[:start]...), letters...), typed[end:]...)
	}
	anyLetter := func(start, end int) bool {
		for word := edited(start, end, 'a'); word[start] <= 'z'; word[start]++ {
			if rivals(word) {
				return true
			}
		}
		return false
	}
	for i := 1; i <= len(typed); i++ {
		if IsStop(typed[:i]) && IsStop(typed[i:]) {
			return true
		}
		if level > Common && (anyLetter(i, i) || i < len(typed) && (rivals(edited(i, i+1)) || anyLetter(i, i+1)) ||
			i+1 < len(typed) && rivals(edited(i, i+2, typed[i+1], typed[i]))) {
			return true
		}
	}
	return false
}
