package meaning

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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
	// Version, unless empty, tells these vectors from any others.
	Version string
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
	return &Space{Encoder: e, Sources: map[string]*Vectors{facts.Source.Name: vectors}}, nil
}

// Table gives numbered items of one kind their vectors: a question has one, a concept one for each term.
// It is immutable and safe for concurrent use.
type Table struct {
	encoder *encoder.Encoder
	// sets and keys have an entry for each source.
	sets    nearest.Sets
	keys    [][]Key
	parts   map[string]part
	rowsOf  packed.Layered[uint32, uint32] // of each item, counted through all sets
	itemsOf packed.Layered[uint32, uint32] // of each row
}

// A part is the keys of one source's vectors, whose rows are counted from first.
type part struct {
	keys  []Key
	first uint32
}

// ItemTexts adds the texts of an item.
type ItemTexts func(item uint32, add func(source, text string))

// Table binds some items to the vectors that there are. The result is nil where the space is, or has nothing of the kind.
func (s *Space) Table(kind Kind, items int, texts ItemTexts) *Table {
	return s.CachedTable(kind, items, texts, func(_ string, build func() *Rows) *Rows { return build() })
}

// Rows say which vectors each item has, and which items each vector.
type Rows struct{ rowsOf, itemsOf packed.Lists[uint32] }

// A RowCache returns the rows of its items in a version of a space, which it may have kept.
type RowCache func(version string, build func() *Rows) *Rows

// CachedTable is Table for items whose texts a cache stands for.
func (s *Space) CachedTable(kind Kind, items int, texts ItemTexts, cache RowCache) *Table {
	if s == nil {
		return nil
	}
	t := &Table{encoder: s.Encoder, parts: map[string]part{}}
	for _, name := range slices.Sorted(maps.Keys(s.Sources)) { // so that all servers break ties alike
		if own := s.Sources[name][kind]; own.set != nil {
			t.parts[name] = t.add(own)
		}
	}
	if len(t.sets) == 0 {
		return nil
	}
	rows := cache(s.Version, func() *Rows { return t.findRows(items, texts) })
	t.rowsOf, t.itemsOf = packed.Layer[uint32](rows.rowsOf), packed.Layer[uint32](rows.itemsOf)
	return t
}

func (t *Table) findRows(items int, texts ItemTexts) *Rows {
	var rowsOf packed.Lists[uint32]
	rows := t.rowFinder(texts, part{})
	for item := range uint32(items) {
		rowsOf.Add(rows(item)...)
	}
	return &Rows{rowsOf, packed.Group(t.sets.Len(), func(add func(uint32, uint32)) {
		for item := range uint32(items) {
			for _, row := range rowsOf.At(item) {
				add(row, item)
			}
		}
	})}
}

// Extend returns what Table gave with some items bound anew. Their vectors may be in the space or in some recent packs.
func (s *Space) Extend(t *Table, kind Kind, recent []Pack, items []uint32, texts ItemTexts) *Table {
	if s == nil || len(items) == 0 {
		return t
	}
	next, later := new(*cmp.Or(t, &Table{encoder: s.Encoder})), part{}
	if vectors, err := Gather(recent); err == nil && vectors[kind].set != nil { // the items of a damaged pack go by their words
		later = next.add(vectors[kind])
	}
	if len(next.sets) == 0 {
		return nil
	}
	rowsOf, itemsOf, rows := map[uint32][]uint32{}, map[uint32][]uint32{}, next.rowFinder(texts, later)
	own := func(row uint32) []uint32 {
		if _, copied := itemsOf[row]; !copied {
			itemsOf[row] = slices.Clone(next.itemsOf.At(row))
		}
		return itemsOf[row]
	}
	for _, item := range items {
		for _, row := range next.rowsOf.At(item) {
			itemsOf[row] = slices.DeleteFunc(own(row), func(other uint32) bool { return other == item })
		}
		rowsOf[item] = slices.Clone(rows(item))
		for _, row := range rowsOf[item] {
			itemsOf[row] = append(own(row), item)
		}
	}
	next.rowsOf, next.itemsOf = next.rowsOf.With(rowsOf), next.itemsOf.With(itemsOf)
	return next
}

func (t *Table) add(vectors keyedSet) part {
	p := part{vectors.keys, uint32(t.sets.Len())}
	t.sets, t.keys = append(slices.Clip(t.sets), vectors.set), append(slices.Clip(t.keys), vectors.keys)
	return p
}

// rowFinder returns what gives an item's rows, until its next call: in the part of each text's source, or else in another.
func (t *Table) rowFinder(texts ItemTexts, other part) func(item uint32) []uint32 {
	var rows []uint32
	var keys []Key // a text that several sources give the item counts once
	add := func(source, text string) {
		key := KeyOf(text)
		for _, p := range [...]part{t.parts[source], other} {
			if at, found := slices.BinarySearch(p.keys, key); found && !slices.Contains(keys, key) {
				rows, keys = append(rows, p.first+uint32(at)), append(keys, key)
			}
		}
	}
	return func(item uint32) []uint32 {
		rows, keys = rows[:0], keys[:0]
		texts(item, add)
		return rows
	}
}

func (t *Table) vector(row uint32) (nearest.Vector, Key) {
	set, own := t.sets.Locate(row)
	return t.sets[set].At(own), t.keys[set][own]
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
	seen, items := map[uint32]bool{}, &p.table.itemsOf
	for _, hit := range p.table.sets.Nearest(p.query, first, func(row uint32) bool { return slices.ContainsFunc(items.At(row), keep) }) {
		for _, item := range items.At(hit.Row) {
			if len(found) == first {
				return found
			}
			if !seen[item] && keep(item) {
				seen[item], found = true, append(found, Neighbour{item, hit.Cosine})
			}
		}
	}
	return found
}

// Between is the cosine of two items, each by its first vector. It is 0 if either has none.
func (p *Probe) Between(a, b uint32) float64 {
	if p == nil || len(p.table.rowsOf.At(a)) == 0 || len(p.table.rowsOf.At(b)) == 0 {
		return 0
	}
	return p.table.sets.At(p.table.rowsOf.At(a)[0]).Cosine(p.table.sets.At(p.table.rowsOf.At(b)[0]))
}

// crowdSize is how many of an item's neighbours tell how crowded its place is.
const crowdSize = 10

// Crowding is the mean cosine of an item to its nearest among some others, each by its
// first vector. A vague text lies near many, and so near any query: it is a hub (Conneau
// et al., "Word translation without parallel data", 2018). That paper seeks the neighbours
// among all items; those near the query cost no search, and serve as well.
func (p *Probe) Crowding(item uint32, others []Neighbour) (mean float64) {
	cosines := make([]float64, 0, len(others))
	for _, other := range others {
		if other.Item != item {
			cosines = append(cosines, p.Between(item, other.Item))
		}
	}
	slices.Sort(cosines)
	for _, cosine := range cosines[max(0, len(cosines)-crowdSize):] {
		mean += cosine / crowdSize
	}
	return mean
}
