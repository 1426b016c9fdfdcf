package english

// Real words are told from others, and common ones from rare ones, by a list
// that is derived from SCOWL; see NOTICE.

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
	Everyday                  // the next 7,000: "fever", "mild"
	Familiar                  // in a small dictionary: "larynx"
	Rare                      // in a large one: "hypotension"
	Name                      // a proper name or an abbreviation
	Unknown
)

// LevelOf returns the level of a word in lower case. Inflections are words of
// their own; possessives and contractions are Unknown.
func LevelOf(word string) Level {
	slot, _ := tables().all.find([]byte(word))
	if *slot == 0 {
		return Unknown
	}
	return Level(*slot & levelMask)
}

// IsEveryday reports whether LevelOf(word) is at most Everyday. It reads a table
// small enough to stay in a processor's cache.
func IsEveryday(word string) bool {
	slot, _ := tables().everyday.find([]byte(word))
	return *slot != 0
}

// wordList has a word a line. A line with a digit gives the level of the words after it.
//
//go:embed words.txt.gz
var wordList []byte

const levelMask = 7

// wordTable is an open-addressed table of fingerprints, each with a level in its
// low bits. Its length is a power of two.
type wordTable []uint32

// find returns the slot that holds word, or the empty one that would, and the word's fingerprint.
func (t wordTable) find(word []byte) (*uint32, uint32) {
	hash := fnv.New64a()
	_, _ = hash.Write(word) // a hash never fails
	spread := hash.Sum64() * 0x9E3779B97F4A7C15
	fingerprint := uint32(spread>>8) &^ levelMask
	for i := spread >> 40; ; i++ {
		if slot := &t[i&uint64(len(t)-1)]; *slot == 0 || *slot&^levelMask == fingerprint {
			return slot, fingerprint
		}
	}
}

func (t wordTable) add(word []byte, level Level) {
	slot, fingerprint := t.find(word)
	*slot = fingerprint | uint32(level)
}

type wordTables struct{ all, everyday wordTable }

var tables = sync.OnceValue(func() *wordTables {
	list, err := gzip.NewReader(bytes.NewReader(wordList))
	if err != nil {
		panic(err) // the list is part of the program
	}
	// These sizes leave about half the slots empty.
	t, level := &wordTables{make(wordTable, 1<<19), make(wordTable, 1<<15)}, Common
	for lines := bufio.NewScanner(list); lines.Scan(); {
		line := lines.Bytes()
		if line[0] <= '9' {
			level = Level(line[0] - '0')
			continue
		}
		t.all.add(line, level)
		if level <= Everyday {
			t.everyday.add(line, level)
		}
	}
	return t
})
