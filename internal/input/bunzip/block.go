package bunzip

import (
	"hash/crc32"
	"math/bits"
	"slices"
)

const (
	maxBlockBytes = 900_000
	// groupSymbols is how many symbols share one choice of code.
	groupSymbols = 50
)

// decoder keeps its buffers from one block to the next.
type decoder struct {
	bitReader
	// alphabet holds the block's byte values, the last used first.
	alphabet []byte
	codes    [6]code
	choices  []byte
	// column is the last column of the block's sorted rotations.
	column []byte
	unsorter
}

// decode unpacks a block into the space of dst. It returns errCutOff if the piece ends first.
func (d *decoder) decode(p piece, dst []byte) ([]byte, error) {
	d.bitReader = bitReader{p.data, p.start + headBits}
	randomised, origin := d.read(1) == 1, d.read(24)
	sound := !randomised && d.readAlphabet() && d.readCodes() && d.readColumn(p.end) && origin < len(d.column)
	switch {
	case d.at > p.end:
		return nil, errCutOff
	case !sound:
		return nil, errDamaged
	}
	text := expandRuns(dst[:0], d.unsort(d.column, origin))
	if checksum(text) != p.checksum() {
		return nil, errDamaged
	}
	return text, nil
}

func (d *decoder) readAlphabet() bool {
	d.alphabet = d.alphabet[:0]
	rows := d.read(16)
	for row := range 16 {
		if rows>>(15-row)&1 == 0 {
			continue
		}
		for value := 16 * row; value < 16*row+16; value++ {
			if d.read(1) == 1 {
				d.alphabet = append(d.alphabet, byte(value))
			}
		}
	}
	return len(d.alphabet) > 0
}

func (d *decoder) readCodes() bool {
	count := d.read(3)
	if count < 2 || count > len(d.codes) {
		return false
	}
	recent := []byte{0, 1, 2, 3, 4, 5}
	d.choices = d.choices[:0]
	for range d.read(15) {
		rank := 0
		for d.read(1) == 1 {
			if rank++; rank == count {
				return false
			}
		}
		d.choices = append(d.choices, moveToFront(recent, rank))
	}
	for i := range count {
		if !d.codes[i].read(&d.bitReader, len(d.alphabet)+2) {
			return false
		}
	}
	return true
}

func moveToFront(list []byte, rank int) byte {
	value := list[rank]
	copy(list[1:rank+1], list)
	list[0] = value
	return value
}

// readColumn decodes the symbols. The first two are the digits of a run of the
// last byte, the last ends the block, and the others are ranks in the alphabet.
func (d *decoder) readColumn(end int) bool {
	column, alphabet := slices.Grow(d.column[:0], maxBlockBytes), d.alphabet
	run, digit := 0, 1
	for _, choice := range d.choices {
		c := &d.codes[choice]
		for range groupSymbols {
			symbol, length := c.decode(int(bitsAt(d.data, d.at, maxCodeBits)))
			if d.at += length; length == 0 || d.at > end || len(column)+run > maxBlockBytes {
				return false
			}
			if symbol < 2 {
				run, digit = run+digit<<symbol, digit<<1
				continue
			}
			for ; run > 0; run-- {
				column = append(column, alphabet[0])
			}
			if symbol > len(alphabet) {
				d.column = column
				return true
			}
			column, digit = append(column, moveToFront(alphabet, symbol-1)), 1
		}
	}
	return false
}

// expandRuns undoes the first step of packing: four equal bytes are followed by the count of further ones.
func expandRuns(dst, packed []byte) []byte {
	from := 0
	for i := 0; i+4 < len(packed); i++ {
		c := packed[i]
		if (c^packed[i+1])|(c^packed[i+2])|(c^packed[i+3]) != 0 {
			continue
		}
		dst = append(dst, packed[from:i+4]...)
		for range packed[i+4] {
			dst = append(dst, c)
		}
		i += 4
		from = i + 1
	}
	return append(dst, packed[from:]...)
}

// checksum is CRC-32 with its bits in the other order, so mirroring lets the processor's own instructions do it.
func checksum(text []byte) uint32 {
	var sum uint32
	var mirrored [4096]byte
	for part := range slices.Chunk(text, len(mirrored)) {
		for i, c := range part {
			mirrored[i] = bits.Reverse8(c)
		}
		sum = crc32.Update(sum, crc32.IEEETable, mirrored[:len(part)])
	}
	return bits.Reverse32(sum)
}
