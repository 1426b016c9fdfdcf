// Package vectors keeps the encoder's stored vectors in step with the sources.
//
// Vectors are found by the hash of their text, so only new texts are encoded,
// and each pack is stored as soon as it is made, so a run that is killed loses
// only seconds. The turn to write is taken for each pack and never held while encoding.
package vectors

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
	"healthlex/internal/progress"
)

// Embedder brings one database's vectors up to date.
type Embedder struct {
	Store *store.Store
	// Model is the name under which new vectors are stored. With none, stale vectors go and no new ones come.
	Model string
	// Open returns the model. It is called only where a text lacks a vector.
	Open func(context.Context) (*encoder.Encoder, error)
	// Digest, unless empty, is the model's. Vectors of its name with another digest are then made again.
	Digest   string
	Progress progress.Steps
}

// Embed returns how many texts it has encoded.
func (e *Embedder) Embed(ctx context.Context) (encoded int, err error) {
	state, err := e.Store.State(ctx)
	if err != nil {
		return 0, err
	}
	sets, err := e.Store.VectorSets(ctx)
	if err != nil || len(e.due(state, sets)) == 0 {
		return 0, err
	}
	err = e.Store.WithSnapshot(ctx, func(snapshot *store.Snapshot) error {
		sets, err := e.Store.VectorSets(ctx)
		if err != nil {
			return err
		}
		jobs, err := e.plan(ctx, snapshot, e.due(snapshot.State, sets))
		if err != nil {
			return err
		}
		return e.encode(ctx, jobs, &encoded)
	})
	return encoded, err
}

// due returns the sets that need work: any whose source has changed, and the model's own that are not complete.
func (e *Embedder) due(state store.State, sets []store.VectorSet) (due []store.VectorSet) {
	for _, source := range state.SourceNames() {
		own := store.VectorSet{Source: source, Model: e.Model}
		for _, set := range sets {
			switch {
			case set.Source != source:
			case set.Model == e.Model:
				own = set
			case set.Edition != state.Edition(source, set.Model):
				due = append(due, set)
			}
		}
		if e.Digest != "" && own.Digest != "" && own.Digest != e.Digest {
			own = store.VectorSet{Source: source, Model: e.Model}
		}
		if e.Model != "" && !own.Covers(state) {
			due = append(due, own)
		}
	}
	return due
}

// A job is a set of the model's own, with what it lacks.
type job struct {
	set            store.VectorSet
	texts, missing textsByKind
}

// plan prunes some sets, and returns the work that is left.
func (e *Embedder) plan(ctx context.Context, snapshot *store.Snapshot, sets []store.VectorSet) (jobs []*job, err error) {
	for _, set := range sets {
		facts, err := snapshot.WithBodies(ctx, set.Source)
		if err != nil {
			return nil, err
		}
		j := &job{set: set, texts: textsOf(facts, meaning.Kinds[:]...)}
		j.set.Edition = snapshot.State.Edition(set.Source, set.Model)
		err = e.inTurn(ctx, j.set, func(w *store.Writer) (err error) {
			j.set, j.missing, err = prune(ctx, w, j.set, j.texts)
			return err
		})
		if err != nil {
			return nil, err
		}
		if set.Model == e.Model && !j.set.Complete {
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

// inTurn writes for a set, unless its source has been replaced since it was read: a post may have been erased.
func (e *Embedder) inTurn(ctx context.Context, set store.VectorSet, write func(*store.Writer) error) error {
	w, err := e.Store.Lock(ctx, nil)
	if err != nil {
		return err
	}
	defer w.Unlock(ctx)
	state, err := w.State(ctx)
	if err != nil {
		return err
	}
	if version := state.SourceVersion(set.Source); version == "" || !strings.HasPrefix(set.Edition, version) {
		return store.ErrReplaced
	}
	return write(w)
}

var steps = map[meaning.Kind]string{meaning.Terms: "terms", meaning.Questions: "questions", meaning.Passages: "answers"}

// encode goes kind by kind, so that translate and similarQuestions do not wait for the answers, which take longest.
func (e *Embedder) encode(ctx context.Context, jobs []*job, encoded *int) error {
	if len(jobs) == 0 {
		return nil
	}
	model, err := e.Open(ctx)
	if err != nil {
		return err
	}
	for _, j := range jobs {
		if j.set.Digest != model.Digest() {
			j.set.Digest, j.missing = model.Digest(), j.texts.without(nil)
		}
	}
	for _, kind := range meaning.Kinds {
		var done, total int64
		for _, j := range jobs {
			total += int64(len(j.missing[kind]))
		}
		tell := e.Progress.Start("embedding " + steps[kind])
		for _, j := range jobs {
			for len(j.missing[kind]) > 0 {
				tell.Tell(done, total)
				n, err := e.encodePack(ctx, model, j, kind)
				if err != nil {
					return err
				}
				done, *encoded = done+int64(n), *encoded+n
			}
		}
		tell.Tell(done, total)
	}
	return nil
}

// packBytes is the text of a pack: a few seconds of one core's work.
const packBytes = 256 << 10

func (e *Embedder) encodePack(ctx context.Context, model *encoder.Encoder, j *job, kind meaning.Kind) (n int, err error) {
	texts := j.missing[kind]
	for size := 0; n < min(len(texts), fullPack) && size < packBytes; n++ {
		size += len(texts[n])
	}
	pack, err := meaning.Encode(ctx, model, kind, texts[:n])
	if err != nil {
		return 0, err
	}
	if j.missing[kind] = texts[n:]; n == len(texts) {
		j.set.Stamp = rand.Text()
		j.set.Complete = !slices.ContainsFunc(meaning.Kinds[:], func(k meaning.Kind) bool { return len(j.missing[k]) > 0 })
	}
	return n, e.inTurn(ctx, j.set, func(w *store.Writer) error { return w.SaveVectors(ctx, j.set, []meaning.Pack{pack}, nil) })
}
