package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"healthlex/graph"
)

// writeRecords stores the records that a change replaces or folds, and makes next name all that stand after it.
func (w *Writer) writeRecords(ctx context.Context, c *Change, next *State, f folding) error {
	r := &recordWriter{Writer: w, refs: slices.DeleteFunc(slices.Clone(c.From.Records), recordRef.obsolete)}
	r.putMined(ctx, c.Before.Mined(), c.After.Mined())
	for _, source := range c.Sources {
		r.putSource(ctx, source.Name, source.After)
	}
	for name, facts := range f.sources {
		if !c.Replaces(name) {
			r.fold(ctx, name, rand.Text(), facts)
		}
	}
	for i, ref := range r.refs {
		if ref.Kind == sourceRecord && (c.rebuilds() || c.Replaces(ref.Name)) {
			r.refs[i].Overlaid = slices.ContainsFunc(c.After.Tables(), func(table *graph.Facts) bool { return table.Source.Name == ref.Name })
		}
	}
	next.Records = r.sorted()
	return r.err
}

// recordWriter replaces records one after another, until one fails.
type recordWriter struct {
	*Writer
	refs []recordRef
	err  error
}

func (r *recordWriter) sorted() []recordRef {
	slices.SortFunc(r.refs, func(a, b recordRef) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return r.refs
}

// source returns a source's reference, to be changed before the next put, or nil.
func (r *recordWriter) source(name string) *recordRef {
	if i := slices.IndexFunc(r.refs, recordName{sourceRecord, name}.names); i >= 0 {
		return &r.refs[i]
	}
	return nil
}

// put removes a record if it is given no parts.
func (r *recordWriter) put(ctx context.Context, name recordName, parts []part) {
	r.putAs(ctx, name, rand.Text(), parts)
}

func (r *recordWriter) putAs(ctx context.Context, name recordName, key string, parts []part) {
	if r.err != nil {
		return
	}
	if r.refs = slices.DeleteFunc(r.refs, name.names); len(parts) > 0 {
		var ref recordRef
		ref, r.err = r.writeRecord(ctx, name, key, parts)
		r.refs = append(r.refs, ref)
	}
}

// putSource removes the source if it is given no facts.
func (r *recordWriter) putSource(ctx context.Context, name string, facts *graph.Facts) {
	if facts == nil {
		r.put(ctx, recordName{sourceRecord, name}, nil)
		r.put(ctx, recordName{answersRecord, name}, nil)
		return
	}
	r.putSourceAs(ctx, name, rand.Text(), facts)
}

func (r *recordWriter) putSourceAs(ctx context.Context, name, key string, facts *graph.Facts) {
	if r.putAs(ctx, recordName{sourceRecord, name}, key, factParts(facts)); r.err == nil {
		r.source(name).Counts = facts.Count()
	}
	r.put(ctx, recordName{answersRecord, name}, bodyParts(facts.Answers))
}

func (r *recordWriter) putMined(ctx context.Context, before, after graph.Mined) {
	gone, come := before.Without(after), after.Without(before)
	for _, run := range gone.Runs {
		r.put(ctx, recordName{runRecord, run.Name}, nil)
	}
	for _, c := range gone.Clusterings {
		r.put(ctx, recordName{clusteringRecord, c.Name}, nil)
	}
	for _, e := range gone.Experts {
		r.put(ctx, recordName{expertsRecord, e.Source}, nil)
	}
	for _, run := range come.Runs {
		r.put(ctx, recordName{runRecord, run.Name}, appendParts(nil, run.Candidates, func(list []graph.Candidate) part { return part{Candidates: list} }))
	}
	for _, c := range come.Clusterings {
		r.put(ctx, recordName{clusteringRecord, c.Name}, []part{{Clustering: c}})
	}
	for _, e := range come.Experts {
		r.put(ctx, recordName{expertsRecord, e.Source}, []part{{Experts: e}})
	}
}
