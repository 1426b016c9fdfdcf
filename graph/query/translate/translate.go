// Package translate ranks concepts for a whole phrase, even one that is no term.
//
// A phrase has several readings: as typed, and with everyday wordings put into
// plain clinical words. The words of a reading are linked to those of the
// vocabulary by inflection, derivation, spelling and learnt synonymy. A term
// then scores by how much of the reading it explains and how much of it the
// reading explains, with words weighted by rarity. That is soft tf-idf (Cohen,
// Ravikumar and Fienberg, "A comparison of string distance metrics for
// name-matching tasks", 2003), with two coverages in place of the cosine, so
// that a word to spare in the phrase and one in the term can cost differently.
package translate

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/terms"
	"healthlex/internal/packed"
)

// MaxWords is how many words of a phrase are read. Longer text is a job for
// the annotator.
const MaxWords = 64

// Index translates phrases. It is immutable and safe for concurrent use.
type Index struct {
	base       *segment
	popularity func(graph.ConceptNo) int `mapped:"-"`
	// synonyms lists, for each word of the base, those that can stand for it.
	synonyms packed.Lists[link]
	overlay  terms.Overlay             `mapped:"-"`
	layers   []terms.Segment[*segment] `mapped:"-"`
}

// Options narrows a translation.
type Options = terms.Options

// New indexes the synonyms of concepts. Popularity is how many questions
// mention a concept; With calls it too.
func New(concepts iter.Seq[*graph.Concept], popularity func(graph.ConceptNo) int) *Index {
	base := newSegment(concepts, popularity, nil)
	return &Index{base: base, popularity: popularity, synonyms: learnSynonyms(base)}
}

// Reopened returns an index that was saved, given the popularity that it was made with.
func (x Index) Reopened(popularity func(graph.ConceptNo) int) *Index {
	x.popularity = popularity
	return &x
}

// With returns the index that New made, but with the terms of an overlay. Word weights and learnt synonyms stay those of the base.
func (x *Index) With(overlay terms.Overlay) *Index {
	next := *x
	next.overlay = overlay
	next.layers = terms.Segments(overlay, func(changed []*graph.Concept) *segment {
		return newSegment(slices.Values(changed), x.popularity, x.base)
	})
	return &next
}

// Translate returns the concepts that a phrase may mean, best first. Vocab
// holds the concepts that New indexed.
//
// A score above 0.95 says that the phrase is a term of the concept, but for
// case, accents and punctuation. Any other estimates the chance that the
// concept is the one meant. A phrase that resembles no term gives nothing.
func (x *Index) Translate(vocab terms.Vocabulary, text string, opts Options) []graph.Match {
	p := parse(text)
	if len(p.words) == 0 || opts.First <= 0 {
		return nil
	}
	return present(calibrate(x.rank(vocab, p, newLinker(x), max(opts.First, rivals), opts)), opts)
}

// rank returns the first matches by their similarity.
func (x *Index) rank(vocab terms.Vocabulary, p phrase, linker *linker, first int, opts Options) []match {
	best, claim := &ranking{first: first}, p.claim(linker)
	for _, r := range p.readings(linker) {
		slots := linker.slots(r.words)
		x.base.rank(vocab, r, claim, slots, opts, x.overlay.Base(), best)
		for _, l := range x.layers {
			l.Index.rank(x.overlay, r, claim, slots, opts, l.Share, best)
		}
	}
	return best.matches
}

func present(found []match, opts Options) (matches []graph.Match) {
	for _, m := range found[:min(len(found), opts.First)] {
		matches = append(matches, m.shown(m.score))
		if opts.Explain {
			matches[len(matches)-1].Reasons = m.reasons()
		}
	}
	return matches
}

func (m match) shown(score float64) graph.Match {
	term := terms.Shown(m.vocab, m.concept, int(m.synonym))
	return graph.Match{Concept: m.concept, Term: term.Text, Scope: term.Scope, Score: score}
}
