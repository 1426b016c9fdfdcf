// Package index answers reads from memory. An Index is immutable and a pure
// function of a database's records, so any two servers agree, and the nodes
// and edges in Neo4j are its projection.
package index

import (
	"cmp"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/expertise"
	"healthlex/graph/query/search"
	"healthlex/graph/query/similar"
	"healthlex/graph/query/terms"
	"healthlex/graph/query/translate"
	"healthlex/graph/vocabulary"
)

// Rules numbers the rules by which classes are joined, questions tagged and both
// projected. Raise it in a release that changes them: the first command then
// brings a stored graph up to date.
const Rules = 2

// Index is one state of the graph, safe for concurrent use.
type Index struct {
	*foundation
	*ledger
	*posts
	loading []graph.Source
	mined   *mined
	// sourced is the foundation's vocabulary with the small tables.
	sourced *vocabulary.Vocabulary

	// The rest follows from the fields above, and is shared with the index
	// before wherever a change leaves it alone.
	vocab    *vocabulary.Vocabulary
	branches *branches
	// overlay has the concepts whose terms differ from the foundation's.
	overlay   terms.Overlay
	annotator func() *annotate.Annotator
	search    func() *search.Index
	translate func() *translate.Index
	// worded keeps the termKeys of the concepts that were asked for.
	worded *sync.Map

	// unsaved counts the concepts and questions that changes have looked at since the checkpoint.
	unsaved int

	tags        *tagging
	listed      *lazy[listed]
	facetsOfAll func() allFacets
	recentWords *lazy[recentWords]
	untagged    *lazy[similar.Index]
	activity    *lazy[expertise.Activity]

	history     *lazy[history]
	reviews     *lazy[reviews]
	candidates  func() *candidateList
	lesson      func() lesson
	queue       func() []Candidate
	clusterings func() []*clustering.View
}

// foundation is what is built from the sources, and saved. Small changes never rebuild it.
type foundation struct {
	sources []graph.SourceState
	rules   graph.Tagging
	files   files

	basePosts     *posts
	baseVocab     *vocabulary.Vocabulary
	baseTags      *tagging
	baseAnnotator func() *annotate.Annotator
	baseSearch    func() *search.Index
	baseTranslate func() *translate.Index
	baseSimilar   func() *similar.Index
	byWord        func() *wordPostings
	merges        func() []graph.Candidate
}

// Build makes the index of the records. The parts that only some queries need
// are made on first use, or by Warm.
func Build(records *graph.Records) *Index {
	sourced := vocabulary.Resolve(records.Sources)
	f := &foundation{rules: records.Tagging, basePosts: gatherPosts(records.Sources), baseVocab: sourced.Unattached()}
	f.sources = graph.StatesOf(slices.DeleteFunc(slices.Clone(records.Sources), func(facts *graph.Facts) bool { return slices.Contains(sourced.Tables(), facts) }))
	f.addAnnotator()
	f.baseTags, _ = new(tagging).retag(f.basePosts, newTagger(f.baseVocab, f.baseAnnotator, f.rules), upTo[QuestionNo](f.basePosts.total))
	return f.finish(sourced, records)
}

func (f *foundation) addAnnotator() {
	f.baseAnnotator = part(&f.files, "annotator", func() *annotate.Annotator { return annotate.New(f.baseVocab.Concepts()) })
}

// finish gives a foundation the parts that follow from its vocabulary and tags, and lays the rest of the records over it.
func (f *foundation) finish(sourced *vocabulary.Vocabulary, records *graph.Records) *Index {
	concepts, popularity := f.baseVocab.Concepts(), f.baseTags.popularity
	searching := part(&f.files, "search", func() *search.Index { return search.New(concepts, popularity) })
	translating := part(&f.files, "translate", func() *translate.Index { return translate.New(concepts, popularity) })
	merges := part(&f.files, "merges", func() *[]graph.Candidate { return new(mergeCandidates(f.baseVocab, f.baseVocab.Doubts(), popularity)) })
	f.baseSearch = sync.OnceValue(func() *search.Index { return searching().Reopened(popularity) })
	f.baseTranslate = sync.OnceValue(func() *translate.Index { return translating().Reopened(popularity) })
	f.baseSimilar = part(&f.files, "similar", func() *similar.Index { return similar.New(f.basePosts.docs) })
	f.byWord = part(&f.files, "words", f.indexWords)
	f.merges = func() []graph.Candidate { return *merges() }

	bare := &Index{
		foundation: f, ledger: &ledger{}, posts: f.basePosts, loading: records.Loading, sourced: f.baseVocab,
		vocab: f.baseVocab.WithUsage(f.baseTags.usage), branches: newBranches(), worded: &sync.Map{},
		annotator: f.baseAnnotator, search: f.baseSearch, translate: f.baseTranslate,
		tags: f.baseTags, listed: newLazy(func() *listed { return listAll(f.baseTags, f.baseVocab) }),
		recentWords: newLazy(func() *recentWords { return &recentWords{} }), untagged: newLazy(f.baseSimilar), activity: newLazy(f.basePosts.indexActivity),
		history: newLazy(func() *history { return &history{} }), reviews: newLazy(func() *reviews { return &reviews{} }),
	}
	bare.facetsOfAll = sync.OnceValue(bare.allFacets)
	ix, _ := bare.WithMined(records.Mined).resume(sourced, records).withSourced(sourced)
	ix, _ = ix.WithDecisions(records.Decisions[len(ix.log):])
	ix, _ = ix.WithPosts(records.Appended[ix.journal.additions:])
	return ix
}

