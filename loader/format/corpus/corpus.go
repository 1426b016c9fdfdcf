// Package corpus streams the documents that miners learn from.
package corpus

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Corpus yields documents, none of them blank, until they end or one error
// does. It may be ranged over again and then yields the same.
type Corpus = iter.Seq2[string, error]

// headBytes is how much of a file its format is told from.
const headBytes = 4096

var xmlStart = regexp.MustCompile(`^\s*<(\?xml|!DOCTYPE Pubmed|PubmedArticle)`)

var (
	errStopped     = errors.New("stopped by the caller")
	errNoDocuments = errors.New("found no documents: want text with a document a line, a table, JSON Lines or PubMed XML")
)

// Files reads files, folders and archives, compressed or not, anew on each
// pass. A file is text with a document a line, JSON or PubMed XML, known by its
// content, or a table, known by its name. A path without any document is an
// error. No paths give nil.
func Files(encoding input.Encoding, paths ...string) Corpus {
	if len(paths) == 0 {
		return nil
	}
	return func(yield func(string, error) bool) {
		for _, root := range paths {
			if err := walk(root, encoding, yield); err != nil {
				if !errors.Is(err, errStopped) {
					yield("", err)
				}
				return
			}
		}
	}
}

// Texts is the corpus of the given documents.
func Texts(documents ...string) Corpus {
	return func(yield func(string, error) bool) {
		for _, document := range documents {
			if strings.TrimSpace(document) != "" && !yield(document, nil) {
				return
			}
		}
	}
}

// Questions is the corpus of each question's subject and body. No questions give nil.
func Questions(questions []graph.Question) Corpus {
	if len(questions) == 0 {
		return nil
	}
	return func(yield func(string, error) bool) {
		for _, q := range questions {
			if document := strings.TrimSpace(join(q.Subject, q.Body)); document != "" && !yield(document, nil) {
				return
			}
		}
	}
}

func walk(root string, encoding input.Encoding, yield func(string, error) bool) error {
	found := false
	// Callers stop a pass by ending their loop, so the walk needs no context of theirs.
	err := input.Walk(context.Background(), root, nil, func(file input.File) error {
		if file.Hidden || file.Name() != filepath.Clean(root) && accompanies(file.Name()) {
			return nil
		}
		for document, err := range read(file, encoding) {
			if err != nil {
				return err
			}
			if document = strings.TrimSpace(input.DecodeEntities(document)); document == "" {
				continue
			}
			found = true
			if !yield(document, nil) {
				return errStopped
			}
		}
		return nil
	})
	if err == nil && !found {
		return input.Named(root, errNoDocuments)
	}
	return err
}

// accompanies reports whether a file of a folder or archive is about the corpus,
// not of it. A PubMed download has a README, checksums and pages of statistics.
func accompanies(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return sheet.NamedAsNotes(name) || input.Extension(name) == ".md5" || strings.HasSuffix(name, "_stats.html")
}

func read(file input.File, encoding input.Encoding) Corpus {
	text := bufio.NewReaderSize(input.Text(encoding.Decode(file)), headBytes)
	head, err := input.Peek(text, headBytes)
	switch {
	case err != nil:
		return failed(err)
	case xmlStart.Match(head):
		return abstracts(text)
	case sheet.NamedAsTable(file.Name()), sheet.IsJSON(head), input.IsZip(head), input.Foreign(head) != nil:
		return rows(text)
	}
	return lines(text)
}

func lines(r io.Reader) Corpus {
	return func(yield func(string, error) bool) {
		lines := input.NewLines(r)
		for lines.Scan() {
			if !yield(lines.Text(), nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield("", err)
		}
	}
}

func failed(err error) Corpus {
	return func(yield func(string, error) bool) { yield("", err) }
}

// join puts each part on a line of its own, so that each ends a sentence.
func join(parts ...string) string { return strings.Join(parts, "\n") }
