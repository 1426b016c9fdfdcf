package dump

import (
	"bufio"
	"io"
	"sync/atomic"

	"healthlex/loader/input"
	"healthlex/loader/mine/wikipedia/bunzip"
)

// Unpack is input.Decompress, but unpacks bzip2 on all cores.
func Unpack(r io.Reader) (io.ReadCloser, error) {
	packed := &counter{Reader: r}
	buffered := bufio.NewReader(packed)
	head, err := input.Peek(buffered, 10)
	switch {
	case err != nil:
		return nil, err
	case bunzip.Matches(head):
		return &limited{ReadCloser: bunzip.NewReader(buffered), packed: packed}, nil
	}
	return input.Decompress(buffered)
}

type counter struct {
	io.Reader
	bytes atomic.Int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}

// limited holds a stream to the limit that package input sets on unpacked size.
type limited struct {
	io.ReadCloser
	packed   *counter
	unpacked int64
}

func (l *limited) Read(p []byte) (int, error) {
	if l.unpacked > input.FreeBytes+input.MaxExpansion*l.packed.bytes.Load() {
		return 0, input.ErrTooLarge
	}
	n, err := l.ReadCloser.Read(p)
	l.unpacked += int64(n)
	return n, err
}
