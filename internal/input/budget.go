package input

import (
	"fmt"
	"io"
	"sync/atomic"
)

// A file may unpack to freeBytes plus maxExpansion times the bytes read from
// disk. Vocabularies and dumps expand five- to thirtyfold.
const (
	freeBytes    = 256 << 20
	maxExpansion = 100
)

// ErrTooLarge is the error for a file that unpacks to more than the limit.
var ErrTooLarge = fmt.Errorf("it unpacks to over %d MiB plus %d times its size: if that is right, unpack it first", freeBytes>>20, maxExpansion)

// limited returns unpack(r), which fails with ErrTooLarge past the limit.
func limited(r io.Reader, unpack func(io.Reader) (io.ReadCloser, error)) (io.ReadCloser, error) {
	var size budget
	content, err := unpack(readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		size.packed.Add(int64(n))
		return n, err
	}))
	if err != nil {
		return nil, err
	}
	return readCloser{size.limit(content), content.Close}, nil
}

// budget holds one file, with all its members, to the limit on unpacked size.
type budget struct {
	packed   atomic.Int64
	unpacked int64
}

func (b *budget) limit(r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if b.unpacked > freeBytes+maxExpansion*b.packed.Load() {
			return 0, ErrTooLarge
		}
		n, err := r.Read(p)
		b.unpacked += int64(n)
		return n, err
	})
}
