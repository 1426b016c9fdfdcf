package embedding

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"unsafe"
)

// spool is a temporary file of numbered chunks of records, in the machine's
// own layout. Any number of goroutines may read it once writing is over.
type spool[T int32 | cell] struct {
	file *os.File
	// bounds[i] and bounds[i+1] are the bytes at which chunk i starts and ends.
	bounds []int64
}

func newSpool[T int32 | cell]() (*spool[T], error) {
	file, err := os.CreateTemp("", "healthlex-spool-")
	if err != nil {
		return nil, fmt.Errorf("making a temporary file for the corpus: %w", err)
	}
	return &spool[T]{file: file, bounds: []int64{0}}, nil
}

func (s *spool[T]) chunks() int { return len(s.bounds) - 1 }

func (s *spool[T]) add(records []T) error {
	n, err := s.file.Write(bytesOf(records))
	s.bounds = append(s.bounds, s.bounds[s.chunks()]+int64(n))
	return err
}

// read replaces the contents of buffer with a chunk.
func (s *spool[T]) read(chunk int, buffer *[]T) error {
	var record T
	n := int(s.bounds[chunk+1]-s.bounds[chunk]) / int(unsafe.Sizeof(record))
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	_, err := s.file.ReadAt(bytesOf(*buffer), s.bounds[chunk])
	return err
}

func (s *spool[T]) close() error { return errors.Join(s.file.Close(), os.Remove(s.file.Name())) }

func bytesOf[T int32 | cell](records []T) []byte {
	var record T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(record)))
}
