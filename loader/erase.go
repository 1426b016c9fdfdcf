package loader

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"healthlex/graph"
	"healthlex/graph/erasure"
	"healthlex/graph/store"
)

// Derived erases something that is kept outside the records and was worked out
// from posts, such as a cache. Forget and Unload call it in their turn, before they
// commit, with the change. It may run for a change that then fails.
type Derived func(context.Context, *store.Writer, *store.Change) error

// ErrErased refuses a result that may hold the words of posts that were erased while it was worked out.
var ErrErased = errors.New("posts were forgotten or unloaded while this ran, so nothing was stored: run it again")

// eraseFromRecords takes out of the mining results and the log what only the posts that the plan removes gave.
func (p *plan) eraseFromRecords(ctx context.Context) error {
	losing := slices.DeleteFunc(slices.Clone(p.Sources), func(s store.SourceChange) bool {
		return s.Before == nil || len(s.Before.Questions)+len(s.Before.Answers)+len(s.Before.Users) == 0
	})
	if len(losing)+len(p.edited) == 0 && !p.forgotEarlier {
		return nil
	}
	e := erasure.New(p.mined, p.log)
	for _, source := range losing {
		e.Goes(source.Before, source.After)
	}
	e.Replaced(&graph.Facts{Questions: p.edited})
	if p.forgotEarlier {
		e.Went()
	}
	if e.Doubtful() {
		if err := p.showWhatStays(ctx, e); err != nil {
			return err
		}
	}
	result := e.Apply()
	p.rewritesLog = e.Doubtful() && !reflect.DeepEqual(p.log, result.Log)
	p.mined, p.log, p.adopted = result.Mined, result.Log, result.Adopted
	return nil
}

func (p *plan) showWhatStays(ctx context.Context, e *erasure.Erasure) error {
	for _, source := range p.Sources {
		if source.After != nil {
			e.Stays(source.After)
		}
	}
	for _, name := range slices.DeleteFunc(p.From.SourceNames(), p.Replaces) {
		for part, err := range p.store.SourceParts(ctx, p.From, name) {
			if err != nil {
				return err
			}
			e.Stays(part)
		}
	}
	return nil
}

func (l *Loader) eraseDerived(ctx context.Context, w *store.Writer, c *store.Change) error {
	for _, erase := range l.Derived {
		if err := erase(ctx, w, c); err != nil {
			return err
		}
	}
	return nil
}
