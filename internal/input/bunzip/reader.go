// Package bunzip unpacks bzip2 on all cores.
//
// The blocks of a bzip2 file are independent, and each starts with a 48-bit
// mark. The file is cut at those marks and the pieces are unpacked side by side.
// A mark may also occur by chance within a block; such a block runs out of bits,
// and is tried again with the next piece.
package bunzip

import (
	"errors"
	"io"
	"math/bits"
	"runtime"
	"sync"
)

var (
	errCutOff  = io.ErrUnexpectedEOF
	errDamaged = errors.New("it is damaged: download it again")
)

// Matches reports whether a file that starts with head, ten bytes or more, is bzip2.
func Matches(head []byte) bool {
	return len(head) >= 10 && string(head[:3]) == "BZh" && isMark(bitsAt(head, 32, markBits))
}

// job is a piece on its way through a decoder.
type job struct {
	piece
	done chan struct{}
	text []byte
	err  error
}

// Reader holds a few blocks for each core, however long the file.
type Reader struct {
	jobs  chan *job // in the order of the file
	stop  func()
	texts sync.Pool // of *[]byte

	text, unread []byte
	// sum combines the checksums of the open stream's blocks.
	sum  uint32
	open bool
	err  error
}

// NewReader unpacks r, which Matches, and any streams joined to its end. Close ends the work.
func NewReader(r io.Reader) *Reader {
	cores, stopped := runtime.GOMAXPROCS(0), make(chan struct{})
	z := &Reader{jobs: make(chan *job, 4*cores), stop: sync.OnceFunc(func() { close(stopped) }), open: true}
	z.texts.New = func() any { return new([]byte) }
	work := make(chan *job, 2*cores)
	for range cores {
		go z.work(work)
	}
	go z.feed(r, work, stopped)
	return z
}

func (z *Reader) feed(r io.Reader, work chan<- *job, stopped <-chan struct{}) {
	defer close(z.jobs)
	defer close(work)
	for p, err := range pieces(r) {
		j := &job{piece: p, err: err, done: make(chan struct{})}
		select {
		case z.jobs <- j:
			work <- j
		case <-stopped:
			return
		}
	}
}

func (z *Reader) work(jobs <-chan *job) {
	var d decoder
	for j := range jobs {
		if j.err == nil && j.mark() == blockMark {
			j.text, j.err = d.decode(j.piece, *z.texts.Get().(*[]byte))
		}
		close(j.done)
	}
}

func (z *Reader) Read(p []byte) (int, error) {
	for len(z.unread) == 0 {
		if z.err != nil {
			return 0, z.err
		}
		z.err = z.advance()
	}
	n := copy(p, z.unread)
	z.unread = z.unread[n:]
	return n, nil
}

// Close stops reading ahead.
func (z *Reader) Close() error {
	z.stop()
	return nil
}

// advance takes the next block, or checks the end of a stream.
func (z *Reader) advance() error {
	j, more := z.next()
	switch {
	case !more && z.open:
		return errCutOff
	case !more:
		return io.EOF
	case errors.Is(j.err, errCutOff):
		z.rejoin(j)
	}
	switch {
	case j.err != nil:
		return j.err
	case j.length() < headBits:
		return errCutOff
	case j.mark() == endMark && j.checksum() != z.sum:
		return errDamaged
	case j.mark() == endMark:
		z.sum, z.open = 0, false
		return nil
	}
	used := z.text
	z.texts.Put(&used)
	z.text, z.unread = j.text, j.text
	z.sum, z.open = bits.RotateLeft32(z.sum, 1)^j.checksum(), true
	return nil
}

func (z *Reader) next() (*job, bool) {
	j, more := <-z.jobs
	if more {
		<-j.done
	}
	return j, more
}

// rejoin gives a block that ran out of bits the next piece too. Once is enough:
// a chance mark comes in one block of a billion.
func (z *Reader) rejoin(j *job) {
	next, more := z.next()
	switch {
	case !more:
	case next.data == nil:
		j.err = next.err
	default:
		j.piece = j.joined(next.piece)
		if j.text, j.err = new(decoder).decode(j.piece, nil); j.err != nil {
			j.err = errDamaged
		}
	}
}
