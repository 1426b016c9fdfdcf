// Package wikipedia mines pairs of lay and professional terms from a MediaWiki dump.
//
// It follows "Mining Consumer Health Vocabulary from Community-Generated Text":
// keep the articles under some categories, pair the names in each lead
// paragraph (package lead), and label the lay side (package propensity). It
// adds infobox fields and redirects, and sorts the pairs into the kinds of the
// paper's Table 3 by rule, where the paper asked a medical expert.
package wikipedia

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/progress"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/judge"
	"healthlex/loader/mine/propensity"
	"healthlex/loader/read"
)

// Method names this miner's candidates.
const Method = "wikipedia"

// Options are the choices of `healthlex mine wikipedia`. The zero value mines
// the paper's scope and labels nothing.
type Options struct {
	// Scope is DefaultScope if it has no categories.
	Scope Scope
	// Registers are labelled only if there are both corpora.
	Consumer, Professional corpus.Corpus
	// Vocabulary, unless nil, has the concepts that pairs attach to.
	Vocabulary *vocabulary.Vocabulary
	// IsHealth, unless nil, judges by its title and lead an article that names no concept.
	IsHealth func(title, lead string) bool
	// Progress is told by File the bytes read from disk and their total.
	Progress progress.Func
}

// File mines the dump at a path.
func File(ctx context.Context, path string, opts Options) (*graph.Run, Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Report{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, Report{}, err
	case info.IsDir():
		return nil, Report{}, fmt.Errorf("%s is a folder, want a MediaWiki XML dump", path)
	}
	return Mine(ctx, path, &watched{Reader: file, total: info.Size(), progress: opts.Progress}, opts)
}

// Mine reads a dump, plain or compressed, once. The file's name is for messages
// and gives the run its name, "wikipedia:" and the stem. Candidates come best first.
func Mine(ctx context.Context, name string, r io.Reader, opts Options) (*graph.Run, Report, error) {
	if len(opts.Scope.Categories) == 0 {
		opts.Scope = DefaultScope
	}
	if opts.Vocabulary == nil {
		opts.Vocabulary = vocabulary.Resolve(nil)
	}
	if err := opts.check(); err != nil {
		return nil, Report{}, err
	}
	run := &graph.Run{Name: Method + ":" + read.Stem(name)}
	report := Report{Run: run.Name}
	pairs, err := findPairs(ctx, r, opts, &report)
	if err != nil {
		return nil, Report{}, cmp.Or(ctx.Err(), input.Named(name, err))
	}
	if err := label(ctx, pairs, opts, &report); err != nil {
		return nil, Report{}, err
	}
	slices.SortStableFunc(pairs, func(a, b *pair) int { return cmp.Compare(b.Score, a.Score) })
	for _, p := range pairs {
		run.Candidates = append(run.Candidates, p.Candidate)
	}
	report.describe(pairs, opts.Vocabulary)
	return run, report, nil
}

// check tries the corpora first, so that a mistyped path does not cost an hour's reading.
func (o Options) check() error {
	if o.Scope.Depth < 0 {
		return fmt.Errorf("found depth %d, want 0 or more", o.Scope.Depth)
	}
	for _, documents := range []corpus.Corpus{o.Consumer, o.Professional} {
		if documents == nil {
			continue
		}
		for _, err := range documents {
			if err != nil {
				return err
			}
			break
		}
	}
	return nil
}

// findPairs keeps what each page offers on disk until the category graph is
// whole, since category pages may come after their articles.
func findPairs(ctx context.Context, r io.Reader, opts Options, report *Report) ([]*pair, error) {
	kept, err := newSpool()
	if err != nil {
		return nil, err
	}
	defer kept.close()
	tree := newCategories()
	if err := survey(ctx, r, tree, kept, &report.Pages); err != nil {
		return nil, err
	}
	within, err := tree.within(opts.Scope, &report.Scope)
	if err != nil {
		return nil, err
	}
	c := newCollector(opts.Vocabulary)
	c.isHealth = opts.IsHealth
	for e, err := range kept.entries(ctx) {
		if err != nil {
			return nil, err
		}
		if e.Target == "" && within(e.Categories) {
			if report.Scope.Articles++; !c.addArticle(e) {
				report.OffTopic++
			}
		}
	}
	for e, err := range kept.entries(ctx) {
		if err != nil {
			return nil, err
		}
		c.addRedirect(e)
	}
	pairs := slices.DeleteFunc(c.pairs, func(p *pair) bool { return p.refuted })
	report.Refuted = len(c.pairs) - len(pairs)
	return pairs, nil
}

// label gives each pair its counts and register. The words of a spelling or an
// abbreviation say nothing of who uses it, so those need Eq. 1 or a hint.
func label(ctx context.Context, pairs []*pair, opts Options, report *Report) error {
	terms := make([]string, 0, 2*len(pairs))
	for _, p := range pairs {
		terms = append(terms, p.Term, p.PairedWith)
	}
	model, err := propensity.Count(ctx, opts.Consumer, opts.Professional, terms)
	if err != nil {
		return err
	}
	report.Labels.ConsumerWords, report.Labels.ProfessionalWords = model.Words()
	for _, p := range pairs {
		l := model.Label(p.Term, p.PairedWith, p.hint)
		p.Counts = l.Counts
		worded := p.Kind == graph.KindSynonym || p.Kind == graph.KindIsA
		if l.Register != graph.UnknownRegister && (l.Basis == propensity.ByRatio || worded || l.Register == p.hint) {
			p.Register, p.Confidence = l.Register, l.Confidence
			judge.Attest(&p.Candidate, l.Counts.TermConsumer, p.hint == graph.Consumer)
		}
		switch {
		case p.Register == graph.UnknownRegister:
			report.Labels.Unknown++
		case l.Basis == propensity.ByRatio:
			report.Labels.ByRatio++
		default:
			report.Labels.ByWords++
		}
	}
	return nil
}

// watched reports how far a file has been read.
type watched struct {
	io.Reader
	done, total int64
	progress    progress.Func
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.done += int64(n)
	w.progress.Tell(w.done, w.total)
	return n, err
}
