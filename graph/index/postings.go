package index

// Questions by concept, and by word.

import (
	"context"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
	"healthlex/internal/packed"
	"healthlex/internal/parallel"
	"healthlex/internal/persistent"
)

// postings lists questions by concept, each list in order.
type postings = packed.Layered[graph.ConceptNo, QuestionNo]

// listing appends the concepts under which a question is listed, perhaps more than once.
type listing func([]graph.ConceptNo, QuestionNo) []graph.ConceptNo

// moved returns the postings with some questions, given in order, listed anew.
func moved(p *postings, questions []QuestionNo, from, to listing) postings {
	gather := func(list listing) map[graph.ConceptNo][]QuestionNo {
		gathered := map[graph.ConceptNo][]QuestionNo{}
		var concepts []graph.ConceptNo
		for _, q := range questions {
			concepts = list(concepts[:0], q)
			for _, no := range concepts {
				if own := gathered[no]; len(own) == 0 || own[len(own)-1] != q {
					gathered[no] = append(own, q)
				}
			}
		}
		return gathered
	}
	removed, lists := gather(from), gather(to)
	for no, come := range lists {
		if removed[no] == nil {
			lists[no] = unite(p.At(no), come)
		}
	}
	for no, gone := range removed {
		if slices.Equal(gone, lists[no]) {
			delete(lists, no)
		} else {
			lists[no] = unite(subtract(p.At(no), gone), lists[no])
		}
	}
	return p.With(lists)
}

// listed is the questions by their tags and all that those are kinds of.
type listed struct {
	// lineages has, for each concept that is or was a tag, the concept and then its ancestors.
	lineages packed.Layered[graph.ConceptNo, graph.ConceptNo]
	under    postings
}

func listAll(g *tagging, vocab *vocabulary.Vocabulary) *listed {
	return (&listed{}).moved(&tagging{}, g, vocab, nil, upTo[QuestionNo](g.tags.Len()))
}

// moved returns the lists of a later tagging, in which some concepts may have other ancestors and some questions other tags.
func (l *listed) moved(from, to *tagging, vocab *vocabulary.Vocabulary, concepts []graph.ConceptNo, questions []QuestionNo) *listed {
	lineages := map[graph.ConceptNo][]graph.ConceptNo{}
	for _, no := range concepts {
		if len(l.lineages.At(no)) > 0 {
			lineages[no] = lineageOf(vocab, no)
		}
	}
	for _, q := range questions {
		for _, tag := range to.tags.At(q) {
			if lineages[tag.Concept] == nil && len(l.lineages.At(tag.Concept)) == 0 {
				lineages[tag.Concept] = lineageOf(vocab, tag.Concept)
			}
		}
	}
	next := &listed{lineages: l.lineages.With(lineages)}
	next.under = moved(&l.under, questions, l.lineagesIn(from), next.lineagesIn(to))
	return next
}

func lineageOf(vocab *vocabulary.Vocabulary, no graph.ConceptNo) []graph.ConceptNo {
	return slices.Concat([]graph.ConceptNo{no}, vocab.Ancestors(no))
}

// lineagesIn lists a question under its tags and all their ancestors.
func (l *listed) lineagesIn(g *tagging) listing {
	return func(concepts []graph.ConceptNo, q QuestionNo) []graph.ConceptNo {
		for _, tag := range g.tags.At(q) {
			concepts = append(concepts, l.lineages.At(tag.Concept)...)
		}
		return concepts
	}
}

// wordPostings lists the foundation's questions by the annotator's keys of their words.
type wordPostings struct {
	keys      []uint64 // in order
	questions packed.Lists[QuestionNo]
}

func (f *foundation) indexWords() *wordPostings {
	byWord := f.byWords(upTo[QuestionNo](f.basePosts.total), f.basePosts.QuestionAt)
	p := &wordPostings{keys: slices.Sorted(maps.Keys(byWord))}
	for _, key := range p.keys {
		p.questions.Add(byWord[key]...)
	}
	return p
}

func (f *foundation) byWords(questions []QuestionNo, at func(QuestionNo) *Question) map[uint64][]QuestionNo {
	keys := make([][]uint64, len(questions))
	_ = parallel.Each(context.Background(), len(questions), func(i int) { // only a context can fail it
		for _, field := range fieldsOf(at(questions[i]).Question) {
			keys[i] = unite(keys[i], f.baseAnnotator().Keys(field))
		}
	})
	byWord := map[uint64][]QuestionNo{}
	for i, own := range keys {
		for _, key := range own {
			byWord[key] = append(byWord[key], questions[i])
		}
	}
	return byWord
}

// recentWords lists the questions that came or changed since the foundation. One stays under the words that it had before.
type recentWords = persistent.Map[uint64, []QuestionNo]

func (f *foundation) withWords(words recentWords, p *posts, questions []QuestionNo) *recentWords {
	for key, own := range f.byWords(questions, p.QuestionAt) {
		words.Set(key, unite(words.Get(key), own))
	}
	return &words
}

// mayMention returns the questions that have the words of a term.
func (ix *Index) mayMention(term string) []QuestionNo {
	clues, stored := annotate.CluesOf(term), ix.byWord()
	lists := make([][]QuestionNo, len(clues))
	for i, keys := range clues {
		for _, key := range keys {
			if at, found := slices.BinarySearch(stored.keys, key); found {
				lists[i] = unite(lists[i], stored.questions.At(uint32(at)))
			}
			lists[i] = unite(lists[i], ix.recentWords.get().Get(key))
		}
	}
	return intersect(lists)
}
