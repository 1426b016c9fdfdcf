package wikipedia

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/vocabulary"
	"healthlex/internal/text"
	"healthlex/loader/mine/wikipedia/lead"
)

// maxEvidence is how many sentences a candidate keeps.
const maxEvidence = 3

// pair is a candidate in the making.
type pair struct {
	graph.Candidate
	// hint is the register that the text around it gives Term.
	hint graph.Register
	// refuted says that a loaded source has the terms as two concepts, neither under the other.
	refuted bool
}

// turn exchanges the two terms.
func (p *pair) turn() {
	p.Term, p.PairedWith, p.hint = p.PairedWith, p.Term, opposite(p.hint)
}

func opposite(r graph.Register) graph.Register {
	return [...]graph.Register{graph.Professional: graph.Consumer, graph.Consumer: graph.Professional}[r]
}

// subject is what an article is about.
type subject struct {
	title string
	// pairs are those of its lead and infobox that name it.
	pairs   []*pair
	concept meaning
}

// collector gathers each pair once, whichever way round and however often it is found.
type collector struct {
	lexicon
	isHealth func(title, lead string) bool
	pairs    []*pair
	byTerms  map[[2]string]*pair
	subjects map[string]*subject // by article title
}

func newCollector(vocab *vocabulary.Vocabulary) *collector {
	return &collector{lexicon: lexicon{vocab}, byTerms: map[[2]string]*pair{}, subjects: map[string]*subject{}}
}

// typed spells a term as a keyboard and most vocabularies do.
var typed = strings.NewReplacer("–", "-", "‐", "-", "‑", "-", "’", "'").Replace

// addArticle reports false, and adds nothing, if the article is off the topic.
func (c *collector) addArticle(e entry) bool {
	s := &subject{title: typed(lead.Clean(e.Title))}
	var head string
	var names []string
	for _, found := range e.Pairs {
		if found.OfSubject {
			head, names = cmp.Or(head, typed(found.Head)), append(names, typed(found.Name))
		}
	}
	s.concept = c.identify([]string{s.title, head}, names)
	if !c.isOnTopic(s, e) {
		return false
	}
	c.subjects[e.Title] = s
	for _, found := range e.Pairs {
		p := newPair(typed(found.Name), typed(found.Head), found.Score, found.Hint, graph.Evidence{
			Text: found.Sentence, Document: e.Title, Revision: e.Revision, Pattern: found.Pattern,
		})
		switch {
		case sameLetters(p.Term, p.PairedWith):
		case found.OfSubject:
			s.pairs = append(s.pairs, c.add(p, s.concept))
		default:
			c.add(p, c.identify([]string{p.PairedWith}, []string{p.Term}))
		}
	}
	return true
}

// isOnTopic keeps an article with no pairs, whose lead is not at hand, for the sake of its redirects.
func (c *collector) isOnTopic(s *subject, e entry) bool {
	if s.concept.found {
		return relevance.Of(c.vocab.Concept(s.concept.no)) != relevance.Foreign
	}
	return c.isHealth == nil || len(e.Pairs) == 0 || c.isHealth(s.title, e.Pairs[0].Sentence)
}

// addRedirect backs the pair that has the redirect's title, or else pairs that with its article's.
func (c *collector) addRedirect(e entry) {
	s := c.subjects[e.Target]
	if s == nil || s.title == "" {
		return
	}
	name := typed(lead.Clean(e.Title))
	if name == "" || sameLetters(name, s.title) {
		return
	}
	p := newPair(name, s.title, e.Reason.Score, e.Reason.Hint, graph.Evidence{
		Text: e.Title + " redirects to " + e.Target + ".", Document: e.Title, Revision: e.Revision, Pattern: byRedirect,
	})
	p.Kind = e.Reason.Kind
	for _, known := range s.pairs {
		if sameLetters(name, known.Term) || sameLetters(name, known.PairedWith) {
			known.absorb(p)
			return
		}
	}
	c.add(p, s.concept)
}

func newPair(term, pairedWith string, score float64, hint graph.Register, evidence graph.Evidence) *pair {
	return &pair{hint: hint, Candidate: graph.Candidate{
		Method: Method, Lang: graph.English, Term: term, PairedWith: pairedWith, Score: score, Evidence: []graph.Evidence{evidence},
	}}
}

// add returns the pair that stands for p from now on. The concept is the one that p's terms seem to name.
func (c *collector) add(p *pair, concept meaning) *pair {
	a, b := letters(p.Term), letters(p.PairedWith)
	key := [2]string{min(a, b), max(a, b)}
	if known := c.byTerms[key]; known != nil {
		known.absorb(p)
		return known
	}
	c.place(p, concept)
	c.byTerms[key], c.pairs = p, append(c.pairs, p)
	return p
}

// absorb takes in another sighting, which closes part of the gap to a score of 1.
func (p *pair) absorb(other *pair) {
	switch {
	case sameLetters(p.Term, other.Term):
		p.hint = cmp.Or(p.hint, other.hint)
	case sameLetters(p.PairedWith, other.Term):
		p.hint = cmp.Or(p.hint, opposite(other.hint))
	}
	if len(p.Evidence) == maxEvidence || slices.Contains(p.Evidence, other.Evidence[0]) {
		return
	}
	p.Evidence = append(p.Evidence, other.Evidence[0])
	best, rest := max(p.Score, other.Score), min(p.Score, other.Score)
	p.Score = math.Round(1000*(best+(1-best)*rest/2)) / 1000
}

// letters is a term without its case, accents and punctuation.
func letters(term string) string { return strings.Join(text.Words(term), " ") }

func sameLetters(a, b string) bool { return letters(a) == letters(b) }
