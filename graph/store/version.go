package store

import (
	"errors"
	"fmt"

	"healthlex/graph/index"
)

// Version says which programs can use a database.
type Version struct {
	// Format is that of the records. It rises with each release that stores something new.
	Format int
	// OldestReader is the lowest Format of a program that may still read them. None below Format may write.
	OldestReader int
	// Rules are the index.Rules by which the projection was made.
	Rules int
}

var (
	first   = Version{Format: 1, OldestReader: 1, Rules: 1}
	current = Version{Format: 2, OldestReader: 2, Rules: index.Rules}
)

// ErrNewer refuses what a later release has written.
var ErrNewer = errors.New("the database is newer than this program, so upgrade healthlex")

// Outdated reports whether an earlier release wrote the records, or made their projection.
func (v Version) Outdated() bool { return v.Format < current.Format || v.Rules < current.Rules }

func (v Version) readable() error {
	if v.OldestReader > current.Format {
		return fmt.Errorf("%w: found format %d, and it reads up to %d", ErrNewer, v.Format, current.Format)
	}
	return nil
}

// writable keeps a program from dropping the fields that it does not know, and from projecting by older rules.
func (v Version) writable() error {
	if v.Format > current.Format || v.Rules > current.Rules {
		return fmt.Errorf("%w: it can read format %d with rules %d, but not change it", ErrNewer, v.Format, v.Rules)
	}
	return nil
}

// obsolete reports whether a record is one of format 1's look-up tables, which held nothing of their own.
func (ref recordRef) obsolete() bool { return ref.Kind == "directory" || ref.Kind == "words" }
