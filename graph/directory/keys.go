package directory

import (
	"strings"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// Key finds items in a directory. Keys collide, so it may find a few others too.
type Key uint32

// kind keeps apart the keys that one text gives.
type kind uint64

const (
	codeKind kind = iota
	childKind
	labelKind
	termKind
	chvKind
	matchKind
	wordKind
	questionKind
)

func (k kind) ofText(text string) Key { return k.ofHash(xxh3.HashString(text)) }

func (k kind) ofHash(key uint64) Key { return Key((key + uint64(k)) * 0x9E3779B97F4A7C15 >> 32) }

// Code finds the classes that have or cite a code, in any case, and the mappings that name it.
func Code(code string) Key { return codeKind.ofText(strings.ToLower(code)) }

// Child finds the classes with a parent that may be a code.
func Child(code string) Key { return childKind.ofText(strings.ToLower(code)) }

// Label finds the classes that a label could join.
func Label(label string) Key { return labelKind.ofText(vocabulary.ComparableName(label)) }

// Term finds the classes with a synonym, in any case.
func Term(text string) Key { return termKind.ofText(graph.Key(text)) }

// CHV finds one class of the Consumer Health Vocabulary.
func CHV() Key { return chvKind.ofText("") }

// Match finds the classes with a term that an annotator asks for.
func Match(key uint64) Key { return matchKind.ofHash(key) }

// Word finds one class for each word that an annotator asks for.
func Word(key uint64) Key { return wordKind.ofHash(key) }

// Question finds the questions with a key of annotate.Clues.
func Question(key uint64) Key { return questionKind.ofHash(key) }

// CodesOf returns the codes that a class has or cites.
func CodesOf(class *graph.Class) []string {
	return append(append([]string{class.Code}, class.CUIs...), class.Aliases...)
}
