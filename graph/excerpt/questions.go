package excerpt

import (
	"context"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
	"healthlex/graph/index"
	"healthlex/graph/query/annotate"
)

// readQuestions takes all that the annotators and the tagger need for the questions held.
func (g *gatherer) readQuestions(ctx context.Context) error {
	var asked annotate.Asked
	for _, q := range g.Before.Questions() {
		g.ask(q.Question, &asked)
	}
	size := g.size
	if err := g.borrow(ctx, asked.Roots); err != nil || g.size > size {
		return err
	}
	if err := g.borrow(ctx, asked.Sounds()); err != nil || g.size > size {
		return err
	}
	g.want(keysOf(asked.Terms, directory.Match)...)
	g.climbs = g.climbs || len(g.Before.Questions()) > 0 && g.After.TagsByAncestry()
	return g.seek(ctx)
}

// ask adds what reading a question asks for, before and after.
func (g *gatherer) ask(q *graph.Question, asked *annotate.Asked) {
	for _, a := range g.annotators {
		for _, text := range []string{q.Topic, q.Subject, q.Body} {
			a.Asks(text, asked)
		}
	}
}

// findQuestions takes those that the newly affected concepts reach.
func (g *gatherer) findQuestions(ctx context.Context) error {
	terms := g.terms[g.searched:]
	if g.searched = len(g.terms); len(terms) == 0 {
		return nil
	}
	if err := g.foresee(ctx); err != nil {
		return err
	}
	for _, h := range g.holdings {
		if h.counts.Questions == 0 {
			continue
		}
		items, err := g.reached(ctx, h.name, terms)
		if err != nil {
			return err
		}
		held := len(h.items)
		for _, item := range items {
			h.items[item] = followed
		}
		if err := g.grow(questionSize * (len(h.items) - held)); err != nil {
			return err
		}
	}
	return nil
}

// foresee gives up early where the affected concepts are known to have too many questions.
func (g *gatherer) foresee(ctx context.Context) error {
	stored, err := g.shelf.Mentions(ctx, slices.Collect(maps.Keys(g.affected)))
	size := 0
	for _, n := range stored {
		size += questionSize * n
	}
	if size > g.most {
		return ErrTooWide
	}
	return err
}

// reached returns a source's questions that may mention one of some terms, or have a word that is now corrected otherwise.
func (g *gatherer) reached(ctx context.Context, source string, terms []string) ([]directory.Item, error) {
	rare, err := g.shelf.RareWords(ctx, source)
	if err != nil {
		return nil, err
	}
	clues, respelt := annotate.Reach(g.Before.Annotator(), g.After.Annotator(), terms, rare)
	keys := respelt
	for _, c := range clues {
		keys = append(keys, slices.Concat(c...)...)
	}
	found, err := g.shelf.Find(ctx, source, keysOf(keys, directory.Question))
	if err != nil {
		return nil, err
	}
	with := func(key uint64) []directory.Item { return found[directory.Question(key)] }
	var worded []directory.Item
	for _, c := range clues {
		worded = append(worded, index.Having(c, with)...)
	}
	worded, err = g.asking(ctx, source, slices.Compact(slices.Sorted(slices.Values(worded))), terms)
	return append(worded, index.Having(annotate.Clues{respelt}, with)...), err
}

// asking keeps the questions that ask for one of some terms. Most have only its words, and those apart.
func (g *gatherer) asking(ctx context.Context, source string, items []directory.Item, terms []string) (kept []directory.Item, _ error) {
	if len(items) > g.most {
		return nil, ErrTooWide
	}
	facts, err := g.shelf.Items(ctx, source, items)
	if err != nil {
		return nil, err
	}
	var keys []uint64
	for _, term := range terms {
		keys = g.filer.AnyTerm(keys, term)
	}
	slices.Sort(keys)
	isTerm := func(key uint64) bool {
		_, found := slices.BinarySearch(keys, key)
		return found
	}
	items = items[len(items)-len(facts.Questions):] // keys that collide may have found classes
	for i := range facts.Questions {
		var asked annotate.Asked
		if g.ask(&facts.Questions[i], &asked); slices.ContainsFunc(asked.Terms, isTerm) {
			kept = append(kept, items[i])
		}
	}
	return kept, nil
}

// weigh gives the tags the idf that they have among all questions. An affected
// concept has all of its own in the excerpt; the picture counts the others'.
func (g *gatherer) weigh(ctx context.Context) error {
	held := mentions(g.Before)
	ids := slices.AppendSeq(slices.Collect(maps.Keys(held)), maps.Keys(g.affected))
	stored, err := g.shelf.Mentions(ctx, ids)
	if err != nil {
		return err
	}
	others := map[string]int{}
	for _, id := range ids {
		others[id] = stored[id] - held[id]
		if others[id] < 0 || others[id] > 0 && g.affected[id] {
			return ErrTooWide // the picture is not what the records say
		}
	}
	total := g.shelf.State.Totals.Questions
	g.Before, g.After = g.Before.Among(total, others), g.After.Among(total, others)
	return nil
}
