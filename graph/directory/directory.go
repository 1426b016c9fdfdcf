// Package directory finds a source's classes, mappings and questions by key,
// so that a few can be read without the rest. It is a hash table in shards of
// a few kilobytes, and a look-up reads one shard.
package directory

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
)

// Item numbers a source's classes, then its mappings, then its questions.
type Item uint32

// Directory is what is stored beside a source.
type Directory struct {
	Shards [][]byte
	// RareWords are those of its questions that a vocabulary could correct.
	RareWords []string
}

// Of makes the directory of a source.
func Of(facts *graph.Facts, excluded vocabulary.Exclusions) Directory {
	b := &builder{table: newTable(len(facts.Classes) + len(facts.Mappings) + len(facts.Questions)), filer: annotate.NewFiler()}
	for i := range facts.Classes {
		b.fileClass(&facts.Classes[i], facts.Source, excluded)
		b.item++
	}
	for _, m := range facts.Mappings {
		b.file(Code(m.Subject))
		b.file(Code(m.Object))
		b.item++
	}
	for _, q := range facts.Questions {
		b.keys = b.filer.Text(b.filer.Text(b.filer.Text(b.keys[:0], q.Topic), q.Subject), q.Body)
		for _, key := range b.keys {
			b.file(Question(key))
		}
		b.item++
	}
	return Directory{b.shards(), b.filer.RareWords()}
}

type builder struct {
	*table
	filer *annotate.Filer
	// item is the one being filed.
	item   Item
	keys   []uint64
	hasCHV bool
}

func (b *builder) file(key Key) { b.add(key, b.item) }

func (b *builder) fileClass(class *graph.Class, source graph.Source, excluded vocabulary.Exclusions) {
	b.file(Label(class.Label))
	for _, code := range CodesOf(class) {
		b.file(Code(code))
	}
	for _, parent := range class.Parents {
		for _, code := range vocabulary.Readings(parent) {
			b.file(Child(code))
		}
	}
	synonyms := excluded.Allow(*class, source.Format)
	for _, s := range synonyms {
		var words []uint64
		b.keys, words = b.filer.Term(b.keys[:0], &graph.Assertion{Synonym: s, Source: source.Name})
		b.file(Term(s.Text))
		for _, key := range b.keys {
			b.file(Match(key))
		}
		for _, key := range words {
			b.file(Word(key))
		}
	}
	if !b.hasCHV && slices.ContainsFunc(synonyms, func(s graph.Synonym) bool { return vocabulary.FromCHV(source.Format, s) }) {
		b.hasCHV = true
		b.file(CHV())
	}
}
