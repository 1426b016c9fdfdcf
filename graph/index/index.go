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
	loading []graph.Source
	mined   *mined
	log     []graph.Decision

	// The rest follows from the fields above, and is shared with the index
	// before wherever a change leaves it alone.
	vocab       *vocabulary.Vocabulary
	branches    *branches
	annotator   func() *annotate.Annotator
	tags        *tagging
	search      func() *search.Index
	translate   func() *translate.Index
	similar     func() *similar.Index
	facetsOfAll func() allFacets
	candidates  func() *candidateList
	history     func() *history
	lesson      func() lesson
	queue       func() []Candidate
	clusterings func() []*clustering.View
	// worded keeps the termKeys of the concepts that were asked for.
	worded *sync.Map
}

// foundation is what the sources alone give. Decisions never rebuild it.
type foundation struct {
	sources   []graph.SourceState
	rules     graph.Tagging
	questions []Question // by id
	forums    []*forum
	files     files

	baseVocab     *vocabulary.Vocabulary
	baseTags      *tagging
	baseAnnotator func() *annotate.Annotator
	baseSearch    func() *search.Index
	baseTranslate func() *translate.Index
	baseSimilar   func() *similar.Index
	byWord        func() map[uint64][]QuestionNo
	merges        func() []graph.Candidate
	activity      func() *expertise.Activity
	answered      func() []bool // of each question
}

// Build makes the index of the records. The parts that only some queries need
// are made on first use, or by Warm.
func Build(records *graph.Records) *Index {
	f := &foundation{rules: records.Tagging}
	for _, facts := range records.Sources {
		f.sources = append(f.sources, graph.SourceState{Source: facts.Source, Counts: facts.Count(), Complete: true})
	}
	f.gatherPosts(records.Sources)
	vocab := vocabulary.Resolve(records.Sources)
	f.annotateWith(vocab)
	var usage map[string]int
	f.baseTags, usage = tagAll(f.questions, newTagger(vocab, f.baseAnnotator, f.rules))
	f.baseVocab = vocab.WithUsage(usage)
	return f.finish(records)
}

func (f *foundation) annotateWith(vocab *vocabulary.Vocabulary) {
	f.baseAnnotator = part(&f.files, "annotator", func() *annotate.Annotator { return annotate.New(vocab.Concepts()) })
}

// finish gives a foundation the parts that follow from its vocabulary and tags, and lays the rest of the records over it.
func (f *foundation) finish(records *graph.Records) *Index {
	concepts, popularity := f.baseVocab.Concepts(), f.baseTags.popularity
	searching := part(&f.files, "search", func() *search.Index { return search.New(concepts, popularity) })
	translating := part(&f.files, "translate", func() *translate.Index { return translate.New(concepts, popularity) })
	byWord := part(&f.files, "words", func() *map[uint64][]QuestionNo { return new(f.indexWords()) })
	merges := part(&f.files, "merges", func() *[]graph.Candidate { return new(mergeCandidates(f.baseVocab, f.baseTags.popularity)) })
	f.baseSearch = func() *search.Index { return searching().Reopened(popularity) }
	f.baseTranslate = func() *translate.Index { return translating().Reopened(popularity) }
	f.baseSimilar = part(&f.files, "similar", f.indexSimilar)
	f.byWord = func() map[uint64][]QuestionNo { return *byWord() }
	f.merges = func() []graph.Candidate { return *merges() }
	f.activity = sync.OnceValue(f.indexActivity)
	f.answered = sync.OnceValue(f.indexAnswered)

	uncurated := &Index{
		foundation: f, loading: records.Loading, mined: f.newMined(records.Mined),
		vocab: f.baseVocab, annotator: f.baseAnnotator, tags: f.baseTags,
	}
	ix, _ := uncurated.WithDecisions(records.Decisions)
	return ix
}

// Warm makes every part of the index, so that no query has to.
func (ix *Index) Warm() {
	var parts sync.WaitGroup
	parts.Go(func() { ix.tags.listed(); ix.tags.mentioning(); ix.search(); ix.similar(); ix.queue() })
	parts.Go(func() { ix.annotator(); ix.translate(); ix.clusterings(); ix.activity().Warm() })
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

// Mined returns the miners' results as they were stored.
func (ix *Index) Mined() graph.Mined { return ix.mined.Mined }

// Tagging returns the rules by which the questions are tagged.
func (ix *Index) Tagging() graph.Tagging { return ix.rules }

// Log returns every decision, undone or not, oldest first.
func (ix *Index) Log() []graph.Decision { return ix.log }

// Sources lists the sources by name, unfinished ones too. The curators are
// among them once an edit of theirs stands.
func (ix *Index) Sources() []graph.SourceState {
	sources := slices.Clone(ix.sources)
	for _, loading := range ix.loading {
		i := slices.IndexFunc(sources, func(s graph.SourceState) bool { return s.Name == loading.Name })
		if i < 0 {
			sources = append(sources, graph.SourceState{Source: loading})
		} else {
			sources[i].Complete = false
		}
	}
	if curators, edited := curatorsSource(graph.Standing(ix.log)); edited {
		sources = append(sources, curators)
	}
	slices.SortFunc(sources, func(a, b graph.SourceState) int { return cmp.Compare(a.Name, b.Name) })
	return sources
}

func curatorsSource(standing []graph.Decision) (source graph.SourceState, edited bool) {
	source = graph.SourceState{Source: graph.Source{Name: graph.Curators, Title: "Curators' decisions"}, Complete: true}
	for _, d := range standing {
		for _, edit := range d.Edits {
			edited = true
			if edit.Op.AddsTerm() {
				source.Terms++
			}
		}
	}
	return source, edited
}
