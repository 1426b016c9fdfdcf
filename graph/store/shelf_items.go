package store

// Reading a few of a source's items, by its directory.

import (
	"context"
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
)

// shelved is what has been read of one source.
type shelved struct {
	ref    recordRef
	whole  *graph.Facts
	parts  map[int]part
	shards map[int]directory.Shard
	rare   []string
}

func newShelved(ref recordRef, head part) *shelved {
	return &shelved{ref: ref, parts: map[int]part{0: head}, shards: map[int]directory.Shard{}}
}

// absent returns, in order, the numbers that a map lacks.
func absent[T any](numbers []int, have map[int]T) []int {
	numbers = slices.DeleteFunc(numbers, func(n int) bool {
		_, had := have[n]
		return had
	})
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// Find returns a source's items under each key, in order.
func (s *Shelf) Find(ctx context.Context, source string, keys []directory.Key) (map[directory.Key][]directory.Item, error) {
	ref, stored := s.State.record(directoryRecord, source)
	if !stored {
		return nil, nil
	}
	shards, numbers := s.sources[source].shards, make([]int, len(keys))
	for i, key := range keys {
		numbers[i] = directory.ShardOf(key, ref.Parts)
	}
	numbers = absent(numbers, shards)
	data, err := s.store.readData(ctx, ref, numbers)
	for i := 0; i < len(data) && err == nil; i++ {
		shards[numbers[i]], err = directory.Open(data[i])
		err = ref.damaged(err)
	}
	found := map[directory.Key][]directory.Item{}
	for _, key := range keys {
		if items := shards[directory.ShardOf(key, ref.Parts)].Items(key); len(items) > 0 {
			found[key] = items
		}
	}
	return found, err
}

// Items returns a source with only some of its items, which must be in order.
func (s *Shelf) Items(ctx context.Context, name string, items []directory.Item) (*graph.Facts, error) {
	source, numbers := s.sources[name], make([]int, len(items))
	for i, item := range items {
		numbers[i], _ = place(source.ref.Counts, item)
	}
	numbers = absent(numbers, source.parts)
	parts, err := s.store.readParts(ctx, source.ref, numbers)
	if err != nil {
		return nil, err
	}
	for i, p := range parts {
		source.parts[numbers[i]] = p
	}
	facts := *source.parts[0].Facts
	for _, item := range items {
		number, at := place(source.ref.Counts, item)
		switch from := source.parts[number].Facts; {
		case from.Classes != nil:
			facts.Classes = append(facts.Classes, from.Classes[at])
		case from.Mappings != nil:
			facts.Mappings = append(facts.Mappings, from.Mappings[at])
		default:
			facts.Questions = append(facts.Questions, from.Questions[at])
		}
	}
	return &facts, nil
}

// Users returns a source's users.
func (s *Shelf) Users(ctx context.Context, name string) ([]graph.User, error) {
	ref := s.sources[name].ref
	first, _ := place(ref.Counts, directory.Item(ref.Counts.Classes+ref.Counts.Mappings+ref.Counts.Questions))
	parts, err := s.store.readParts(ctx, ref, upTo[int](first + partsFor(ref.Counts.Users, othersInPart))[first:])
	return gather(parts, func(p part) []graph.User { return p.Facts.Users }), err
}

// RareWords returns those of a source's directory.
func (s *Shelf) RareWords(ctx context.Context, name string) ([]string, error) {
	source := s.sources[name]
	if ref, stored := s.State.record(wordsRecord, name); stored && source.rare == nil {
		parts, err := s.store.readRecord(ctx, ref)
		if err != nil {
			return nil, err
		}
		source.rare = gather(parts, func(p part) []string { return p.Words })
	}
	return source.rare, nil
}

// Mentions returns, by id, how many questions affirm each of some concepts.
func (s *Shelf) Mentions(ctx context.Context, ids []string) (map[string]int, error) {
	rows, err := s.store.query(ctx, `UNWIND $ids AS id MATCH (c:Concept {id: id}) RETURN id, c.mentions`, params{"ids": ids})
	mentions := make(map[string]int, len(rows))
	for _, row := range rows {
		mentions[column[string](row, 0)] = int(column[int64](row, 1))
	}
	return mentions, err
}
