package index

import (
	"context"
	"slices"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/answers"
	"healthlex/graph/query/expertise"
	"healthlex/graph/query/meaning"
	"healthlex/graph/query/similar"
)

// Tables give the terms and questions of an index their vectors. Each is made on first use.
type Tables struct {
	foundation *foundation
	posts      *posts
	space      *meaning.Space
	// stored has only the foundation's questions.
	terms, stored, questions func() *meaning.Table
}

// Bind returns the tables of the index, and of those with the same foundation and posts. Space may be nil.
func (ix *Index) Bind(space *meaning.Space) *Tables { return ix.Rebind(nil, space, nil) }

// Rebind is Bind with some vectors that the space may lack, of the posts that came since the
// foundation. It keeps what still holds of some earlier tables, which may be nil.
func (ix *Index) Rebind(earlier *Tables, space *meaning.Space, recent []meaning.Pack) *Tables {
	f, p := ix.foundation, ix.posts
	t := &Tables{foundation: f, posts: p, space: space}
	if earlier != nil && earlier.foundation == f && earlier.space == space {
		t.terms, t.stored = earlier.terms, earlier.stored
	} else {
		t.terms = sync.OnceValue(func() *meaning.Table {
			return space.CachedTable(meaning.Terms, f.baseVocab.Len(), f.termTexts, f.cachedRows("terms"))
		})
		t.stored = sync.OnceValue(func() *meaning.Table {
			return space.CachedTable(meaning.Questions, f.basePosts.total, f.basePosts.questionText, f.cachedRows("questions"))
		})
	}
	t.questions = sync.OnceValue(func() *meaning.Table {
		var items []uint32
		for _, no := range p.recentQuestions() {
			items = append(items, uint32(no))
		}
		return space.Extend(t.stored(), meaning.Questions, recent, items, p.questionText)
	})
	return t
}

func (f *foundation) termTexts(no uint32, add func(source, text string)) {
	for _, a := range f.baseVocab.Assertions(graph.ConceptNo(no)) {
		add(a.Source, meaning.TermText(a.Text))
	}
}

func (p *posts) questionText(no uint32, add func(source, text string)) {
	q := p.QuestionAt(QuestionNo(no))
	add(q.Source, meaning.QuestionText(q.Question))
}

// Binds reports whether the tables are what ix.Bind would give for a space.
func (t *Tables) Binds(ix *Index, space *meaning.Space) bool {
	return t != nil && t.foundation == ix.foundation && t.posts == ix.posts && t.space == space
}

// Warm makes the tables, so that no query has to.
func (t *Tables) Warm() { t.terms(); t.questions() }

// Ranker ranks by meaning too, as far as there are vectors, and otherwise by words and concepts alone.
type Ranker struct {
	ix     *Index
	tables *Tables
}

// Ranker joins the index to tables that bind it.
func (ix *Index) Ranker(tables *Tables) Ranker { return Ranker{ix, tables} }

// Terms returns the vectors of the concepts, by their numbers, or nil.
func (r Ranker) Terms() *meaning.Table { return r.tables.terms() }

// Questions returns the vectors of the questions, by their numbers, or nil.
func (r Ranker) Questions() *meaning.Table { return r.tables.questions() }

// probe is nil where the questions have no vectors.
func (r Ranker) probe(ctx context.Context, text string) (*meaning.Probe, error) {
	if r.Questions() == nil {
		return nil, nil
	}
	return r.Questions().Probe(ctx, r.ix.similar().Respell(text))
}

// Similar returns the stored questions closest to one that a person typed. Answered,
// unless nil, keeps to those that have an answer, or to those that have none.
func (r Ranker) Similar(ctx context.Context, text string, first int, answered *bool) ([]ScoredQuestion, error) {
	opts := similar.Options{First: first}
	if answered != nil {
		opts.Keep = func(no uint32) bool { return r.ix.isAnswered(QuestionNo(no)) == *answered }
	}
	return r.similar(ctx, text, opts)
}

// MostResults is how many questions a text selects at most.
const MostResults = 500

// Results returns the questions that a text selects: those that are close to it, best first.
func (r Ranker) Results(ctx context.Context, text string) ([]ScoredQuestion, error) {
	return r.similar(ctx, text, similar.Options{First: MostResults, Close: true})
}

