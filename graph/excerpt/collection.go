package excerpt

import (
	"context"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
	"healthlex/graph/store"
)

// collection holds items of the sources that do not change. With a class it
// takes all that could join it, so that its concept is whole.
type collection struct {
	shelf      *store.Shelf
	holdings   []*holding
	ties       ties
	size, most int
	// wanted are the keys that seek has yet to look up.
	wanted []directory.Key
	sought map[directory.Key]bool
	// codes are those of the classes and mappings followed so far.
	codes []string
	// parents are those of the classes followed, by source and code. If climbs is true, seek takes them all.
	parents map[[2]string][]string
	climbs  bool
	// unclimbed are the parents that seek has yet to want.
	unclimbed []string
}

// holding is the share of one source.
type holding struct {
	name   string
	counts graph.Counts
	items  map[directory.Item]standing
	users  []graph.User
}

// standing is why an item is held. It is zero for one that is not.
type standing uint8

const (
	borrowed standing = iota + 1 // a class that only lends its words
	followed
)

func newCollection(shelf *store.Shelf, change Change, ties ties) *collection {
	c := &collection{shelf: shelf, sought: map[directory.Key]bool{}, parents: map[[2]string][]string{}, ties: ties}
	for _, facts := range shelf.Outline.Sources {
		name := facts.Source.Name
		counts := shelf.Counts(name)
		c.most += counts.Classes + counts.Mappings + questionSize*counts.Questions
		if !slices.ContainsFunc(change.Sources, func(s store.SourceChange) bool { return s.Name == name }) {
			c.holdings = append(c.holdings, &holding{name: name, counts: counts, items: map[directory.Item]standing{}})
		}
	}
	c.most = max(c.most/share, always)
	return c
}

func (c *collection) grow(size int) error {
	if c.size += size; c.size > c.most {
		return ErrTooWide
	}
	return nil
}

func (c *collection) want(keys ...directory.Key) {
	for _, key := range keys {
		if !c.sought[key] {
			c.sought[key], c.wanted = true, append(c.wanted, key)
			for _, tied := range c.ties[key] {
				c.want(tied...)
			}
		}
	}
}

// follow wants what could join some classes and mappings.
func (c *collection) follow(facts *graph.Facts) {
	first := len(c.codes)
	for i := range facts.Classes {
		class := &facts.Classes[i]
		at := [2]string{facts.Source.Name, class.Code}
		c.want(directory.Label(class.Label))
		c.codes = append(c.codes, directory.CodesOf(class)...)
		c.parents[at], c.unclimbed = append(c.parents[at], class.Parents...), append(c.unclimbed, class.Parents...)
	}
	for _, m := range facts.Mappings {
		c.codes = append(c.codes, m.Subject, m.Object)
	}
	for _, code := range c.codes[first:] {
		c.want(directory.Code(code))
	}
}

// seek takes the items under the wanted keys, and follows them, until none is new.
func (c *collection) seek(ctx context.Context) error {
	for {
		if c.climbs {
			c.want(idKeys(c.unclimbed...)...)
			c.unclimbed = nil
		}
		keys := c.wanted
		if c.wanted = nil; len(keys) == 0 {
			return nil
		}
		for _, h := range c.holdings {
			items, err := c.take(ctx, h, keys, followed)
			if err != nil {
				return err
			}
			facts, err := c.shelf.Items(ctx, h.name, items)
			if err != nil {
				return err
			}
			c.follow(facts)
		}
	}
}

// borrow takes a class for each word that an annotator asks for.
func (c *collection) borrow(ctx context.Context, words []uint64) error {
	keys := keysOf(words, directory.Word)
	for _, h := range c.holdings {
		if _, err := c.take(ctx, h, keys, borrowed); err != nil {
			return err
		}
	}
	return nil
}

// take holds the classes and mappings under some keys, and returns in order those whose standing rises.
func (c *collection) take(ctx context.Context, h *holding, keys []directory.Key, as standing) ([]directory.Item, error) {
	if h.counts.Classes+h.counts.Mappings == 0 {
		return nil, nil
	}
	found, err := c.shelf.Find(ctx, h.name, keys)
	if err != nil {
		return nil, err
	}
	var fresh []directory.Item
	held := len(h.items)
	for _, items := range found {
		for _, item := range items {
			if h.items[item] < as {
				h.items[item] = as
				fresh = append(fresh, item)
			}
		}
	}
	slices.Sort(fresh)
	return fresh, c.grow(len(h.items) - held)
}

func (c *collection) takeUsers(ctx context.Context, source string) (err error) {
	for _, h := range c.holdings {
		if h.name == source && h.users == nil {
			h.users, err = c.shelf.Users(ctx, source)
		}
	}
	return err
}

// sources returns what is held, in order of name.
func (c *collection) sources(ctx context.Context) ([]*graph.Facts, error) {
	var sources []*graph.Facts
	for _, h := range c.holdings {
		facts, err := c.shelf.Items(ctx, h.name, slices.Sorted(maps.Keys(h.items)))
		if err != nil {
			return nil, err
		}
		facts.Users, sources = h.users, append(sources, facts)
	}
	return sources, nil
}

func keysOf(hashes []uint64, key func(uint64) directory.Key) []directory.Key {
	keys := make([]directory.Key, len(hashes))
	for i, hash := range hashes {
		keys[i] = key(hash)
	}
	return keys
}
