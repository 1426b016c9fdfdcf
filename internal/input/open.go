// Package input turns paths into bytes, text and lines. It undoes compression,
// walks folders and archives, and holds the limits that all readers share.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"healthlex/internal/input/bunzip"
)

const bufferBytes = 64 << 10

// Open returns the bytes of a file, decompressed where they are gzip, bzip2,
// zstd or xz. Pass them to Text or NewLines to read text.
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := Decompress(file)
	if err != nil {
		return nil, errors.Join(Named(path, err), file.Close())
	}
	return readCloser{content, func() error { return errors.Join(content.Close(), file.Close()) }}, nil
}

// Decompress is Open for a stream. Closing the result leaves r open.
func Decompress(r io.Reader) (io.ReadCloser, error) { return limited(r, decompress) }

func decompress(r io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(r)
	magic, err := Peek(buffered, 10)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		content, err := gzip.NewReader(bufio.NewReaderSize(buffered, bufferBytes))
		return unpacked("gzip", content), damaged("gzip", err)
	case bunzip.Matches(magic):
		content := bunzip.NewReader(buffered)
		return readCloser{unpacked("bzip2", content), content.Close}, nil
	case bytes.HasPrefix(magic, []byte("\xfd7zXZ\x00")):
		content, err := xz.NewReader(buffered)
		return unpacked("xz", content), damaged("xz", err)
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		content, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, damaged("zstd", err)
		}
		return readCloser{unpacked("zstd", content), content.IOReadCloser().Close}, nil
	}
	return io.NopCloser(buffered), nil
}

// Peek returns the next n bytes without consuming them, or fewer where the stream ends.
func Peek(r *bufio.Reader, n int) ([]byte, error) {
	head, err := r.Peek(n)
	if err == io.EOF {
		return head, nil
	}
	return head, err
}

// unpacked words the failures of a decompressor.
func unpacked(format string, r io.Reader) io.ReadCloser {
	return io.NopCloser(readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if err == io.EOF {
			return n, err
		}
		return n, damaged(format, err)
	}))
}

// damaged does not wrap io.ErrUnexpectedEOF, which parsers take for their own.
func damaged(format string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fmt.Errorf("%w: its %s data ends early", ErrCutOff, format)
	case errors.Is(err, ErrCutOff), errors.Is(err, ErrTooLarge):
		return err
	}
	return fmt.Errorf("cannot unpack its %s data: %w", format, err)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }
