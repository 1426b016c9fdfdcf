package translate

// The second stage, where there are vectors. Words and the encoder each put
// concepts forward, and a softmax over them and "none of these" gives each its
// chance (a conditional logit: McFadden, 1974). A phrase that is a term needs none of this.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/graph/query/relevance"
	"healthlex/graph/query/terms"
)

// putForward is how many concepts each of words and vectors puts forward.
const putForward = 30

// An option is a concept that a phrase may mean. Its match has the similarity of its words, or zero.
type option struct {
	match
	indexed  concept
	likeness meaning.Likeness
	// risky says that the encoder may have taken one name, number or direction for another.
	risky bool
	// words, meant and known are the parts of its log odds against "none of these".
	words, meant, known float64
}

func (o option) logOdds() float64 { return o.words + o.meant + o.known }

// These were fitted by maximum likelihood to patients' phrases, and to English that is not about health.
const (
	baseLogOdds      = -7
	similarityWeight = 10.2
	// behindWeight takes back some of that from a concept whose words trail the best.
	behindWeight = -1.1
	cosineWeight = 5.5
	meanWeight   = 5.1
	priorWeight  = 3.1
	// People mostly mean the concepts that have short names.
	nameWeight = -3.1
	// backgroundWeight is a third of the fitted value, since the phrases had no organ or person to find.
	backgroundWeight = -3
	// A concept that has no vector, as a drug has not, is taken to have the usual cosine of its similarity.
	// So at least is one found through an everyday wording, which the encoder takes literally.
	usualCosine, cosinePerSimilarity = 0.3, 0.68
	usualSpread                      = 0.1
)

const (
	// Nothing is returned unless the first match has leastFirstChance, or leastPlainChance where no word suggests health.
	leastFirstChance = 0.04
	leastPlainChance = 0.15
	// riskyGap is the least by which a risky option's log odds trail those of the words' first.
	riskyGap = 1.0
)

// TranslateByMeaning is Translate with the encoder's help. Probe is the phrase
// among the vectors of the concepts that New indexed, or nil for none.
func (x *Index) TranslateByMeaning(vocab terms.Vocabulary, text string, probe *meaning.Probe, opts Options) []graph.Match {
	p := parse(text)
	if probe == nil || len(p.words) == 0 || opts.First <= 0 || cmp.Or(opts.Lang, graph.English) != graph.English {
		return x.Translate(vocab, text, opts)
	}
	linker := newLinker(x)
	ranked := x.rank(vocab, p, linker, max(opts.First, putForward), opts)
	exact := 0
	for exact < len(ranked) && ranked[exact].whole {
		exact++
	}
	matches := present(ranked[:exact], opts)
	options := x.options(vocab, ranked, p, linker, probe, opts)
	weigh(options)
	total := 1.0
	for _, o := range options {
		total += math.Exp(o.logOdds())
	}
	options = slices.DeleteFunc(options, func(o option) bool { return o.whole })
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.logOdds(), a.logOdds()) })
	ceiling, least := exactScore, leastPlainChance
	if slices.ContainsFunc(linker.slots(p.words), func(s slot) bool { return s.telling }) {
		least = leastFirstChance
	}
	for _, o := range options {
		chance := exactScore * math.Exp(o.logOdds()) / total
		if len(matches) >= opts.First || len(matches) == 0 && chance < least {
			break
		}
		ceiling = max(min(ceiling, chance*o.doubt.factor), leastChance)
		m := o.shown(ceiling)
		if opts.Explain {
			m.Reasons = o.reasons(ceiling)
		}
		matches = append(matches, m)
	}
	return matches
}

