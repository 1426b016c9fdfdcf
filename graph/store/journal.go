package store

// Posts that are added to a source go into the journal, an entry for each transaction, and leave the source's record and
// the saved index alone. Servers take up the entries one by one. Once they are many, they are folded into the records.

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/internal/bolt"
)

// Journal names the entries, which are the parts of one record.
type Journal struct {
	Key string
	// The entries from Folded up to End are in no source's record. Some earlier ones stay, for servers that have yet to read them.
	Folded, End int
	// Posts counts the questions, answers and users in those.
	Posts int
	// Last is the ID of the last entry.
	Last string
}

func (j Journal) ref() recordRef { return recordRef{Kind: "the journal", Name: "of posts", Key: j.Key} }

// Entry is the posts and users of one transaction, each of which takes the place of any with its id.
type Entry struct {
	// ID and Follows chain the entries, which tells this history from a restored one.
	ID, Follows string
	// Posts has one for each source, with its description and its answers' bodies.
	Posts   []*graph.Facts
	Vectors EntryVectors
}

// EntryVectors are those of all of an entry's texts. Model is empty where there are none.
type EntryVectors struct {
	Model, Digest string
	Packs         map[string][]meaning.Pack // by source
}

// PostsOf lists the posts of some entries in order.
func PostsOf(entries []*Entry) (posts []*graph.Facts) {
	for _, e := range entries {
		posts = append(posts, e.Posts...)
	}
	return posts
}

// Size counts the entry's questions, answers and users.
func (e *Entry) Size() (n int) {
	for _, facts := range e.Posts {
		n += facts.Count().Posts()
	}
	return n
}

// journalShare is how many terms and posts the records must have for each post that the journal has room for.
const journalShare = 200

// JournalRoom is how many posts the journal should hold at most. Every process that opens the index
// reads those again, and folding them in costs as much as building it.
func (s State) JournalRoom() (room int) {
	for _, ref := range s.Records {
		room += ref.Counts.Terms + ref.Counts.Posts()
	}
	return room / journalShare
}

func (s *Store) readEntries(ctx context.Context, j Journal, first int) ([]*Entry, error) {
	if first == j.End {
		return nil, nil
	}
	parts, err := s.readParts(ctx, j.ref(), first, j.End)
	return gather(parts, func(p part) []*Entry { return []*Entry{p.Entry} }), err
}

// EntriesAfter returns what a journal adds to a known one. It does not continue one that a restore or a load has
// ended, or of which entries are gone.
func (s *Store) EntriesAfter(ctx context.Context, known, j Journal) (added []*Entry, continues bool, err error) {
	if j.End <= known.End {
		return nil, j.Last == known.Last, nil
	}
	if added, err = s.readEntries(ctx, j, known.End); errors.Is(err, ErrReplaced) {
		return nil, false, nil
	}
	return added, err == nil && added[0].Follows == known.Last, err
}

// journalEntry makes next name the change's entry. A source that is new gets a record with its description alone.
func (w *Writer) journalEntry(ctx context.Context, c *Change, next *State) error {
	e, j := c.Entry, &next.Journal
	e.ID, e.Follows = rand.Text(), j.Last
	*j = Journal{cmp.Or(j.Key, rand.Text()), j.Folded, j.End + 1, j.Posts + e.Size(), e.ID}
	r, sources := &recordWriter{Writer: w, refs: slices.Clone(next.Records)}, c.After.Sources()
	for _, facts := range e.Posts {
		name := facts.Source.Name
		if r.source(name) == nil {
			if r.putSource(ctx, name, &graph.Facts{Source: facts.Source}); r.err != nil {
				return r.err
			}
			r.source(name).Overlaid = true
		}
		ref := r.source(name)
		ref.Counts = sources[slices.IndexFunc(sources, func(s graph.SourceState) bool { return s.Name == name })].Counts
		if ref.Model != e.Vectors.Model {
			ref.Model, ref.Unembedded = e.Vectors.Model, ref.Appended
		}
		ref.Appended = e.ID
	}
	next.Records = r.sorted()
	return nil
}

// saveEntry also gives a new source its set of vectors, if the entry has them.
func (c *Change) saveEntry(ctx context.Context, tx bolt.Tx, next State) error {
	data, err := (&part{Entry: c.Entry}).encode()
	if err != nil {
		return fmt.Errorf("encode the new posts: %w", err)
	}
	for _, facts := range c.Entry.Posts {
		if name, v := facts.Source.Name, c.Entry.Vectors; v.Model != "" && c.From.SourceVersion(name) == "" {
			set := VectorSet{Source: name, Model: v.Model, Digest: v.Digest, Edition: next.Edition(name, v.Model), Complete: true, Stamp: rand.Text()}
			if err := saveVectors(ctx, tx, set, nil, nil); err != nil {
				return err
			}
		}
	}
	return tx.Exec(ctx, `CREATE (:HealthlexPart {record: $key, n: $n, data: $data})`, bolt.Params{"key": next.Journal.Key, "n": next.Journal.End - 1, "data": data})
}
