// Package gaps finds what patients write that the vocabulary lacks.
//
// A gap is a health phrase that several people wrote and that gets no mention.
// It is proposed as a synonym of a concept, or as a new concept, under a parent
// where one is clear. A wording is any other phrase that may name a concept which
// lacks it as a term, such as one that gets a mention through a slip.
package gaps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/parallel"
	"healthlex/internal/progress"
	"healthlex/loader/mine/judge"
)

// ErrNoPosts says that there is nothing to read.
var ErrNoPosts = errors.New("found nothing that patients wrote: load questions, or give a corpus")

// Options are the choices of `healthlex mine gaps`.
type Options struct {
	// Name is the posts'. The run is "gaps:" and that.
	Name string
	// MinPeople is the fewest who must have written a phrase; zero scales it to the posts.
	MinPeople int
	// Keep, unless nil, keeps to the phrases that belong to or under the concepts for which it is true.
	Keep     func(graph.ConceptNo) bool
	Progress progress.Steps
}

// defaultPeople is never 1, which would quote what may identify its one writer.
func defaultPeople(posts int) int {
	switch {
	case posts < 1000:
		return 2
	case posts < 100_000:
		return 3
	}
	return 10
}

// Report says what was read.
type Report struct {
	Posts int `json:"posts"`
	// Understood counts the posts with any mention.
	Understood int `json:"understood"`
	MinPeople  int `json:"minPeople"`
	Gaps       int `json:"gapCount"`
	Wordings   int `json:"wordingCount"`
}

// batch bounds the vectors in memory.
const batch = 2048

type miner struct {
	*harvest
	Options
	judge *judge.Judge
	vocab *vocabulary.Vocabulary
}

// Mine returns the gaps and wordings of English posts, by how many people wrote them.
func Mine(ctx context.Context, j *judge.Judge, posts judge.Posts, o Options) (*graph.Run, Report, error) {
	switch {
	case posts == nil:
		return nil, Report{}, ErrNoPosts
	case o.MinPeople < 0:
		return nil, Report{}, fmt.Errorf("found the fewest people %d, want 1 or more", o.MinPeople)
	}
	h, err := gather(ctx, posts, j.Index().Annotator(), &o)
	if err != nil {
		return nil, Report{}, err
	}
	m, run := &miner{h, o, j, j.Index().Vocabulary()}, &graph.Run{Name: graph.MethodGaps + ":" + o.Name}
	phrases, watch := m.shortlist(), o.Progress.Start("judging phrases")
	for from := 0; from < len(phrases); from += batch {
		found, err := m.proposeAll(ctx, phrases[from:min(from+batch, len(phrases))])
		if err != nil {
			return nil, Report{}, err
		}
		run.Candidates = append(run.Candidates, found...)
		watch.Tell(int64(min(from+batch, len(phrases))), int64(len(phrases)))
	}
	slices.SortStableFunc(run.Candidates, func(a, b graph.Candidate) int { return cmp.Compare(b.People, a.People) })
	report := Report{Posts: h.posts, Understood: h.understood, MinPeople: o.MinPeople}
	for _, c := range run.Candidates {
		if c.Method == graph.MethodGaps {
			report.Gaps++
		}
	}
	report.Wordings = len(run.Candidates) - report.Gaps
	return run, report, nil
}

// shortlist returns, by key, the phrases that enough people wrote less those that a concept has in a sense which they do not mean.
func (m *miner) shortlist() (phrases []*phrase) {
	for _, p := range m.phrases {
		if p.all.People() >= m.MinPeople && p.mayBeTerm() && (p.IsMet() || len(m.vocab.Named(p.text())) == 0) {
			phrases = append(phrases, p)
		}
	}
	slices.SortFunc(phrases, func(a, b *phrase) int { return cmp.Compare(a.key, b.key) })
	return phrases
}

// mostInside is the share of its uses from which a phrase is only a piece of a longer one.
const mostInside = 0.7

// mayBeTerm rules out, before anything is encoded, what its words and its place in sentences show to be no term.
func (p *phrase) mayBeTerm() bool {
	return !judge.IsEmpty(p.words) && (p.IsMet() || float64(p.longest) < mostInside*float64(p.Unmet) && p.Alone > 0)
}

func (m *miner) proposeAll(ctx context.Context, phrases []*phrase) ([]graph.Candidate, error) {
	texts := make([]string, len(phrases))
	for i, p := range phrases {
		texts[i] = p.text()
	}
	read, err := m.judge.Read(ctx, texts)
	if err != nil {
		return nil, err
	}
	found := make([][]graph.Candidate, len(phrases))
	err = parallel.Each(ctx, len(phrases), func(i int) { found[i] = m.propose(phrases[i], read[i]) })
	return slices.Concat(found...), err
}
