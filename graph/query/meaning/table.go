package meaning

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/internal/encoder"
	"healthlex/internal/nearest"
	"healthlex/internal/packed"
)

// Space is an encoder with the vectors that it has made of each source, by name.
type Space struct {
	Encoder *encoder.Encoder
	Sources map[string]*Vectors
}

// Embed returns the space of one kind of a source's texts.
func Embed(ctx context.Context, e *encoder.Encoder, facts *graph.Facts, kind Kind) (*Space, error) {
	pack, err := Encode(ctx, e, kind, Missing(Texts(facts, kind), nil))
	if err != nil {
		return nil, err
	}
	vectors, err := Gather([]Pack{pack})
	if err != nil {
		return nil, err
	}
	return &Space{e, map[string]*Vectors{facts.Source.Name: vectors}}, nil
}

// Table gives numbered items of one kind their vectors: a question has one, a concept one for each term.
// It is immutable and safe for concurrent use.
type Table struct {
	encoder *encoder.Encoder
	parts   []part
	rowsOf  packed.Lists[uint32] // of each item, counted through all parts
	itemsOf packed.Lists[uint32] // of each row
}

// A part is one source's vectors, whose rows are counted from first.
type part struct {
	keyedSet
	first uint32
}

// Table binds some items to the vectors that there are. Texts is called for each
// item in turn, and adds its texts. The result is nil where the space is, or has nothing of the kind.
func (s *Space) Table(kind Kind, items int, texts func(item uint32, add func(source, text string))) *Table {
	if s == nil {
		return nil
	}
	t, parts, rows := &Table{encoder: s.Encoder}, map[string]part{}, 0
	for name, vectors := range s.Sources {
		if own := vectors[kind]; own.set != nil {
			parts[name] = part{own, uint32(rows)}
			t.parts, rows = append(t.parts, parts[name]), rows+len(own.keys)
		}
	}
	if rows == 0 {
		return nil
	}
	var own []uint32
	var keys []Key // a text that several sources give the item counts once
	add := func(source, text string) {
		p, key := parts[source], KeyOf(text)
		if at, found := slices.BinarySearch(p.keys, key); found && !slices.Contains(keys, key) {
			own, keys = append(own, p.first+uint32(at)), append(keys, key)
		}
	}
	for item := range uint32(items) {
		own, keys = own[:0], keys[:0]
		texts(item, add)
		t.rowsOf.Add(own...)
	}
	t.itemsOf = packed.Group(rows, func(add func(uint32, uint32)) {
		for item := range uint32(items) {
			for _, row := range t.rowsOf.At(item) {
				add(row, item)
			}
		}
	})
	return t
}

func (t *Table) vector(row uint32) (nearest.Vector, Key) {
	at := len(t.parts) - 1
	for t.parts[at].first > row {
		at--
	}
	p := t.parts[at]
	return p.set.At(row - p.first), p.keys[row-p.first]
}

// Probe is a text among a table's items. A nil Probe knows no item.
type Probe struct {
	table *Table
	query *nearest.Query
}

// Probe encodes a text. The result is nil for a nil table, and for a text that the encoder cannot read.
func (t *Table) Probe(ctx context.Context, text string) (*Probe, error) {
	if t == nil || !isLatin(text) {
		return nil, nil
	}
	vector, err := t.encoder.Encode(ctx, text)
	if err != nil {
		return nil, err
	}
	return &Probe{t, nearest.NewQuery(vector)}, nil
}

// In returns the probe of the same text among another table's items.
func (p *Probe) In(t *Table) *Probe {
	if p == nil || t == nil {
		return nil
	}
	return &Probe{t, p.query}
}

// Likeness is how close an item lies to a text.
type Likeness struct {
	// Cosine is that of its nearest vector, whose text has Key. Mean is over all its vectors.
	Cosine, Mean float64
	Key          Key
	// Vectors counts them. With none the rest means nothing.
	Vectors int
}

// Known reports whether the item has a vector.
func (l Likeness) Known() bool { return l.Vectors > 0 }

func (l Likeness) String() string {
	if !l.Known() {
		return "it has no vector"
	}
	return fmt.Sprintf("its cosine to the text is %.2f", l.Cosine)
}

// Likeness compares the text with one item.
func (p *Probe) Likeness(item uint32) (l Likeness) {
	if p == nil {
		return l
	}
	rows := p.table.rowsOf.At(item)
	for i, row := range rows {
		vector, key := p.table.vector(row)
		cosine := p.query.Cosine(vector)
		if i == 0 || cosine > l.Cosine {
			l.Cosine, l.Key = cosine, key
		}
		l.Mean += cosine / float64(len(rows))
	}
	l.Vectors = len(rows)
	return l
}

// Neighbour is an item with the cosine of its nearest vector.
type Neighbour struct {
	Item   uint32
	Cosine float64
}

// Nearest returns the items of the first vectors, closest first and at most first
// of them. It keeps to those for which keep is true, unless that is nil.
func (p *Probe) Nearest(first int, keep func(item uint32) bool) []Neighbour {
	if p == nil {
		return nil
	}
	if keep == nil {
		keep = func(uint32) bool { return true }
	}
	var found []Neighbour
	for _, part := range p.table.parts {
		items := func(row uint32) []uint32 { return p.table.itemsOf.At(part.first + row) }
		for _, hit := range part.set.Nearest(p.query, first, func(row uint32) bool { return slices.ContainsFunc(items(row), keep) }) {
			room := first
			for _, item := range items(hit.Row) {
				if room > 0 && keep(item) {
					found, room = append(found, Neighbour{item, hit.Cosine}), room-1
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b Neighbour) int { return cmp.Or(cmp.Compare(b.Cosine, a.Cosine), cmp.Compare(a.Item, b.Item)) })
	seen := map[uint32]bool{}
	found = slices.DeleteFunc(found, func(n Neighbour) (again bool) {
		again, seen[n.Item] = seen[n.Item], true
		return again
	})
	return found[:min(len(found), first)]
}

// crowdSize is how many of an item's neighbours tell how crowded its place is.
const crowdSize = 10

// Crowding is the mean cosine of an item to its nearest among some others, each by its
// first vector. A vague text lies near many, and so near any query: it is a hub (Conneau
// et al., "Word translation without parallel data", 2018). That paper seeks the neighbours
// among all items; those near the query cost no search, and serve as well.
func (p *Probe) Crowding(item uint32, others []Neighbour) (mean float64) {
	own, _ := p.table.vector(p.table.rowsOf.At(item)[0])
	cosines := make([]float64, 0, len(others))
	for _, other := range others {
		if other.Item != item {
			vector, _ := p.table.vector(p.table.rowsOf.At(other.Item)[0])
			cosines = append(cosines, own.Cosine(vector))
		}
	}
	slices.Sort(cosines)
	for _, cosine := range cosines[max(0, len(cosines)-crowdSize):] {
		mean += cosine / crowdSize
	}
	return mean
}
