package meaning

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/internal/encoder"
	"healthlex/internal/nearest"
)

// Pack is some vectors of one kind as they are stored: their keys end to end, and in that order their stored forms.
type Pack struct {
	Kind       Kind
	Dimensions int
	Keys, Data []byte
}

const keyBytes = 8

// Encode returns the pack of some texts.
func Encode(ctx context.Context, e *encoder.Encoder, kind Kind, texts []string) (Pack, error) {
	vectors, err := e.EncodeAll(ctx, texts)
	if err != nil {
		return Pack{}, err
	}
	p := Pack{Kind: kind}
	for i, vector := range vectors {
		p.Dimensions = len(vector)
		p.Keys, p.Data = binary.LittleEndian.AppendUint64(p.Keys, uint64(KeyOf(texts[i]))), nearest.Round(vector).Append(p.Data)
	}
	return p, nil
}

// Len is the number of vectors.
func (p Pack) Len() int { return len(p.Keys) / keyBytes }

// All yields each key with its place. It needs no Data.
func (p Pack) All() iter.Seq2[int, Key] {
	return func(yield func(int, Key) bool) {
		for i := range p.Len() {
			if !yield(i, Key(binary.LittleEndian.Uint64(p.Keys[i*keyBytes:]))) {
				return
			}
		}
	}
}

func (p Pack) vector(i int) []byte {
	size := nearest.Size(p.Dimensions)
	return p.Data[i*size:][:size]
}

// Whole reports whether the pack has a vector for each key.
func (p Pack) Whole() bool { return len(p.Data) == p.Len()*nearest.Size(p.Dimensions) }

// Only returns the pack of the vectors for whose keys keep is true.
func (p Pack) Only(keep func(Key) bool) Pack {
	kept := Pack{Kind: p.Kind, Dimensions: p.Dimensions}
	for i, key := range p.All() {
		if keep(key) {
			kept.Keys, kept.Data = append(kept.Keys, p.Keys[i*keyBytes:][:keyBytes]...), append(kept.Data, p.vector(i)...)
		}
	}
	return kept
}

// Join returns as one the packs of a kind.
func Join(packs []Pack, kind Kind) Pack {
	joined := Pack{Kind: kind}
	for _, p := range packs {
		if p.Kind == kind && p.Len() > 0 {
			joined.Dimensions, joined.Keys, joined.Data = p.Dimensions, append(joined.Keys, p.Keys...), append(joined.Data, p.Data...)
		}
	}
	return joined
}

// For returns the pack of the vectors that belong to a source's texts, one for each.
func (p Pack) For(facts *graph.Facts) Pack {
	wanted := map[Key]bool{}
	for text := range Texts(facts, p.Kind) {
		wanted[KeyOf(text)] = true
	}
	return p.Only(func(key Key) bool {
		defer delete(wanted, key)
		return wanted[key]
	})
}

// Missing returns, once each, the texts that have no vector in packs, which need no Data.
func Missing(texts iter.Seq[string], packs []Pack) (missing []string) {
	have := map[Key]bool{}
	for _, p := range packs {
		for _, key := range p.All() {
			have[key] = true
		}
	}
	for text := range texts {
		if key := KeyOf(text); !have[key] {
			have[key], missing = true, append(missing, text)
		}
	}
	return missing
}

// Vectors are those of one source under one model, ready to search.
type Vectors [kinds]keyedSet

// A keyedSet has its vectors in order of their keys. Its set is nil where it has none.
type keyedSet struct {
	keys []Key
	set  *nearest.Set
}

// Gather copies the vectors of a source's packs.
func Gather(packs []Pack) (*Vectors, error) {
	type entry struct {
		key    Key
		stored []byte
	}
	var entries [kinds][]entry
	for _, p := range packs {
		if !p.Whole() || p.Kind >= kinds {
			return nil, fmt.Errorf("found %d bytes for %d vectors of kind %d", len(p.Data), p.Len(), p.Kind)
		}
		for i, key := range p.All() {
			entries[p.Kind] = append(entries[p.Kind], entry{key, p.vector(i)})
		}
	}
	v := &Vectors{}
	for kind, list := range entries {
		slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
		if list = slices.CompactFunc(list, func(a, b entry) bool { return a.key == b.key }); len(list) == 0 {
			continue
		}
		v[kind] = keyedSet{make([]Key, len(list)), nearest.NewSet(packs[0].Dimensions, len(list))}
		for i, e := range list {
			v[kind].keys[i] = e.key
			if err := v[kind].set.Add(e.stored); err != nil {
				return nil, err
			}
		}
	}
	return v, nil
}
