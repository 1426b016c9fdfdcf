// Package embeddings finds lay synonyms of professional terms in what consumers
// write, and learns from reviews of them.
//
// It follows Gu et al., Development of a Consumer Health Vocabulary by Mining
// Health Forum Texts Based on Word Embedding (JMIR Medical Informatics, 2019):
// train an embedding, keep it fixed, learn a projection from seed pairs, and
// propose each term's nearest words. It adds phrases, negatives, reranking and
// the paper's proposed flag for missing concepts.
package embeddings

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/progress"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/embeddings/embedding"
	"healthlex/loader/mine/embeddings/phrase"
	"healthlex/loader/mine/propensity"
)

// Method names this miner's candidates.
const Method = "embeddings"

const (
	// shown is the number of candidates for each term.
	shown = 10
	// MinTokens is the size of the smallest corpus that is trained on.
	MinTokens = 2000
)

// ErrNoTerms says that there is nothing to find synonyms for.
var ErrNoTerms = errors.New("found no professional term to look for")

// Input is what is mined. It needs a Corpus, and terms from Vocabulary or Seeds.
type Input struct {
	// Name is the corpus's, such as its file's stem. The run is "embeddings:" and that.
	Name string
	// Corpus is what consumers wrote. Professional is trained on with it, which gives
	// vectors to terms that consumers never use, and tells how lay a candidate is.
	Corpus, Professional corpus.Corpus
	// Vocabulary gives terms and seeds, and Decisions more seeds and the negatives.
	Vocabulary *vocabulary.Vocabulary
	Decisions  []graph.Decision
	Seeds      []Pair
}

// documents yields the consumers' first, so that examples are theirs where they can be.
func (in Input) documents(yield func(string, error) bool) {
	for _, documents := range []corpus.Corpus{in.Corpus, in.Professional} {
		if documents == nil {
			continue
		}
		for document, err := range documents {
			if !yield(document, err) || err != nil {
				return
			}
		}
	}
}

// Options are the settings of a run. A zero field takes its default.
type Options struct {
	Lang  string          // English
	Model embedding.Model // fastText
	// Size and Threads are as in embedding.Options. Epochs and MinCount are
	// scaled to the corpus.
	Size, Threads, Epochs, MinCount int
	// Vectors is a file to use in place of training, and SaveVectors one to write.
	Vectors, SaveVectors string
	// Cache is a folder in which trained embeddings are kept for later runs.
	Cache    string
	Progress progress.Steps
}

func (o Options) withDefaults() Options {
	o.Lang, o.Model = cmp.Or(o.Lang, graph.English), cmp.Or(o.Model, embedding.FastText)
	return o
}

// Check reports the first setting that Mine would refuse.
func (o Options) Check() error {
	if o.MinCount < 0 || o.MinCount == 1 {
		return fmt.Errorf("found minimum count %d, want 2 or more", o.MinCount)
	}
	return embedding.Options{Model: o.Model, Size: o.Size, Threads: o.Threads, Epochs: o.Epochs}.Check()
}

// step announces a step at once, since its first report may be long in coming.
func (o Options) step(name string) progress.Func {
	watch := o.Progress.Start(name)
	watch.Tell(0, 1)
	return watch
}

// Report says what a run found and learnt from.
type Report struct {
	Tokens    int    `json:"tokens"`
	MinCount  int    `json:"minCount"`
	Words     int    `json:"words"`
	Phrases   int    `json:"phrases"`
	Embedding Origin `json:"embedding"`
	// Terms got candidates; RareTerms are under the minimum count.
	Terms     int `json:"terms"`
	RareTerms int `json:"rareTerms"`
	// Seeds and Negatives count the pairs whose two terms are frequent enough.
	Seeds     int `json:"seeds"`
	Negatives int `json:"negatives"`
	// Projection is the one applied. Trials is empty where seeds are too few to try any.
	Projection Shape   `json:"projection,omitzero"`
	Trials     []Trial `json:"trials,omitempty"`
	Synonyms   int     `json:"synonyms"`
	Missing    int     `json:"missing"`
}