func (r Ranker) similar(ctx context.Context, text string, opts similar.Options) (found []ScoredQuestion, err error) {
	if opts.Probe, err = r.probe(ctx, text); err != nil {
		return nil, err
	}
	for _, hit := range r.ix.similar().Find(text, r.ix.annotator().Annotate(text, annotate.Options{}), opts) {
		found = append(found, ScoredQuestion{Question: r.ix.QuestionAt(QuestionNo(hit.No)), Score: hit.Score, Reasons: hit.Reasons})
	}
	return found, nil
}

// Translate ranks concepts for a whole phrase.
func (r Ranker) Translate(ctx context.Context, text string, opts MatchOptions) ([]graph.Match, error) {
	probe, err := r.Terms().Probe(ctx, meaning.TermText(text))
	if err != nil {
		return nil, err
	}
	return r.ix.translate().TranslateByMeaning(r.ix.baseVocab, text, probe, opts.forTerms()), nil
}

// Experts ranks the users who should see a question with a text, and with some concepts besides its own.
func (r Ranker) Experts(ctx context.Context, text string, concepts []graph.ConceptNo, first int) ([]expertise.Expertise, error) {
	probe, err := r.probe(ctx, text)
	if err != nil {
		return nil, err
	}
	return r.ix.Expertise().ForText(expertise.Query{Text: text, Concepts: slices.Concat(concepts, r.ix.Affirmed(text)), Probe: probe}, first), nil
}

// Passages are those of the stored answers, with their vectors.
type Passages struct {
	*answers.Index
	// Vectors may be nil.
	Vectors *meaning.Table
}

// PassagesOf indexes the answers of sources, which have their bodies.
func PassagesOf(sources []*graph.Facts) *answers.Index {
	return answers.New(func(yield func(answers.Doc) bool) {
		for _, facts := range sources {
			asked := make(map[string]*graph.Question, len(facts.Questions))
			for i := range facts.Questions {
				asked[facts.Questions[i].ID] = &facts.Questions[i]
			}
			for _, a := range facts.Answers {
				if !yield(answers.Doc{Answer: a, Source: facts.Source.Name, Asked: asked[a.Question]}) {
					return
				}
			}
		}
	})
}

// WithAnswers adds to some passages those of later answers, which have their bodies and are in the index.
func (ix *Index) WithAnswers(passages *answers.Index, posts []*graph.Facts) *answers.Index {
	var docs []answers.Doc
	for _, facts := range posts {
		for _, a := range facts.Answers {
			doc := answers.Doc{Answer: a, Source: facts.Source.Name}
			if q, found := ix.Question(graph.GlobalID(doc.Source, a.Question)); found {
				doc.Asked = q.Question
			}
			docs = append(docs, doc)
		}
	}
	return passages.With(docs)
}

// ScoredAnswer is an answer with a passage of it that speaks to a question.
type ScoredAnswer struct {
	answers.Hit
	// Stored is as Index.Answer returns it.
	Stored graph.Answer
}

// Answers returns the first passages that speak to a question, best first. It leaves out any that the index lacks.
func (r Ranker) Answers(ctx context.Context, passages Passages, text string, first int) ([]ScoredAnswer, error) {
	respelt := passages.Respell(text)
	probe, err := passages.Vectors.Probe(ctx, respelt)
	if err != nil {
		return nil, err
	}
	ask, askProbe := answers.Ask(respelt), probe
	if !strings.EqualFold(ask, strings.TrimSpace(respelt)) {
		if askProbe, err = passages.Vectors.Probe(ctx, ask); err != nil {
			return nil, err
		}
	}
	questions, concepts := probe.In(r.Questions()), r.ix.Affirmed(text)
	asked := func(id string) (a answers.Asked) {
		q, loaded := r.ix.Question(id)
		if !loaded {
			return a
		}
		for _, tag := range r.ix.Tags(q.No) {
			if slices.Contains(concepts, tag.Concept) {
				a.Concepts += 1 / float64(len(concepts))
			}
		}
		a.Likeness = questions.Likeness(uint32(q.No))
		return a
	}
	var found []ScoredAnswer
	for _, hit := range passages.Find(answers.Query{Text: text, Probe: probe, Ask: ask, AskProbe: askProbe, Asked: asked}, first) {
		if stored, loaded := r.ix.Answer(hit.Answer); loaded {
			found = append(found, ScoredAnswer{hit, stored})
		}
	}
	return found, nil
}
