package index

// A small change costs what it reaches. Decisions, small tables and posts are all laid over the foundation
// in one way: the vocabulary and its text indexes take an overlay, and only the questions in reach are read again.

import (
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/search"
	"healthlex/graph/query/translate"
	"healthlex/graph/vocabulary"
)

// Delta bounds the difference between an index and the one after a small change.
type Delta struct {
	// Concepts may differ in their names, synonyms, definitions, mappings, codes, outgoing edges or ancestors.
	Concepts []graph.ConceptNo
	// Counted may differ in their Mentions and TermMentions, and so in their lay names.
	Counted []graph.ConceptNo
	// Questions may differ in their tags.
	Questions []QuestionNo
	// Users may differ in themselves or in their topics. These and Candidates are ids.
	Users, Candidates []string
	// Clusters says that any cluster may differ.
	Clusters bool
}

// WithDecisions returns the index with some more decisions at the end of its log, and what that may have changed.
func (ix *Index) WithDecisions(added []graph.Decision) (*Index, func() Delta) {
	if len(added) == 0 {
		return ix, noDelta
	}
	next := new(*ix)
	var t turn
	next.ledger, t = ix.ledger.with(added)
	s := step{turn: t}
	if len(t.redone) == 0 {
		next.vocab, s.suspects, s.amended = ix.vocab.Amend(t.undone, t.added)
	}
	if !s.amended {
		s.suspects = next.curate(ix.vocab)
	}
	return next, ix.follow(next, s)
}

// WithPosts returns the index with some posts and users added to their sources, each in place of any with its id,
// and what that may have changed. Every writer, and every question that is answered, must be among them or loaded.
func (ix *Index) WithPosts(posts []*graph.Facts) (*Index, func() Delta) {
	if len(posts) == 0 {
		return ix, noDelta
	}
	next, s := new(*ix), step{amended: true}
	next.posts, s.posted = ix.posts.with(posts)
	return next, ix.follow(next, s)
}

// WithTables returns the index with some small tables in place of its own, and what that may have changed.
// It reports false if Build would not take just these for small, and so would make another foundation.
func (ix *Index) WithTables(tables []*graph.Facts) (next *Index, delta func() Delta, ok bool) {
	small := vocabulary.SmallTables(slices.Concat(ix.sources, graph.StatesOf(tables)))
	if !slices.EqualFunc(small, tables, func(name string, table *graph.Facts) bool { return name == table.Source.Name }) ||
		len(vocabulary.SmallTables(ix.sources)) > 0 {
		return nil, nil, false
	}
	sourced, ok := ix.baseVocab.Attach(tables)
	if !ok {
		return nil, nil, false
	}
	next, delta = ix.withSourced(sourced)
	return next, delta, true
}

func (ix *Index) withSourced(sourced *vocabulary.Vocabulary) (*Index, func() Delta) {
	if sourced.SharesSources(ix.sourced) {
		return ix, noDelta
	}
	next := new(*ix)
	next.sourced, next.unsaved = sourced, ix.unsaved+mostUnsaved // a checkpoint is not to keep a table that has gone
	next.mined = next.newMined(ix.mined.Mined)
	return next, ix.follow(next, step{suspects: slices.Concat(next.curate(ix.vocab), ix.sourced.Attached(), sourced.Attached())})
}

func noDelta() Delta { return Delta{} }

// curate applies the whole log anew, and returns the concepts that may differ from those of an earlier vocabulary.
func (ix *Index) curate(earlier *vocabulary.Vocabulary) []graph.ConceptNo {
	ix.vocab = ix.sourced.Curate(graph.Standing(ix.log))
	return slices.Concat(earlier.Touched(), ix.vocab.Touched())
}

// A step is what is known of a change before it is followed.
type step struct {
	turn
	// suspects may differ in themselves or in their own edges.
	suspects []graph.ConceptNo
	// amended says that no code finds another concept than it did, and that no concept has another id.
	amended bool
	posted  posted
	// tags, unless nil, are those after it.
	tags *tagging
}

// follow completes next, a copy of the index with another vocabulary, log or posts. The Delta is worked out only for a writer.
func (ix *Index) follow(next *Index, s step) func() Delta {
	c := compare(ix.vocab, next.vocab, s.suspects)
	if len(c.concepts) > 0 {
		next.overlayTerms(c.concepts)
	}
	var r reach
	var retagged changedTags
	if next.tags = s.tags; s.tags == nil {
		r = ix.reach(next, c)
		next.tags, retagged = ix.tags.retag(next.posts, next.tagger(), unite(r.reread, s.posted.questions))
		next.unsaved += len(c.concepts) + len(r.reread) + len(s.posted.questions) + len(retagged.questions)
	}
	next.vocab = next.vocab.WithUsage(next.tags.usage)
	moved := unite(retagged.questions, r.relisted)
	next.followQuestions(ix, s.posted, c.rerooted, moved)
	next.followLog(ix, s)

	return func() Delta {
		d := Delta{Concepts: c.withNeighbours(), Counted: retagged.concepts, Questions: unite(moved, ix.rekeyed(next, c.renamed))}
		d.Users = next.usersReached(s.posted, moved)
		d.Candidates = ix.candidatesReached(next, s)
		d.Clusters = ix.sourced != next.sourced || slices.ContainsFunc(s.all(), func(d *graph.Decision) bool { return d.ClusterEdit != nil })
		return d
	}
}

// overlayTerms gives the text indexes some concepts as they now are. Here and in all
// that is made later, closures never hold an earlier index, which can then be freed.
func (ix *Index) overlayTerms(concepts []graph.ConceptNo) {
	var changed []*graph.Concept
	var restored []graph.ConceptNo
	for _, no := range concepts {
		if (ix.vocab.IsTouched(no) || ix.vocab.IsAttached(no)) && (!slices.Equal(ix.vocab.Assertions(no), ix.baseVocab.Assertions(no)) || len(ix.vocab.CuratedDefinitions(no)) > 0) {
			changed = append(changed, ix.vocab.Concept(no))
		} else if ix.overlay.Has(no) {
			restored = append(restored, no)
		}
	}
	ix.overlay = ix.overlay.Without(restored).With(changed)
	f, overlay := ix.foundation, ix.overlay
	ix.annotator = sync.OnceValue(func() *annotate.Annotator { return f.baseAnnotator().With(overlay) })
	ix.search = sync.OnceValue(func() *search.Index { return f.baseSearch().With(overlay) })
	ix.translate = sync.OnceValue(func() *translate.Index { return f.baseTranslate().With(overlay) })
	ix.branches, ix.worded = newBranches(), &sync.Map{}
}
