package vectors

import (
	"context"
	"crypto/rand"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
)

// A pack has at most fullPack vectors. Once a kind has more than mostScraps packs of under scrap, those are joined.
const (
	fullPack   = 4096
	scrap      = 128
	mostScraps = 16
)

type textsByKind map[meaning.Kind][]string

func textsOf(facts *graph.Facts, kinds ...meaning.Kind) textsByKind {
	texts := textsByKind{}
	for _, kind := range kinds {
		texts[kind] = slices.Collect(meaning.Texts(facts, kind))
	}
	return texts
}

// without returns, once each, the texts that have no vector in some packs.
func (t textsByKind) without(packs []store.StoredPack) textsByKind {
	missing := textsByKind{}
	for kind, texts := range t {
		var own []meaning.Pack
		for _, p := range packs {
			if p.Kind == kind {
				own = append(own, p.Pack)
			}
		}
		missing[kind] = meaning.Missing(slices.Values(texts), own)
	}
	return missing
}

// Erase deletes, under every model, the vectors of the posts that a change removes. It is a loader.Derived.
// A source that goes as a whole takes its vectors along in the commit.
func Erase(ctx context.Context, w *store.Writer, c *store.Change) error {
	sets, err := w.VectorSets(ctx)
	if err != nil {
		return err
	}
	for _, source := range c.Sources {
		for _, set := range sets {
			if set.Source != source.Name || source.After == nil {
				continue
			}
			set.Edition = "" // whether or not the change is committed, the next run compares anew
			if _, _, err := prune(ctx, w, set, textsOf(source.After, meaning.Questions, meaning.Passages)); err != nil {
				return err
			}
		}
	}
	return nil
}

// prune leaves a set, of the kinds that are given, only one vector for each of some texts.
// It returns the set as saved, and the texts that have none.
func prune(ctx context.Context, w *store.Writer, set store.VectorSet, texts textsByKind) (store.VectorSet, textsByKind, error) {
	packs, err := w.PackKeys(ctx, set)
	if err != nil {
		return set, nil, err
	}
	missing := texts.without(packs)
	wasComplete := set.Complete
	set.Complete = false
	for kind := range texts {
		if err := pruneKind(ctx, w, &set, slices.DeleteFunc(slices.Clone(packs), func(p store.StoredPack) bool { return p.Kind != kind }), texts[kind]); err != nil {
			return set, nil, err
		}
	}
	set.Complete = len(missing[meaning.Terms])+len(missing[meaning.Questions])+len(missing[meaning.Passages]) == 0
	if set.Complete && !wasComplete {
		set.Stamp = rand.Text() // another run has added the last packs
	}
	return set, missing, w.SaveVectors(ctx, set, nil, nil)
}

// rewrittenTogether bounds a transaction, and the memory that pruning takes.
const rewrittenTogether = 2 * mostScraps

func pruneKind(ctx context.Context, w *store.Writer, set *store.VectorSet, packs []store.StoredPack, texts []string) error {
	unplaced := make(map[meaning.Key]bool, len(texts))
	for _, text := range texts {
		unplaced[meaning.KeyOf(text)] = true
	}
	place := func(key meaning.Key) bool {
		wanted := unplaced[key]
		delete(unplaced, key)
		return wanted
	}
	for ids := range slices.Chunk(toRewrite(packs, unplaced), rewrittenTogether) {
		old, err := w.Packs(ctx, *set, ids...)
		if err != nil {
			return err
		}
		var joined []meaning.Pack
		for _, p := range old {
			p = p.Only(place)
			if last := len(joined) - 1; last >= 0 && joined[last].Len()+p.Len() <= fullPack {
				joined[last].Keys, joined[last].Data = append(joined[last].Keys, p.Keys...), append(joined[last].Data, p.Data...)
			} else {
				joined = append(joined, p)
			}
		}
		unfinished := *set // a kill must leave the set due for pruning
		set.Stamp = rand.Text()
		unfinished.Edition, unfinished.Stamp = "", set.Stamp
		if err := w.SaveVectors(ctx, unfinished, joined, ids); err != nil {
			return err
		}
	}
	return nil
}

// toRewrite returns the ids of the packs that hold a key which is not wanted or is
// held already, and of too many scraps. It takes the keys of the others out of wanted.
func toRewrite(packs []store.StoredPack, wanted map[meaning.Key]bool) (ids []string) {
	scraps := 0
	for _, p := range packs {
		if p.Len() < scrap {
			scraps++
		}
	}
	for _, p := range packs {
		stays := p.Len() >= scrap || scraps <= mostScraps
		for _, key := range p.All() {
			stays = stays && wanted[key]
		}
		if !stays {
			ids = append(ids, p.ID)
			continue
		}
		for _, key := range p.All() {
			delete(wanted, key)
		}
	}
	return ids
}