// Mine returns the best lay candidates of each professional term, a term's
// together and best first, and then the concepts that may be missing.
func Mine(ctx context.Context, in Input, o Options) (_ *graph.Run, _ Report, err error) {
	o = o.withDefaults()
	if err := o.Check(); err != nil {
		return nil, Report{}, err
	}
	concepts, dictionary := readConcepts(in.Vocabulary, o.Lang, nil)
	prepared, err := prepare(ctx, in.documents, phrase.Options{Terms: dictionary, Asked: namesAsked(nil, in.Seeds)}, namesAsked(concepts, in.Seeds), o)
	if err != nil {
		return nil, Report{}, err
	}
	defer func() { err = errors.Join(err, prepared.Close()) }()
	s, err := embed(ctx, in, prepared, o)
	if err != nil {
		return nil, Report{}, err
	}
	k := newKnowledge(s, concepts, in.Seeds)
	k.addReviews(in.Decisions, in.Vocabulary)
	watch := o.step("learning from seeds and ranking")
	m, err := learn(ctx, k)
	if err != nil {
		return nil, Report{}, err
	}
	watch.Tell(1, 2)
	candidates, err := m.candidates(ctx, o.Lang)
	if err != nil {
		return nil, Report{}, err
	}
	watch.Tell(2, 2)
	return &graph.Run{Name: Method + ":" + in.Name, Candidates: candidates}, m.report(candidates), nil
}

func namesAsked(concepts []concept, seeds []Pair) (names []string) {
	for _, c := range concepts {
		names = append(append(names, c.labels...), c.others...)
	}
	for _, seed := range seeds {
		names = append(names, seed.Term)
	}
	return names
}

// prepare reads the corpus, and refuses before any training one that can give nothing.
func prepare(ctx context.Context, documents corpus.Corpus, reading phrase.Options, asked []string, o Options) (*phrase.Text, error) {
	if len(asked) == 0 {
		return nil, fmt.Errorf("%w in language %q: load a vocabulary, give --seeds, or name another with --lang", ErrNoTerms, o.Lang)
	}
	reading.Lang, reading.MinCount, reading.Progress = o.Lang, o.MinCount, o.step("finding words and phrases")
	prepared, err := phrase.Prepare(ctx, documents, reading)
	if err != nil {
		return nil, err
	}
	if err := checkCorpus(prepared, asked, o); err != nil {
		return nil, errors.Join(err, prepared.Close())
	}
	return prepared, nil
}

func checkCorpus(prepared *phrase.Text, asked []string, o Options) error {
	if prepared.Tokens < MinTokens && o.Vectors == "" {
		return fmt.Errorf("%w: found %d words and marks, want %d at the very least; good results take a million",
			embedding.ErrTooSmall, prepared.Tokens, MinTokens)
	}
	if o.Lang != phrase.Chinese && prepared.MostlyHan() {
		return fmt.Errorf("found a corpus in Chinese characters, want language %q: give --lang zh", o.Lang)
	}
	for _, name := range asked {
		if _, ok := prepared.Find(phrase.Key(name)); ok {
			return nil
		}
	}
	return fmt.Errorf("%w: none of the %d in language %q occurs %d times in the corpus", ErrNoTerms, len(asked), o.Lang, prepared.MinCount)
}

func embed(ctx context.Context, in Input, prepared *phrase.Text, o Options) (*space, error) {
	keys := make([]string, len(prepared.Units))
	for no, unit := range prepared.Units {
		keys[no] = unit.Key
	}
	usage, err := propensity.Count(ctx, in.Corpus, in.Professional, keys)
	if err != nil {
		return nil, err
	}
	vectors, origin, err := findVectors(ctx, in.documents, prepared, o)
	if err == nil && o.SaveVectors != "" {
		err = writeVectors(o.SaveVectors, vectors)
	}
	if err != nil {
		return nil, err
	}
	s := newSpace(prepared, vectors, usage)
	s.origin = origin
	return s, nil
}

func (m *model) report(candidates []graph.Candidate) Report {
	r := Report{
		Tokens: m.space.Tokens, MinCount: m.space.MinCount, Embedding: m.space.origin,
		Terms: len(m.terms), RareTerms: len(m.rare), Projection: m.shape, Trials: m.trials,
	}
	for _, unit := range m.space.Units {
		if len(unit.Words) > 1 {
			r.Phrases++
		}
	}
	for _, t := range m.terms {
		r.Seeds, r.Negatives = r.Seeds+len(t.synonyms), r.Negatives+len(t.rejected)
	}
	for _, c := range candidates {
		if c.Kind == graph.KindMissing {
			r.Missing++
		}
	}
	r.Words, r.Synonyms = len(m.space.Units)-r.Phrases, len(candidates)-r.Missing
	return r
}
