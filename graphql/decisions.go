package graphql

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
	"healthlex/graphql/engine"
)

type decision = *graph.Decision

func bindDecisions(f fields) {
	root(f, "Query.decisions", costRank, func(c call) (*connection[decision], error) {
		filter, err := c.logFilter()
		if err != nil {
			return nil, err
		}
		return newestFirst(c, "decisions", func() []int { return c.ix.Decisions(filter) }, c.ix.Decision)
	})
	fallible(f, "Concept.history", costWalk, func(c call, x concept) (*connection[decision], error) {
		return newestFirst(c, x.ID, func() []int { return c.ix.Decisions(index.LogFilter{Concept: &x.No}) }, c.ix.Decision)
	})
	root(f, "Query.curators", costRank, func(c call) ([]string, error) { return c.ix.Curators(), nil })
	bindConnection[decision](f, "Decision")
	plain(f, "Decision.id", func(d decision) string { return strconv.Itoa(d.Seq) })
	plain(f, "Decision.curator", func(d decision) string { return d.Curator })
	plain(f, "Decision.at", func(d decision) nullable { return timestamp(d.At) })
	plain(f, "Decision.summary", func(d decision) string { return d.Summary })
	field(f, "Decision.undoes", 0, func(c call, d decision) decision { return c.ix.Decision(d.Undoes) })
	field(f, "Decision.undone", 0, func(c call, d decision) bool { return c.ix.UndoneBy(d) != nil })
	field(f, "Decision.act", 0, func(c call, d decision) act { return c.ix.ActOf(d) })
	field(f, "Decision.candidate", 0, func(c call, d decision) nullable {
		origin, _ := graph.Origin(c.ix.Log(), d)
		return present(c.ix.Judged(origin))
	})
	bindActs(f)
	bindEdits(f)
}

func bindActs(f fields) {
	root(f, "Query.acts", costRank, func(c call) (*connection[act], error) {
		filter, err := c.logFilter()
		if err != nil {
			return nil, err
		}
		firsts := func() []int {
			return slices.Compact(each(c.ix.Decisions(filter), func(seq int) int { return c.ix.Decision(seq).ActSeq() }))
		}
		return newestFirst(c, "acts", firsts, func(seq int) act { return c.ix.ActOf(c.ix.Decision(seq)) })
	})
	bindConnection[act](f, "Act")
	plain(f, "Act.id", func(a act) string { return strconv.Itoa(a[0].Seq) })
	plain(f, "Act.curator", func(a act) string { return a[0].Curator })
	plain(f, "Act.at", func(a act) nullable { return timestamp(a[0].At) })
	field(f, "Act.summary", costWalk, func(c call, a act) string { return review.Summary(c.ix, a) })
	plain(f, "Act.isUndo", func(a act) bool { return !slices.ContainsFunc(a, func(d graph.Decision) bool { return d.Undoes == 0 }) })
	field(f, "Act.undone", costWalk, func(c call, a act) bool {
		return !slices.ContainsFunc(a, func(d graph.Decision) bool { return c.ix.UndoneBy(&d) == nil })
	})
	fallible(f, "Act.decisions", costWalk, func(c call, a act) (*connection[decision], error) {
		return newestFirst(c, fmt.Sprint("act ", a[0].Seq), func() []int { return each(a, func(d graph.Decision) int { return d.Seq }) }, c.ix.Decision)
	})
}

// newestFirst pages backwards through some Seqs, which are in order.
func newestFirst[T any](c call, list string, seqs func() []int, find func(seq int) T) (*connection[T], error) {
	seqs = sync.OnceValue(seqs)
	selectors := []string{list, fmt.Sprint(c.without("first", "after"))}
	return newConnection(c, selectors, func() int { return len(seqs()) }, func(after *cursor) (edges []edge[T], more bool) {
		left := seqs()
		if after != nil {
			last, _ := strconv.Atoi(after.ID)
			end, _ := slices.BinarySearch(left, last)
			left = left[:end]
		}
		for _, seq := range slices.Backward(left[max(0, len(left)-c.first()):]) {
			edges = append(edges, edge[T]{find(seq), cursor{ID: strconv.Itoa(seq)}})
		}
		return edges, len(left) > c.first()
	})
}

func (c call) logFilter() (index.LogFilter, error) {
	of, errConcept := c.optionalConcept("concept")
	since, _, errSince := c.period("since")
	_, before, errUntil := c.period("until")
	return index.LogFilter{Curator: c.String("curator"), Concept: of, Since: since, Before: before}, cmp.Or(errConcept, errSince, errUntil)
}

// period returns the start and the end of the day or the second that an argument names, or zero times for null.
func (c call) period(name string) (start, end time.Time, err error) {
	if c.String(name) == "" {
		return start, end, nil
	}
	if start, err = time.Parse(time.DateOnly, c.String(name)); err == nil {
		return start, start.AddDate(0, 0, 1), nil
	}
	if start, err = time.Parse(time.RFC3339, c.String(name)); err != nil {
		return start, end, engine.Errorf(engine.BadInput, "%s: found %.60q, want such as 2026-03-01 or 2026-03-01T09:30:00Z", name, c.String(name))
	}
	return start, start.Truncate(time.Second).Add(time.Second), nil
}
