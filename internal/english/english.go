// Package english is what every query and miner knows of English: where its
// words break, which of them are one, and which may stand for another.
//
// A word has three forms, each coarser than the last. Folded, it ignores case
// and accents. Normal, it also ignores possessives, inflection, British spelling
// and how a number is written. Its root also ignores the endings that make one
// part of speech from another. The last two are keys, and not fit to be shown.
//
// The lists are data, in lists/, and were written by a model from general
// knowledge. A line "[name]" opens a list, and one that starts with # is a comment.
package english

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed lists
var listFiles embed.FS

// lists holds the lines of each list.
var lists = func() map[string][]string {
	all := map[string][]string{}
	paths, _ := fs.Glob(listFiles, "lists/*.txt") // the pattern is well formed
	for _, path := range paths {
		content, _ := listFiles.ReadFile(path) // Glob found it
		name := ""
		for line := range strings.Lines(string(content)) {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				name = strings.Trim(line, "[]")
			default:
				all[name] = append(all[name], line)
			}
		}
	}
	return all
}()

// Lines returns the lines of a list. It panics if there is no such list.
func Lines(name string) []string {
	if lists[name] == nil {
		panic("english: no list is named " + name)
	}
	return lists[name]
}

// List returns the words of a list, as they are written there.
func List(name string) []string { return strings.Fields(strings.Join(Lines(name), " ")) }

// Set holds the words of a list, as they are written there.
func Set(name string) map[string]bool { return setOf(List(name)) }

// NormalSet holds the normal forms of the words of a list.
func NormalSet(name string) map[string]bool { return setOf(NormalList(name)) }

// NormalList returns the normal forms of the words of a list.
func NormalList(name string) []string {
	words := List(name)
	for i, word := range words {
		words[i] = Normalize(word)
	}
	return words
}

func setOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

// pairs reads a list whose items are "key:value".
func pairs(name string) map[string]string {
	values := map[string]string{}
	for _, pair := range List(name) {
		key, value, _ := strings.Cut(pair, ":")
		values[key] = value
	}
	return values
}

// table returns the words of each line of a list.
func table(name string) [][]string {
	var rows [][]string
	for _, line := range Lines(name) {
		rows = append(rows, strings.Fields(line))
	}
	return rows
}
