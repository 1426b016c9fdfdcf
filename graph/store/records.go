package store

import (
	"cmp"
	"context"
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
	"healthlex/graph/vocabulary"
)

// writeRecords stores the records that a change replaces, and makes next name all that stand after it.
// With refile it makes every directory anew.
func (w *Writer) writeRecords(ctx context.Context, c *Change, refile bool, next *State) error {
	r := &recordWriter{Writer: w, refs: slices.Clone(c.From.Records)}
	r.putMined(ctx, c.Before.Mined(), c.After.Mined())
	for _, source := range c.Sources {
		r.putSource(ctx, source)
	}
	next.Filing = filingOf(c.Held)
	excluded := vocabulary.ExclusionsOf(c.Held)
	for _, facts := range c.Held {
		if name := facts.Source.Name; c.replaces(name) || refile || next.Filing != c.From.Filing {
			d := directory.Of(facts, excluded)
			r.putData(ctx, recordName{directoryRecord, name}, d.Shards)
			r.put(ctx, recordName{wordsRecord, name}, appendParts(nil, d.RareWords, 10*othersInPart, func(list []string) part { return part{Words: list} }))
		}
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

// putData removes a record if it is given no parts.
func (r *recordWriter) putData(ctx context.Context, name recordName, data [][]byte) {
	r.refs = slices.DeleteFunc(r.refs, name.names)
	if r.err == nil && len(data) > 0 {
		var ref recordRef
		ref, r.err = r.writeRecord(ctx, name, data)
		r.refs = append(r.refs, ref)
	}
}

func (r *recordWriter) put(ctx context.Context, name recordName, parts []part) {
	data, err := encodeParts(parts)
	r.err = cmp.Or(r.err, err)
	r.putData(ctx, name, data)
}

func (r *recordWriter) putSource(ctx context.Context, source SourceChange) {
	r.refs = slices.DeleteFunc(r.refs, func(ref recordRef) bool {
		return ref.Name == source.Name && slices.Contains([]recordKind{sourceRecord, answersRecord, directoryRecord, wordsRecord}, ref.Kind)
	})
	if source.After == nil {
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
		r.put(ctx, recordName{runRecord, run.Name}, appendParts(nil, run.Candidates, othersInPart, func(list []graph.Candidate) part { return part{Candidates: list} }))
	}
	for _, c := range come.Clusterings {
		r.put(ctx, recordName{clusteringRecord, c.Name}, []part{{Clustering: c}})
	}
	for _, e := range come.Experts {
		r.put(ctx, recordName{expertsRecord, e.Source}, []part{{Experts: e}})
	}
}
