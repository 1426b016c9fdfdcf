package store

import (
	"context"
	"fmt"
	"iter"

	"healthlex/graph"
)

// partsAtOnce is how many parts a stream fetches in one query.
const partsAtOnce = 20

// SourceNames lists the stored sources in order of name.
func (s State) SourceNames() []string {
	var names []string
	for _, ref := range s.Records {
		if ref.Kind == sourceRecord {
			names = append(names, ref.Name)
		}
	}
	return names
}

// PartCount is how many pieces SourceParts yields of a source.
func (s State) PartCount(source string) int {
	ref, _ := s.record(sourceRecord, source)
	return ref.Parts
}

// SourceParts yields a source of that state piece by piece, in memory that does
// not grow with it. Questions and users come before answers, which have their
// bodies. If a load replaces the source meanwhile, it ends with an error.
func (s *Store) SourceParts(ctx context.Context, state State, source string) iter.Seq2[*graph.Facts, error] {
	return func(yield func(*graph.Facts, error) bool) {
		facts, bodies := s.readerOf(state, sourceRecord, source), s.readerOf(state, answersRecord, source)
		var texts []string
		for range facts.ref.Parts {
			p, err := facts.next(ctx)
			for err == nil && len(texts) < len(p.Facts.Answers) {
				var more part
				more, err = bodies.next(ctx)
				texts = append(texts, more.Bodies...)
			}
			if err != nil {
				yield(nil, fmt.Errorf("read source %s: %w", source, err))
				return
			}
			for i := range p.Facts.Answers {
				p.Facts.Answers[i].Body = texts[i]
			}
			if texts = texts[len(p.Facts.Answers):]; !yield(p.Facts, nil) {
				return
			}
		}
	}
}

// partReader reads one record's parts in order.
type partReader struct {
	store *Store
	ref   recordRef
	// read counts the parts returned; fetched are the next ones, still encoded.
	read    int
	fetched [][]byte
}

func (s *Store) readerOf(state State, kind recordKind, name string) *partReader {
	ref, _ := state.record(kind, name)
	return &partReader{store: s, ref: ref}
}

func (r *partReader) next(ctx context.Context) (p part, err error) {
	if len(r.fetched) == 0 {
		if err := r.fetch(ctx); err != nil {
			return part{}, err
		}
	}
	if err := p.decode(r.fetched[0]); err != nil {
		return part{}, fmt.Errorf("it is damaged; restore a backup: %w", err)
	}
	r.read, r.fetched = r.read+1, r.fetched[1:]
	return p, nil
}

func (r *partReader) fetch(ctx context.Context) error {
	end := min(r.read+partsAtOnce, r.ref.Parts)
	rows, err := r.store.query(ctx, `
		MATCH (p:HealthlexPart {record: $key}) WHERE $from <= p.n < $end
		RETURN p.data ORDER BY p.n`, params{"key": r.ref.Key, "from": r.read, "end": end})
	if err != nil {
		return err
	}
	if len(rows) == 0 || len(rows) != end-r.read {
		return fmt.Errorf("if it was changed meanwhile, run the command again: %w", errReplaced)
	}
	for _, row := range rows {
		r.fetched = append(r.fetched, column[[]byte](row, 0))
	}
	return nil
}
