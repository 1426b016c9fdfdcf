package store

import (
	"cmp"
	"context"
	"slices"

	"healthlex/graph"
)

// writeRecords stores the records that a change replaces, and makes next name all that stand after it.
func (w *Writer) writeRecords(ctx context.Context, c *Change, next *State) error {
	r := &recordWriter{Writer: w, refs: slices.DeleteFunc(slices.Clone(c.From.Records), recordRef.obsolete)}
	r.putMined(ctx, c.Before.Mined(), c.After.Mined())
	for _, source := range c.Sources {
		r.putSource(ctx, source)
	}
	slices.SortFunc(r.refs, func(a, b recordRef) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	next.Records = r.refs
	return r.err
}

// recordWriter replaces records one after another, until one fails.
type recordWriter struct {
	*Writer
	refs []recordRef
	err  error
}

// put removes a record if it is given no parts.
func (r *recordWriter) put(ctx context.Context, name recordName, parts []part) {
	r.refs = slices.DeleteFunc(r.refs, name.names)
	if r.err == nil && len(parts) > 0 {
		var ref recordRef
		ref, r.err = r.writeRecord(ctx, name, parts)
		r.refs = append(r.refs, ref)
	}
}

func (r *recordWriter) putSource(ctx context.Context, source SourceChange) {
	if source.After == nil {
		r.put(ctx, recordName{sourceRecord, source.Name}, nil)
		r.put(ctx, recordName{answersRecord, source.Name}, nil)
		return
	}
	if r.put(ctx, recordName{sourceRecord, source.Name}, factParts(source.After)); r.err == nil {
		r.refs[len(r.refs)-1].Counts = source.After.Count()
	}
	r.put(ctx, recordName{answersRecord, source.Name}, bodyParts(source.After.Answers))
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
