package feed

import (
	"context"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
)

var kinds = []meaning.Kind{meaning.Questions, meaning.Passages}

// Embed returns the vectors of some posts under a model's name.
func Embed(ctx context.Context, e *encoder.Encoder, model string, posts ...*graph.Facts) (store.EntryVectors, error) {
	vectors := store.EntryVectors{Model: model, Digest: e.Digest(), Packs: map[string][]meaning.Pack{}}
	for _, facts := range posts {
		for _, kind := range kinds {
			pack, err := meaning.Encode(ctx, e, kind, meaning.Missing(meaning.Texts(facts, kind), nil))
			if err != nil {
				return store.EntryVectors{}, err
			}
			vectors.Packs[facts.Source.Name] = append(vectors.Packs[facts.Source.Name], pack)
		}
	}
	return vectors, nil
}

// JoinVectors returns those of several additions, or none unless all are of one model.
func JoinVectors(all []store.EntryVectors) store.EntryVectors {
	joined := store.EntryVectors{Model: all[0].Model, Digest: all[0].Digest, Packs: map[string][]meaning.Pack{}}
	for _, v := range all {
		if v.Model != joined.Model || v.Digest != joined.Digest {
			return store.EntryVectors{}
		}
		for source, packs := range v.Packs {
			joined.Packs[source] = append(joined.Packs[source], packs...)
		}
	}
	return joined
}

// packsFor keeps to the texts that are stored: a forgotten user's were encoded too.
func packsFor(posts []*graph.Facts, vectors store.EntryVectors) map[string][]meaning.Pack {
	packs := map[string][]meaning.Pack{}
	for _, facts := range posts {
		for _, kind := range kinds {
			if pack := meaning.Join(vectors.Packs[facts.Source.Name], kind).For(facts); pack.Len() > 0 {
				packs[facts.Source.Name] = append(packs[facts.Source.Name], pack)
			}
		}
	}
	return packs
}