// Warm makes every part of the index, so that no query has to, and so that each follows the changes from here on.
func (ix *Index) Warm() {
	var parts sync.WaitGroup
	parts.Go(func() {
		ix.listed.get()
		ix.search()
		ix.similar()
		ix.queue()
		ix.history.get()
		ix.mined.places()
	})
	parts.Go(func() {
		ix.annotator()
		ix.translate()
		ix.clusterings()
		ix.activity.get().Warm()
		ix.byWord()
		ix.recentWords.get()
	})
	parts.Wait()
}

// WithMined returns the index with other mining results.
func (ix *Index) WithMined(m graph.Mined) *Index {
	next := *ix
	next.mined = ix.newMined(m)
	next.deriveMined()
	return &next
}

// WithLoading returns the index with another list of unfinished sources.
func (ix *Index) WithLoading(loading []graph.Source) *Index {
	next := *ix
	next.loading = loading
	return &next
}

// Vocabulary returns the concepts, with the curators' edits.
func (ix *Index) Vocabulary() *vocabulary.Vocabulary { return ix.vocab }

// Tables returns the small tables, which lie over the foundation. They must not be changed.
func (ix *Index) Tables() []*graph.Facts { return ix.sourced.Tables() }

// SharesFoundation reports whether two indexes differ only by what was laid over one foundation.
func (ix *Index) SharesFoundation(other *Index) bool { return ix.foundation == other.foundation }

// Mined returns the miners' results as they were stored.
func (ix *Index) Mined() graph.Mined { return ix.mined.Mined }

// Tagging returns the rules by which the questions are tagged.
func (ix *Index) Tagging() graph.Tagging { return ix.rules }

// Log returns every decision, undone or not, oldest first.
func (ix *Index) Log() []graph.Decision { return slices.Clip(ix.log) }

// Sources lists the sources by name, unfinished ones too. The curators are
// among them once an edit of theirs stands.
func (ix *Index) Sources() []graph.SourceState {
	sources := sourceList(slices.Concat(ix.sources, graph.StatesOf(ix.Tables())))
	for _, f := range ix.forums {
		s := sources.entry(f.Source)
		s.Questions, s.Answers, s.Users = f.counts.Questions, f.counts.Answers, f.counts.Users
	}
	return sources.complete(ix.loading, ix.ledger)
}

// ListSources is Index.Sources, given the loaded sources, the unfinished ones and the log.
func ListSources(loaded []graph.SourceState, loading []graph.Source, log []graph.Decision) []graph.SourceState {
	decided, _ := new(ledger).with(log)
	return sourceList(loaded).complete(loading, decided)
}

type sourceList []graph.SourceState

func (l *sourceList) entry(source graph.Source) *graph.SourceState {
	i := slices.IndexFunc(*l, func(s graph.SourceState) bool { return s.Name == source.Name })
	if i < 0 {
		i, *l = len(*l), append(*l, graph.SourceState{Source: source, Complete: true})
	}
	return &(*l)[i]
}

func (l sourceList) complete(loading []graph.Source, decided *ledger) []graph.SourceState {
	for _, source := range loading {
		l.entry(source).Complete = false
	}
	if curators, edited := decided.curatorsSource(); edited {
		l = append(l, curators)
	}
	slices.SortFunc(l, func(a, b graph.SourceState) int { return cmp.Compare(a.Name, b.Name) })
	return l
}
