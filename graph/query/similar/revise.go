package similar

// Docs are added and replaced without indexing the others again. Words keep the rarity
// that New found, and only New's words are the ones that a slip is taken for.

import (
	"iter"
	"slices"
)

// Revision replaces a doc, or adds the next.
type Revision struct {
	No uint32
	// Was is zero for a new doc, and Is for one that is never to be found again.
	Was, Is Doc
}

// growthShare, as a divisor, is how far the docs may outgrow those that New saw before its counts are too far off.
const growthShare = 4

// Revised returns the index with some revisions, which are in order of number. All yields
// every doc as it then is, and is read only once the index has outgrown what it was built from.
func (x *Index) Revised(revisions []Revision, all iter.Seq[Doc]) *Index {
	if len(revisions) == 0 {
		return x
	}
	if docs := int(revisions[len(revisions)-1].No) + 1; docs > x.built+x.built/growthShare || docs > MaxDocs {
		return New(all)
	}
	next := new(*x)
	was, is, replaced := newBuilder(), newBuilder(), map[uint32]bool{}
	for _, r := range revisions {
		if is.add(r.Is); int(r.No) < len(x.intents) {
			was.add(r.Was)
			replaced[r.No] = true
		}
	}
	docsOf := map[uint32][]posting{}
	own := func(word uint32) []posting {
		if _, copied := docsOf[word]; !copied {
			docsOf[word] = slices.DeleteFunc(slices.Clone(x.docsOf.At(word)), func(p posting) bool { return len(replaced) > 0 && replaced[uint32(p>>8)] })
		}
		return docsOf[word]
	}
	for _, word := range next.number(was) {
		own(word)
	}
	words := next.number(is)
	is.eachPosting(func(draft uint32, p posting) {
		list, renumbered := own(words[draft]), posting(revisions[p>>8].No<<8)|posting(uint8(p))
		at, _ := slices.BinarySearch(list, renumbered)
		docsOf[words[draft]] = slices.Insert(list, at, renumbered)
	})
	next.docsOf = x.docsOf.With(docsOf)
	next.intents = slices.Concat(x.intents, is.intents[len(replaced):])
	for i, r := range revisions[:len(replaced)] {
		next.intents[r.No] = is.intents[i]
	}
	next.appendTopics(is, words, uint32(len(replaced)))
	return next
}

// number readies a builder for eachPosting, and returns the index's number for each of its draft words.
func (x *Index) number(b *builder) []uint32 {
	var numbers []uint32
	b.words, numbers = b.drafts.Build()
	b.usual = x.usual
	for draft, own := range numbers {
		word := b.words.Word(own)
		if _, known := x.find(word); !known {
			x.laterWords.Set(word, uint32(x.words.Len()+x.laterWords.Len()))
		}
		numbers[draft], _ = x.find(word)
	}
	return numbers
}

// appendTopics takes those of a builder's docs from a number on, which are the last of the index.
func (x *Index) appendTopics(b *builder, words []uint32, first uint32) {
	shift := uint32(len(x.intents) - len(b.intents))
	x.topics, x.names = slices.Clip(x.topics), slices.Clip(x.names)
	topicAt, namesOf := map[uint32]uint32{}, map[uint32][]uint32{}
	for i, t := range b.topics {
		if t.to > first {
			topicAt[uint32(i)], x.topics = uint32(len(x.topics)), append(x.topics, topic{max(t.from, first) + shift, t.to + shift})
		}
	}
	for i, n := range b.names {
		at, isNew := topicAt[n.topic]
		if !isNew {
			continue
		}
		added := name{topic: at}
		for _, draft := range b.nameWords.At(uint32(i)) {
			word := words[draft]
			if namesOf[word] == nil {
				namesOf[word] = slices.Clone(x.namesOf.At(word))
			}
			namesOf[word], added.weight = append(namesOf[word], uint32(len(x.names))), added.weight+x.rarity(word)
		}
		x.names = append(x.names, added)
	}
	x.namesOf = x.namesOf.With(namesOf)
}

func (x *Index) find(normal string) (no uint32, ok bool) {
	if no, ok = x.words.Find(normal); ok {
		return no, true
	}
	return x.laterWords.Lookup(normal)
}

func (x *Index) rarity(word uint32) float32 {
	if int(word) < len(x.rarities) {
		return x.rarities[word]
	}
	return rarity(len(x.docsOf.At(word)), len(x.topics))
}
