package index

// A decision costs what it touches: the vocabulary and the text indexes take
// an overlay, and only the questions that it can affect are read again.

import (
	"reflect"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/search"
	"healthlex/graph/query/similar"
	"healthlex/graph/query/terms"
	"healthlex/graph/query/translate"
	"healthlex/graph/vocabulary"
)

// Delta bounds the difference between an index and the one after some decisions.
type Delta struct {
	// Concepts may differ in their names, synonyms, definitions, mappings, codes, outgoing edges, ancestors, Mentions or TermMentions.
	Concepts []graph.ConceptNo
	// Questions may differ in their tags.
	Questions []QuestionNo
	// Regrouped says that some code now finds another concept.
	Regrouped bool
	// Expertise says that some user's topics may differ.
	Expertise bool
}

// WithDecisions returns the index with another log of decisions, and what
// that may have changed.
func (ix *Index) WithDecisions(log []graph.Decision) (*Index, Delta) {
	next := &Index{foundation: ix.foundation, loading: ix.loading, mined: ix.mined, log: log, branches: newBranches()}
	next.vocab = ix.baseVocab.Curate(graph.Standing(log))
	var renamed []*graph.Concept // against the foundation
	for _, no := range next.vocab.Touched() {
		if !slices.Equal(next.vocab.Assertions(no), ix.baseVocab.Assertions(no)) || len(next.vocab.CuratedDefinitions(no)) > 0 {
			renamed = append(renamed, next.vocab.Concept(no))
		}
	}
	// The closures hold the foundation and never the index before, which can then be freed.
	f, overlay := ix.foundation, terms.Overlay{}.With(renamed)
	next.annotator = sync.OnceValue(func() *annotate.Annotator { return f.baseAnnotator().With(overlay) })

	changes := compare(ix.vocab, next.vocab)
	delta := Delta{Concepts: changes.concepts(), Regrouped: len(changes.regrouped) > 0}
	stale := ix.stale(changes)
	next.tags, delta.Questions = ix.tags.retag(ix.questions, newTagger(next.vocab, next.annotator, ix.rules), stale)

	tags := next.tags
	delta.Concepts = sortedSet(slices.Concat(delta.Concepts, stale.concepts, tags.recounted(ix.tags), tags.reworded(ix.tags, stale.questions)))
	next.search = sync.OnceValue(func() *search.Index { return f.baseSearch().With(overlay) })
	next.translate = sync.OnceValue(func() *translate.Index { return f.baseTranslate().With(overlay) })
	next.similar = sync.OnceValue(func() *similar.Index { return f.baseSimilar().WithConcepts(tags.retaggedConcepts()) })
	next.worded = &sync.Map{}
	next.facetsOfAll = sync.OnceValue(tags.allFacets)
	delta.Expertise = ix.anyHasUsers(delta.Questions)
	next.history = sync.OnceValue(next.indexHistory)
	next.deriveMined()
	return next, delta
}

// changes is how two curations of one base differ.
type changes struct {
	before, after *vocabulary.Vocabulary
	renamed       []graph.ConceptNo // other synonyms or definitions, which both bear on senses
	reparented    []graph.ConceptNo
	remapped      []graph.ConceptNo
	regrouped     []graph.ConceptNo // other classes, and so perhaps another id
}

func compare(before, after *vocabulary.Vocabulary) changes {
	c := changes{before: before, after: after}
	for _, no := range sortedSet(slices.Concat(before.Touched(), after.Touched())) {
		was, is := before.Concept(no), after.Concept(no)
		if !slices.Equal(was.Synonyms, is.Synonyms) || !slices.Equal(before.CuratedDefinitions(no), after.CuratedDefinitions(no)) {
			c.renamed = append(c.renamed, no)
		}
		if !slices.Equal(before.ParentEdges(no), after.ParentEdges(no)) {
			c.reparented = append(c.reparented, no)
		}
		if !slices.Equal(before.CuratedMappings(no), after.CuratedMappings(no)) {
			c.remapped = append(c.remapped, no)
		}
		if !reflect.DeepEqual(was.Codes, is.Codes) {
			c.regrouped = append(c.regrouped, no)
		}
	}
	return c
}

