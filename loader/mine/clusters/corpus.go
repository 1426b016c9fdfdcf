package clusters

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"healthlex/internal/input"
	"healthlex/loader/format/conllu"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/read"
)

// headBytes is how much of a file tells whether it is CoNLL-U.
const headBytes = 4096

var errPipe = errors.New("only CoNLL-U can be read from a pipe: save text to a file first")

// Corpus is tagged text in one language, and the names of its parts.
type Corpus struct {
	*tagged.Corpus
	Names []string
}

// NewCorpus returns an empty corpus in a language, given by its ISO code.
func NewCorpus(lang string) *Corpus { return &Corpus{Corpus: tagged.NewCorpus(lang)} }

// NameOf returns the name for the clustering of a file or folder.
func NameOf(path string) string { return strings.TrimSuffix(read.Stem(path), ".conllu") }

// AddDocuments tags English documents and adds them.
func (c *Corpus) AddDocuments(ctx context.Context, name string, documents corpus.Corpus) error {
	c.Names = append(c.Names, name)
	return c.AddText(ctx, documents)
}

// AddPath adds a file, folder or archive. Where that holds CoNLL-U, the rest is
// left out, such as the notes and licence of a treebank. Otherwise it is
// English, in any format of package corpus.
func (c *Corpus) AddPath(ctx context.Context, path string, encoding input.Encoding) error {
	found := false
	err := input.Walk(ctx, path, nil, func(file input.File) error {
		r := bufio.NewReaderSize(input.Text(encoding.Decode(file)), headBytes)
		head, err := input.Peek(r, headBytes)
		if err != nil || !conllu.Is(file.Name(), head) {
			return err
		}
		found = true
		return c.AddCoNLLU(ctx, r)
	})
	if err != nil || found {
		c.Names = append(c.Names, filepath.Base(path))
		return err
	}
	// The walk has used up the start of a pipe.
	if info, err := os.Stat(path); err != nil || info.Mode()&os.ModeNamedPipe != 0 {
		return input.Named(path, cmp.Or(err, errPipe))
	}
	return input.Named(path, c.AddDocuments(ctx, filepath.Base(path), corpus.Files(encoding, path)))
}