// options returns the words' matches in their order, and then the concepts that only the encoder finds.
func (x *Index) options(vocab terms.Vocabulary, ranked []match, p phrase, l *linker, probe *meaning.Probe, opts Options) (options []option) {
	slots, claim := l.slots(p.words), p.claim(l)
	add := func(m match) {
		s, c, found := x.locate(m.concept)
		if !found {
			return
		}
		o := option{match: m, indexed: s.concepts[c], likeness: probe.Likeness(uint32(m.concept))}
		synonyms := m.vocab.Assertions(m.concept)
		nearest := slices.IndexFunc(synonyms[:min(len(synonyms), terms.MaxSynonyms)], func(a graph.Assertion) bool {
			return o.likeness.Known() && meaning.KeyOf(meaning.TermText(a.Text)) == o.likeness.Key
		})
		if nearest < 0 { // it has no vector, or a curator has removed that term
			o.likeness = meaning.Likeness{}
		} else {
			o.risky = isRisky(slots, synonyms[nearest].Text, synonyms[0].Text) || s.lacksAName(c, slots)
		}
		if m.score == 0 {
			if nearest < 0 || o.risky {
				return
			}
			o.synonym, o.doubt = uint16(nearest), kindDoubt(slots, o.indexed)
			if d := claim.doubt(s, c, p.words, synonyms, nearest); d == opposite {
				return
			} else if d.factor < o.doubt.factor {
				o.doubt = d
			}
		}
		options = append(options, o)
	}
	for _, m := range ranked {
		add(m)
	}
	keep := func(no uint32) bool { return opts.Keep == nil || opts.Keep(graph.ConceptNo(no)) }
	for _, n := range probe.Nearest(2*putForward, keep) { // some concepts have several of the nearest terms
		m := match{vocab: vocab, concept: graph.ConceptNo(n.Item)}
		if x.overlay.Has(m.concept) {
			m.vocab = x.overlay
		}
		if len(options) < len(ranked)+putForward && !slices.ContainsFunc(ranked, func(other match) bool { return other.concept == m.concept }) {
			add(m)
		}
	}
	return options
}

// locate finds a concept in the segment that has its current terms.
func (x *Index) locate(no graph.ConceptNo) (s *segment, c uint32, found bool) {
	s = x.base
	for _, l := range x.layers {
		if !l.Lacks(no) {
			s = l.Index
		}
	}
	at, found := slices.BinarySearchFunc(s.concepts, no, func(c concept, no graph.ConceptNo) int { return cmp.Compare(c.no, no) })
	return s, uint32(at), found
}

// weigh sets the options' log odds.
func weigh(options []option) {
	for i := range options {
		o, first := &options[i], options[0]
		similarity, l := min(o.score, exactScore), o.likeness
		if usual := usualCosine + cosinePerSimilarity*similarity; !l.Known() || o.reading != nil && o.reading.typed == nil {
			l.Cosine, l.Mean = max(l.Cosine, usual), max(l.Mean, usual-usualSpread)
		}
		o.words = similarityWeight*similarity + behindWeight*math.Log((similarity+0.1)/(min(first.score, exactScore)+0.1))
		o.meant = baseLogOdds + cosineWeight*l.Cosine + meanWeight*l.Mean
		o.known = priorWeight*float64(o.indexed.prior) + nameWeight*math.Log1p(float64(o.indexed.nameWords))
		if o.indexed.relevance != relevance.Topic {
			o.known += backgroundWeight
		}
		if o.risky && i > 0 {
			o.meant -= max(0, o.logOdds()-first.logOdds()+riskyGap)
		}
	}
}

func (o option) reasons(score float64) []graph.Reason {
	words, meant := "no term shares enough words with the phrase", "it has no vector, and is judged by its words"
	if o.score > 0 {
		words = fmt.Sprintf("the term explains %.0f%% of the phrase, and the phrase %.0f%% of the term", 100*o.phrase, 100*o.term)
	}
	if o.likeness.Known() {
		meant = fmt.Sprintf("its nearest term has the cosine %.2f, and its terms on average %.2f", o.likeness.Cosine, o.likeness.Mean)
	}
	return graph.Explained(score, "rivals", "from odds to a chance, which all matches share",
		graph.Reason{Name: "words", Factor: math.Exp(o.words), Detail: words},
		graph.Reason{Name: "meaning", Factor: math.Exp(o.meant), Detail: meant},
		graph.Reason{Name: "renown", Factor: math.Exp(o.known), Detail: "more for a concept that many questions and sources have, and for a short name"},
		graph.Reason{Name: "doubt", Factor: o.doubt.factor, Detail: o.doubt.why},
	)
}
