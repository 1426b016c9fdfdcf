package wikipedia

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"iter"
	"math"
	"os"

	"github.com/klauspost/compress/s2"

	"healthlex/loader/mine/wikipedia/lead"
)

// entry is what is kept of an article or a redirect.
type entry struct {
	Title, Revision string
	Categories      []categoryNo
	Pairs           []lead.Pair
	// Target is the article that a redirect leads to, and Reason why it does.
	Target string
	Reason reason
}

// spool keeps entries in a temporary file, so that memory does not grow with the dump.
type spool struct {
	file    *os.File
	packer  *s2.Writer
	encoder *gob.Encoder
	count   int
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "healthlex-wikipedia-")
	if err != nil {
		return nil, spoolError(err)
	}
	// Where an open file can be removed, even a killed process leaves nothing behind.
	_ = os.Remove(file.Name())
	packer := s2.NewWriter(file, s2.WriterConcurrency(1), s2.WriterBlockSize(64<<10))
	return &spool{file: file, packer: packer, encoder: gob.NewEncoder(packer)}, nil
}

func (s *spool) add(e *entry) error {
	s.count++
	return spoolError(s.encoder.Encode(e))
}

// entries yields all that were added, in order.
func (s *spool) entries(ctx context.Context) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		if err := s.packer.Flush(); err != nil {
			yield(entry{}, spoolError(err))
			return
		}
		decoder := gob.NewDecoder(s2.NewReader(io.NewSectionReader(s.file, 0, math.MaxInt64)))
		for range s.count {
			var e entry
			err := cmp.Or(ctx.Err(), spoolError(decoder.Decode(&e)))
			if !yield(e, err) || err != nil {
				return
			}
		}
	}
}

func (s *spool) close() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use a temporary file (set TMPDIR to a folder with room): %w", err)
}
