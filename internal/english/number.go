package english

import (
	"slices"
	"strings"
)

// numbers holds, for each number, its digits, Roman numeral and word, and then its ordinal in digits and as a word.
var numbers = table("numbers")

const firstOrdinal = 3 // the place in a row of numbers

var doubtfulNumerals = pairs("doubtful-numerals")

// numeralsInDigits gives the digits of each other spelling that can only be a number.
func numeralsInDigits() map[string]string {
	digits := pairs("subtypes")
	for _, row := range numbers {
		digits[row[1]], digits[row[2]] = row[0], row[0]
		digits[row[1]+"th"], digits[row[firstOrdinal+1]] = row[firstOrdinal], row[firstOrdinal]
	}
	for doubtful := range doubtfulNumerals {
		delete(digits, doubtful)
	}
	return digits
}

// NumeralForms returns all the ways to write the number that a folded word
// spells, or nil. The word before it, which may be empty, decides for I, V and X.
func NumeralForms(before, word string) []string {
	if doubtfulNumerals[word] != "" && !numbered[before] {
		return nil
	}
	for _, row := range numbers {
		switch at := slices.Index(row, word); {
		case at >= firstOrdinal:
			return row[firstOrdinal:]
		case at >= 0:
			return row[:firstOrdinal]
		}
	}
	return nil
}

// IsNumber reports whether a word is all digits, as the normal form of "two" and "II" is.
func IsNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// IsNumbered reports whether a folded word is a noun whose kinds go by numbers, such as "stage".
func IsNumbered(word string) bool { return numbered[word] }
