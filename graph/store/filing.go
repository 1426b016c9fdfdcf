package store

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
)

// program hashes the running executable. Another may make other keys, or draw
// another picture. The file is opened at once, before an upgrade can replace it.
var program = func() func() uint64 {
	path, _ := os.Executable()
	file, _ := os.Open(path)
	return sync.OnceValue(func() uint64 {
		defer file.Close()
		hash := xxh3.New()
		if _, err := io.Copy(hash, file); err != nil {
			return uint64(os.Getpid()) // and so trusts no other process
		}
		return hash.Sum64()
	})
}()

// filingOf hashes all that a directory depends on besides its own source.
func filingOf(sources []*graph.Facts) uint64 {
	hash := xxh3.NewSeed(program())
	for _, facts := range sources {
		for _, x := range facts.Exclusions {
			fmt.Fprintf(hash, "%q%q", x.CUI, x.Term)
		}
	}
	return hash.Sum64()
}

// Filed reports whether the directories and the picture are this program's, and whole.
func (s *Shelf) Filed() bool {
	return !s.State.Unsettled && s.State.Filing == filingOf(s.Outline.Sources)
}
