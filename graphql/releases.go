package graphql

import (
	"slices"
	"sort"
	"sync"

	"healthlex/graph/export"
	"healthlex/graph/release"
	"healthlex/graphql/engine"
)

// difference is worked out only if more than its ends is asked for.
type difference struct {
	from, to nullable
	// selectors tell its lists from those of any other.
	selectors []string
	compare   func() (*release.Difference, error)
}

func bindReleases(f fields) {
	type info = release.Info
	root(f, "Query.releases", costFetch, func(c call) ([]info, error) {
		infos, err := c.graph.Releases(c.ctx)
		return infos, coded(err)
	})
	root(f, "Query.release", costFetch, func(c call) (nullable, error) { return c.findRelease(c.String("name")) })
	root(f, "Mutation.createRelease", costScan, createRelease)
	plain(f, "Release.name", func(r info) string { return r.Name })
	plain(f, "Release.title", func(r info) nullable { return unlessEmpty(r.Title) })
	plain(f, "Release.licence", func(r info) nullable { return unlessEmpty(r.Licence) })
	plain(f, "Release.baseIri", func(r info) nullable { return unlessEmpty(r.BaseIRI) })
	plain(f, "Release.at", func(r info) nullable { return timestamp(r.At) })
	plain(f, "Release.curator", func(r info) string { return r.Curator })
	plain(f, "Release.concepts", func(r info) int { return r.Concepts })
	plain(f, "Release.terms", func(r info) int { return r.Terms })
	plain(f, "Release.decisions", func(r info) int { return r.Decisions })
	plain(f, "Release.credits", func(r info) []string { return r.Credits })
	plain(f, "Release.withheld", func(r info) []string { return r.Withheld })

	root(f, "Query.exportFormats", 0, func(call) ([]export.Format, error) {
		return slices.DeleteFunc(slices.Clone(export.Formats), func(f export.Format) bool { return f.Title() == "" }), nil
	})
	plain(f, "ExportFormat.name", func(f export.Format) string { return string(f) })
	plain(f, "ExportFormat.title", export.Format.Title)
}

func bindDifferences(f fields) {
	root(f, "Query.difference", costScan, newDifference)
	plain(f, "Difference.from", func(d difference) nullable { return d.from })
	plain(f, "Difference.to", func(d difference) nullable { return d.to })
	fallible(f, "Difference.counts", 0, func(_ call, d difference) ([]release.Count, error) {
		found, err := d.compare()
		if err != nil {
			return nil, err
		}
		return found.Counts, nil
	})
	plain(f, "ChangeCount.aspect", func(c release.Count) string { return enumName(string(c.Aspect)) })
	plain(f, "ChangeCount.action", func(c release.Count) string { return enumName(string(c.Action)) })
	plain(f, "ChangeCount.count", func(c release.Count) int { return c.Count })

	type changed = *release.ChangedConcept
	fallible(f, "Difference.concepts", costRank, changedConcepts)
	bindConnection[changed](f, "ChangedConcept")
	plain(f, "ChangedConcept.id", func(c changed) string { return c.ID })
	plain(f, "ChangedConcept.name", func(c changed) string { return c.Name })
	plain(f, "ChangedConcept.action", func(c changed) string { return enumName(string(c.Action)) })
	plain(f, "ChangedConcept.changes", func(c changed) []release.Change { return c.Changes })
	field(f, "ChangedConcept.concept", costWalk, func(c call, changed changed) concept { return c.findConcept(changed.ID) })
	plain(f, "Change.aspect", func(c release.Change) string { return enumName(string(c.Aspect)) })
	plain(f, "Change.action", func(c release.Change) string { return enumName(string(c.Action)) })
	plain(f, "Change.before", func(c release.Change) nullable { return unlessEmpty(c.Before) })
	plain(f, "Change.after", func(c release.Change) nullable { return unlessEmpty(c.After) })
	plain(f, "Change.code", func(c release.Change) nullable { return unlessEmpty(c.Code) })
	plain(f, "Change.summary", release.Change.Summary)
}

func (r *request) findRelease(name string) (nullable, error) {
	infos, err := r.graph.Releases(r.ctx)
	for _, info := range infos {
		if info.Name == name {
			return info, nil
		}
	}
	return nil, coded(err)
}

func createRelease(c call) (release.Info, error) {
	if !c.viewer.Curator {
		return release.Info{}, engine.Errorf(engine.Forbidden, needsCurator)
	}
	made, err := c.graph.Release(c.ctx, release.Info{
		Name: c.String("name"), Title: c.String("title"), Licence: c.String("licence"), BaseIRI: c.String("baseIri"), Curator: c.viewer.Name,
	})
	return made, coded(err)
}

func newDifference(c call) (d difference, err error) {
	from, to, scope := c.String("from"), c.String("to"), release.Scope{Under: c.Strings("under"), Groups: c.Strings("groups")}
	named := func(name string) (nullable, error) {
		found, err := c.findRelease(name)
		if found == nil && err == nil {
			err = coded(release.Unknown(name))
		}
		return found, err
	}
	if d.from, err = named(from); err == nil && to != "" {
		d.to, err = named(to)
	}
	d.selectors = slices.Concat([]string{"difference", from, to}, scope.Under, scope.Groups)
	d.compare = sync.OnceValues(func() (*release.Difference, error) {
		found, err := c.graph.Difference(c.ctx, from, to, scope)
		if c.ctx.Err() != nil {
			return nil, engine.Errorf(engine.Unavailable, "the difference is still being worked out: ask again shortly")
		}
		return found, coded(err)
	})
	return d, err
}

func changedConcepts(c call, d difference) (*connection[*release.ChangedConcept], error) {
	found, err := d.compare()
	if err != nil {
		return nil, err
	}
	aspect, action := c.String("aspect"), c.String("action")
	wanted := func(change release.Change) bool {
		return (aspect == "" || enumName(string(change.Aspect)) == aspect) && (action == "" || enumName(string(change.Action)) == action)
	}
	var selected []*release.ChangedConcept
	for i := range found.Concepts {
		if slices.ContainsFunc(found.Concepts[i].Counted(), wanted) {
			selected = append(selected, &found.Concepts[i])
		}
	}
	total := len(selected)
	return newConnection(c, append([]string{aspect, action}, d.selectors...), func() int { return total }, func(after *cursor) ([]edge[*release.ChangedConcept], bool) {
		if after != nil {
			last := release.ChangedConcept{ID: after.ID, Name: after.Name, Action: release.Action(after.Kind)}
			selected = selected[sort.Search(total, func(i int) bool { return release.CompareChanged(*selected[i], last) > 0 }):]
		}
		return each(firstOf(c, selected), func(changed *release.ChangedConcept) edge[*release.ChangedConcept] {
			return edge[*release.ChangedConcept]{changed, cursor{ID: changed.ID, Name: changed.Name, Kind: string(changed.Action)}}
		}), len(selected) > c.first()
	})
}
