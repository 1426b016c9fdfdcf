package loader

import (
	"fmt"
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/store"
)

// checkLoss refuses a reload that drops over a fifth of something. A file that
// was cut at a line end looks whole, and this is what catches it.
func checkLoss(before, after *graph.Facts, removed graph.Counts) error {
	for _, kind := range []struct {
		name    string
		removed int
		list    func(*graph.Facts) iter.Seq[string]
	}{
		{"names", removed.Terms, names},
		{"questions", removed.Questions, func(f *graph.Facts) iter.Seq[string] {
			return each(f.Questions, func(q graph.Question) string { return q.ID })
		}},
		{"answers", removed.Answers, func(f *graph.Facts) iter.Seq[string] {
			return each(f.Answers, func(a graph.Answer) string { return a.ID })
		}},
		{"mappings", removed.Mappings, func(f *graph.Facts) iter.Seq[string] {
			return each(f.Mappings, func(m graph.Mapping) string { return m.Subject + " " + m.Object })
		}},
	} {
		if gone, had := loss(kind.list(before), kind.list(after), kind.removed); 5*gone > had {
			return fmt.Errorf("%s would drop %d of the %d %s of the source %q, which is over a fifth: if the file is whole and that is meant, pass --replace",
				after.Source.Origin, gone, had, kind.name, after.Source.Name)
		}
	}
	return nil
}

// loss counts the distinct items before, and those of them that are gone after.
// It stops with none gone once even the most that can be is no more than a fifth.
func loss(before, after iter.Seq[string], most int) (gone, had int) {
	left := map[string]bool{}
	for item := range before {
		if left[item] = true; 5*most <= len(left) {
			return 0, len(left)
		}
	}
	had = len(left)
	for item := range after {
		delete(left, item)
	}
	return len(left), had
}

func names(f *graph.Facts) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, class := range f.Classes {
			for _, s := range class.Synonyms {
				if !yield(graph.Key(s.Text)) {
					return
				}
			}
		}
	}
}

func each[T any](items []T, text func(T) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range items {
			if !yield(text(item)) {
				return
			}
		}
	}
}

// lostCUIs counts the CUIs that a reloaded source gave and that find no concept
// afterwards. It is zero unless they are over a fifth: every release retires a few.
func (p *plan) lostCUIs(source string) int {
	i := slices.IndexFunc(p.Sources, func(s store.SourceChange) bool { return s.Name == source })
	if i < 0 || p.Sources[i].Before == nil {
		return 0
	}
	var had []string
	for _, class := range p.Sources[i].Before.Classes {
		had = append(append(had, class.Code), class.CUIs...)
	}
	for _, m := range p.Sources[i].Before.Mappings {
		had = append(had, m.Subject, m.Object)
	}
	had = slices.DeleteFunc(had, func(code string) bool { return !graph.IsCUI(code) })
	slices.Sort(had)
	had = slices.Compact(had)
	lost := 0
	for _, cui := range had {
		if _, finds := p.After.Vocabulary().Find(cui); finds {
			continue
		}
		if _, found := p.Before.Vocabulary().Find(cui); found {
			lost++
		}
	}
	if 5*lost <= len(had) {
		return 0
	}
	return lost
}
