package bunzip

const (
	maxCodeBits = 20
	// quickBits is the longest code that one look-up decodes.
	quickBits  = 10
	maxSymbols = 258
)

// bitReader reads zeros past the end of its piece, which its user checks for.
type bitReader struct {
	data []byte
	at   int
}

func (b *bitReader) read(count int) int {
	b.at += count
	return int(bitsAt(b.data, b.at-count, count))
}

// code is a canonical Huffman code.
type code struct {
	// quick has symbol<<4 | length for each prefix that starts a short code, and else 0.
	quick [1 << quickBits]uint16
	// The codes of a length are below its limit, and a code plus its offset is a place in symbols.
	limit, offset [maxCodeBits + 1]int
	symbols       [maxSymbols]uint16
}

// read builds the code from its lengths, each stored as steps from the one before.
func (c *code) read(b *bitReader, symbols int) bool {
	var lengths [maxSymbols]int
	length := b.read(5)
	for s := range symbols {
		for length >= 1 && length <= maxCodeBits && b.read(1) == 1 {
			length += 1 - 2*b.read(1)
		}
		if length < 1 || length > maxCodeBits {
			return false
		}
		lengths[s] = length
	}
	return c.build(lengths[:symbols])
}

func (c *code) build(lengths []int) bool {
	clear(c.quick[:])
	next, placed := 0, 0
	for length := 1; length <= maxCodeBits; length++ {
		c.offset[length] = placed - next
		for s, own := range lengths {
			if own != length {
				continue
			}
			if next == 1<<length {
				return false
			}
			if spare := quickBits - length; spare >= 0 {
				for i := next << spare; i < (next+1)<<spare; i++ {
					c.quick[i] = uint16(s<<4 | length)
				}
			}
			c.symbols[placed] = uint16(s)
			next, placed = next+1, placed+1
		}
		c.limit[length] = next
		next <<= 1
	}
	return true
}

// decode returns the symbol that the next maxCodeBits start with and its length, which is 0 if there is none.
func (c *code) decode(ahead int) (symbol, length int) {
	if entry := c.quick[ahead>>(maxCodeBits-quickBits)]; entry != 0 {
		return int(entry >> 4), int(entry & 15)
	}
	for length := quickBits + 1; length <= maxCodeBits; length++ {
		if prefix := ahead >> (maxCodeBits - length); prefix < c.limit[length] {
			return int(c.symbols[prefix+c.offset[length]]), length
		}
	}
	return 0, 0
}
