package input

import (
	"io"
	"sync/atomic"
)

// budget holds one file, with all its members, to the limit on unpacked size.
type budget struct {
	packed   atomic.Int64
	unpacked int64
}

func (b *budget) limit(r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if b.unpacked > FreeBytes+MaxExpansion*b.packed.Load() {
			return 0, ErrTooLarge
		}
		n, err := r.Read(p)
		b.unpacked += int64(n)
		return n, err
	})
}
