package dump

import (
	"bufio"
	"io"

	"healthlex/loader/input"
	"healthlex/loader/mine/wikipedia/bunzip"
)

// Unpack is input.Decompress, but unpacks bzip2 on all cores.
func Unpack(r io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(r)
	head, err := input.Peek(buffered, 10)
	switch {
	case err != nil:
		return nil, err
	case bunzip.Matches(head):
		return input.Limited(buffered, func(packed io.Reader) (io.ReadCloser, error) { return bunzip.NewReader(packed), nil })
	}
	return input.Decompress(buffered)
}
