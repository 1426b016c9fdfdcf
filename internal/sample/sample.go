// Package sample holds the data behind `healthlex demo`. A language model wrote
// all of it: the people and posts are invented, and none of it is medical advice.
package sample

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
)

// The names of what Write puts in its folder.
const (
	// Terms is a term table, which loads as the source sample-terms.
	Terms = "sample-terms.tsv"
	// Questions is a table of questions, which loads as the source sample-questions.
	Questions = "sample-questions.tsv"
	// Forum is a folder in the plain forum layout, which loads as the source sample-forum.
	Forum = "sample-forum"
	// Wiki is a MediaWiki export with category pages under Health and Medicine.
	Wiki = "sample-wiki.xml"
	// Professional is clinical text, a document a line.
	Professional = "sample-professional.txt"
	// Consumer is generated patients' text, a document a line.
	Consumer = "sample-consumer.txt"
)

//go:embed data
var data embed.FS

// Write puts the sample's files in a folder that has none of them, always with the same bytes.
func Write(dir string) error {
	files, err := fs.Sub(data, "data")
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	posts, err := consumerCorpus()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, Consumer), posts, 0o600)
}
