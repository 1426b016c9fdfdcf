// Package english tells real English words from others, and common ones from
// rare ones. Its list is derived from SCOWL; see NOTICE.
package english

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed"
	"hash/fnv"
	"sync"
)

//go:generate ./generate.sh

// Level says how widely a word is known. A lower level is a commoner word.
type Level uint8

// The levels.
const (
	Common   Level = 1 + iota // the first 4,000 words: "back", "fit"
	Everyday                  // the next 8,000: "fever", "mild"
	Familiar                  // in a small dictionary: "larynx"
	Rare                      // in a large one: "hypotension"
	Name                      // a proper name or an abbreviation
	Unknown
)

// LevelOf returns the level of a word in lower case. Inflections are words of
// their own; possessives and contractions are Unknown.
func LevelOf(word string) Level {
	slot, _ := words().find([]byte(word))
	if *slot == 0 {
		return Unknown
	}
	return Level(*slot & levelMask)
}

// wordList has a word a line. A line with a digit gives the level of the words after it.
//
//go:embed words.txt.gz
var wordList []byte

const (
	slotBits  = 19 // leaves two slots in five empty
	levelMask = 7
)

// wordTable is an open-addressed table of fingerprints, each with a level in its low bits.
type wordTable [1 << slotBits]uint32

// find returns the slot that holds word, or the empty one that would, and the word's fingerprint.
func (t *wordTable) find(word []byte) (*uint32, uint32) {
	hash := fnv.New64a()
	_, _ = hash.Write(word) // a hash never fails
	spread := hash.Sum64() * 0x9E3779B97F4A7C15
	fingerprint := uint32(spread>>8) &^ levelMask
	for i := spread >> (64 - slotBits); ; i++ {
		if slot := &t[i%(1<<slotBits)]; *slot == 0 || *slot&^levelMask == fingerprint {
			return slot, fingerprint
		}
	}
}

var words = sync.OnceValue(func() *wordTable {
	list, err := gzip.NewReader(bytes.NewReader(wordList))
	if err != nil {
		panic(err) // the list is part of the program
	}
	table, level := new(wordTable), uint32(0)
	for lines := bufio.NewScanner(list); lines.Scan(); {
		if line := lines.Bytes(); line[0] <= '9' {
			level = uint32(line[0] - '0')
		} else {
			slot, fingerprint := table.find(line)
			*slot = fingerprint | level
		}
	}
	return table
})
