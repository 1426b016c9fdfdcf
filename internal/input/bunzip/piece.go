package bunzip

import (
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
)

const (
	blockMark = 0x314159265359
	endMark   = 0x177245385090
	markBits  = 48
	// headBits is a mark and the checksum that follows it.
	headBits = markBits + 32

	// maxPieceBytes allows for a block whose every symbol has the longest code.
	maxPieceBytes = 3 << 20
	readBytes     = 256 << 10
)

func isMark(value uint64) bool { return value == blockMark || value == endMark }

// piece is the bits of data from one mark up to the next.
type piece struct {
	data       []byte
	start, end int
}

func (p piece) length() int      { return p.end - p.start }
func (p piece) mark() uint64     { return bitsAt(p.data, p.start, markBits) }
func (p piece) checksum() uint32 { return uint32(bitsAt(p.data, p.start+markBits, 32)) }

func (p piece) joined(next piece) piece {
	return piece{slices.Concat(p.data[:p.end/8], next.data), p.start, p.end + next.length()}
}

// bitsAt returns up to 57 bits from a bit offset. Those past the end are zero.
func bitsAt(data []byte, offset, count int) uint64 {
	rest := data[min(offset>>3, len(data)):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.BigEndian.Uint64(rest) << (offset & 7) >> ((64 - count) & 63)
}

// secondBytes has, for each value of the byte after a mark's first, the bit
// offsets in the first at which a mark may start.
var secondBytes = func() (offsets [256]uint8) {
	for offset := range 8 {
		for _, mark := range [...]uint64{blockMark, endMark} {
			offsets[byte(mark>>(32+offset))] |= 1 << offset
		}
	}
	return offsets
}()

// findMark returns the offset of the first whole mark at or after a bit offset, or -1.
func findMark(data []byte, from int) int {
	for i := from / 8; i+markBits/8 <= len(data); i++ {
		for at, offsets := 8*i, secondBytes[data[i+1]]; offsets != 0; at, offsets = at+1, offsets>>1 {
			if offsets&1 != 0 && at >= from && at+markBits <= 8*len(data) && isMark(bitsAt(data, at, markBits)) {
				return at
			}
		}
	}
	return -1
}

// pieces cuts a file at its marks. The first stands after a header of four bytes.
func pieces(r io.Reader) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		var data []byte
		start, searched := 32, 32+markBits
		for ended := false; ; {
			switch end := findMark(data, searched); {
			case end >= 0:
				if !yield(piece{data[:(end+7)/8], start, end}, nil) {
					return
				}
				data, start, searched = data[end/8:], end%8, end%8+markBits
			case ended:
				yield(piece{data, start, 8 * len(data)}, nil)
				return
			case len(data) > maxPieceBytes:
				yield(piece{}, errDamaged)
				return
			default:
				searched = max(searched, 8*len(data)-markBits)
				data = slices.Grow(data, readBytes)
				n, err := r.Read(data[len(data):cap(data)])
				data = data[:len(data)+n]
				if ended = errors.Is(err, io.EOF); err != nil && !ended {
					yield(piece{}, err)
					return
				}
			}
		}
	}
}