// concepts adds to the changed ones those with an edge to a regrouped one.
func (c changes) concepts() []graph.ConceptNo {
	concepts := slices.Concat(c.renamed, c.reparented, c.remapped, c.regrouped)
	if len(c.reparented)+len(c.regrouped) > 0 {
		for _, no := range c.after.Touched() { // one that curators put under another takes its groups
			if c.before.GroupSet(no) != c.after.GroupSet(no) {
				concepts = append(concepts, no)
			}
		}
	}
	if len(c.regrouped) == 0 {
		return sortedSet(concepts)
	}
	for _, vocab := range []*vocabulary.Vocabulary{c.before, c.after} {
		for _, no := range c.regrouped {
			concepts = append(concepts, vocab.Children(no)...)
		}
		for from, to := range vocab.Mapped() {
			if _, found := slices.BinarySearch(c.regrouped, to); found {
				concepts = append(concepts, from)
			}
		}
	}
	return sortedSet(concepts)
}

// staleness is what must be worked out again after a change.
type staleness struct {
	concepts  []graph.ConceptNo // their ancestors or their fitness to be a tag
	questions []QuestionNo
}

func (ix *Index) stale(c changes) staleness {
	concepts := slices.Clone(c.renamed)
	for _, no := range sortedSet(slices.Concat(c.reparented, c.regrouped)) {
		concepts = append(append(append(concepts, no), c.before.Descendants(no)...), c.after.Descendants(no)...)
	}
	s := staleness{concepts: sortedSet(concepts)}
	for _, no := range s.concepts {
		s.questions = append(s.questions, ix.tags.mentioning()[no]...)
	}
	for _, no := range c.renamed {
		// Every term, not only those that came or went: what a concept's
		// sources say of it also decides which concept an ambiguous term means.
		terms := map[string]bool{}
		for _, a := range slices.Concat(c.before.Assertions(no), c.after.Assertions(no)) {
			terms[a.Text] = true
		}
		for term := range terms {
			s.questions = append(s.questions, ix.mayMention(term)...)
		}
	}
	s.questions = sortedSet(s.questions)
	return s
}

// mayMention returns the questions that have the words of a term.
func (f *foundation) mayMention(term string) []QuestionNo {
	clues := annotate.CluesOf(term)
	lists := make([][]QuestionNo, len(clues))
	for i, keys := range clues {
		for _, key := range keys {
			lists[i] = unite(lists[i], f.byWord()[key])
		}
	}
	return intersect(lists)
}

func (f *foundation) indexWords() map[uint64][]QuestionNo {
	byWord := map[uint64][]QuestionNo{}
	for no := range f.questions {
		var keys []uint64
		for _, field := range f.questions[no].fields() {
			keys = append(keys, f.baseAnnotator().Keys(field)...)
		}
		for _, key := range sortedSet(keys) {
			byWord[key] = append(byWord[key], QuestionNo(no))
		}
	}
	return byWord
}

// Lost returns the standing decisions whose concept, term or cluster is not loaded.
func (ix *Index) Lost() []graph.Decision {
	var orphans []graph.ClusterEdit
	for _, view := range ix.clusterings() {
		orphans = append(orphans, view.Orphans()...)
	}
	return slices.DeleteFunc(graph.Standing(ix.log), func(d graph.Decision) bool {
		if edit := d.ClusterEdit; edit != nil {
			_, mined := ix.Clustering(edit.Clustering)
			return mined && !slices.ContainsFunc(orphans, func(e graph.ClusterEdit) bool { return reflect.DeepEqual(e, *edit) })
		}
		_, lost := slices.BinarySearch(ix.vocab.Lost(), d.Seq)
		return !lost
	})
}
