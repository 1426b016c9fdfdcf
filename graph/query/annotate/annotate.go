// Package annotate finds the concepts of a vocabulary in running text, and
// judges whether each is negated, hypothetical or said of someone else.
//
// Terms are kept only as hashes. Each has a literal key, over its letters in
// order, and most have a loose key, over the set of its words' roots. A text is
// searched for both (literal.go, loose.go, coordinate.go), and the matches are
// then weighed (listed.go, abbreviation.go, confidence.go), reduced to mentions
// (choose.go) and judged (context.go).
package annotate

import (
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/terms"
	"healthlex/internal/text"
)

// MaxTextBytes is the longest text that callers should accept from a user.
// Annotate itself takes any length, in time and memory that grow with it.
const MaxTextBytes = 1 << 20

// Mention is one concept found in a text. Start and End count code points,
// StartByte and EndByte bytes; the ends are exclusive.
type Mention struct {
	Start, End         int
	StartByte, EndByte int
	Concept            graph.ConceptNo
	// Confidence is the chance that the text means the concept here, in hundredths. It is at
	// least a half, except for the lesser concepts of an ambiguous term among nested mentions.
	Confidence float64
	// Scope is that of the term that matched.
	Scope graph.Scope
	// Lay says that the term that matched is a consumer term of the concept.
	Lay bool
	// Approximate says that the text is misspelt, or has a word that only
	// stands for the term's: "renal" for "kidney".
	Approximate bool
	// Interrupted says that the span has words which are not the term's
	// ("pain in my left knee"), or shares words with its neighbour ("hand and
	// foot pain"), so that it says more or less than the concept does.
	Interrupted bool
	// Abbreviated says that the text is an abbreviation of the concept's name.
	Abbreviated bool
	// Everyday says that the text is one word of everyday English, or ordinary words
	// for a thing that only one source, and no consumer's, thinks of: "diamond".
	Everyday bool
	Context
}

// Options adjust one call of Annotate.
type Options struct {
	// Nested asks for the mentions within and across longer ones too, and for
	// all the concepts of an ambiguous term, best first. Without it, mentions
	// never overlap. The last word of a term is left out where the hierarchy
	// gives it another sense: "fever" in "hay fever".
	Nested bool
	// Keep, unless nil, keeps to the concepts that it is true of. It is asked
	// once each span's sense is settled, so it never changes what a text means.
	Keep func(graph.ConceptNo) bool
	// Foreign lets in the concepts that a health text seldom means (see package
	// relevance), for a caller who has asked for their group or branch.
	Foreign bool
}

// Annotator finds one vocabulary's concepts. It is immutable, and safe for
// concurrent use.
type Annotator struct {
	*base
	// unchanged are the concepts whose terms in base still count.
	unchanged terms.Share                `mapped:"-"`
	overlay   []terms.Segment[*overlaid] `mapped:"-"`
}

// base is what an annotator shares with its overlaid copies.
type base struct {
	terms     layer
	lexicon   lexicon
	profiles  profiles
	hierarchy hierarchy
	kinds     []kind    // by concept
	scanners  sync.Pool `mapped:"-"`
}

// New builds an annotator. It iterates concepts twice, and keeps none of them.
func New(concepts iter.Seq[*graph.Concept]) *Annotator {
	builder := newBuilder(termCacheBits)
	var (
		edges []edge
		kinds []kind
	)
	for concept := range concepts {
		builder.add(concept)
		kinds = append(kinds, make([]kind, max(0, int(concept.No)+1-len(kinds)))...)
		kinds[concept.No] = kindOf(concept)
		for _, parent := range concept.Parents {
			edges = append(edges, edge{concept.No, parent})
		}
	}
	b := &base{terms: builder.layer(), lexicon: newLexicon(builder.spellings), hierarchy: newHierarchy(edges), kinds: kinds}
	b.profiles = newProfiles(concepts, b.terms.ambiguous(), &builder.reader)
	return &Annotator{base: b}
}

// readWord analyses a token of a text.
func (b *base) readWord(token string) word {
	w := b.lexicon.read(token)
	if b.terms.filter.mayHold(literalKey(w.normal)) {
		w.traits |= opensTerm
		if b.terms.entries.has(literalKey(w.normal)) {
			w.traits |= wholeTerm
		}
	}
	if w.is(inLexicon) && b.terms.entries.has(mix(w.root)) {
		w.traits |= wholeBag
	}
	if listedForms().mayOpen(&w) {
		w.traits |= opensForm
	}
	return w
}

// Annotate returns the mentions in a text, by start and then longest first.
func (a *Annotator) Annotate(text string, opts Options) []Mention {
	s := a.scanner(text)
	defer s.release()
	s.matchLiteral()
	s.matchLoose()
	s.matchCoordinated()
	s.foreign = opts.Foreign
	s.dropForeign()
	s.matchListed()
	if len(s.matches) == 0 {
		return nil
	}
	s.resolveAbbreviations()
	s.choose(opts)
	return s.mentions()
}

// scanner is the working memory for one text.
type scanner struct {
	*Annotator
	reader
	matches  []match
	found    []entry // the result of lookup
	around   surroundings
	listings []listing
	foreign  bool // see Options
}

// match is a term found over the tokens from first to last, inclusive.
type match struct {
	first, last int
	entry       entry
	fit         fit
	interrupted bool
	coordinated bool
	// own is the part of a coordinated match that its neighbour does not share.
	own run
	// asWritten says that the text is the term but for case and accents.
	asWritten bool
	// partial says that an abbreviation stands for a longer phrase, which the term only ends.
	partial bool
	dropped bool
	// listing numbers the listed form that has the same words, and sense the form's sense, both from one.
	sense      uint8
	listing    int32
	score      int
	confidence float64
}

// fit says how far a text is from the term it matches. A lower fit is better.
type fit uint8

const (
	defined fit = iota // an abbreviation that the text itself explains
	literal
	rearranged
	derived
	misspelt
)

func (a *Annotator) scanner(text string) *scanner {
	s, pooled := a.scanners.Get().(*scanner)
	if !pooled {
		s = &scanner{reader: newReader(textCacheBits, a.readWord)}
	}
	s.Annotator, s.matches = a, s.matches[:0]
	s.read(text)
	return s
}

func (s *scanner) release() {
	pool := &s.scanners
	s.Annotator, s.text = nil, ""
	pool.Put(s)
}

// lookup returns the entries under a key, valid until the next call.
func (s *scanner) lookup(key uint64) []entry {
	if !s.terms.filter.mayHold(key) && !s.overlayMayHold(key) {
		return nil
	}
	return s.entriesOf(key)
}

// maxEntries is the most under one key. A term that so many concepts share names none of
// them, unless a curator says so, and to weigh them all would make each mention dear.
const maxEntries = 64

// entriesOf is lookup for a key that has passed a filter.
func (s *scanner) entriesOf(key uint64) []entry {
	s.found = s.found[:0]
	for packed := range s.terms.entries.under(key) {
		e := packed.unpack()
		if !s.unchanged.Lacks(e.concept) {
			if s.found = append(s.found, e); len(s.found) > maxEntries {
				break
			}
		}
	}
	if s.found = s.withOverlaid(s.found, key); len(s.found) > maxEntries {
		s.found = slices.DeleteFunc(s.found, func(e entry) bool { return !e.is(chosenByHand) })
	}
	return s.found
}

func (s *scanner) mentions() []Mention {
	s.markContext()
	mentions, offsets := make([]Mention, len(s.matches)), text.NewOffsets(s.text)
	for i, m := range s.matches {
		start, end := s.bounds(m)
		mentions[i] = Mention{
			StartByte:   start,
			EndByte:     end,
			Start:       offsets.CodePoints(start),
			End:         offsets.CodePoints(end),
			Concept:     m.entry.concept,
			Confidence:  math.Round(100*m.confidence) / 100,
			Scope:       m.entry.scope,
			Lay:         m.entry.is(layTerm),
			Approximate: m.fit >= derived || m.partial,
			Abbreviated: s.isAbbreviation(&m),
			Everyday:    s.isEveryday(&m),
			Interrupted: m.interrupted,
			Context:     s.contextOf(m.first, m.last),
		}
	}
	return mentions
}

// bounds returns a match's bytes, with the bracket that closes a term such as
// "Fever (finding)", and the quotation mark that opens "lazy" eye.
func (s *scanner) bounds(m match) (start, end int) {
	start, end = s.tokens[m.first].Start, s.tokens[m.last].End
	if m.entry.is(endsInBracket) && end < len(s.text) && s.text[end] == ')' {
		end++
	}
	if m.first < m.last && s.tokens[m.first].Gap&s.tokens[m.first+1].Gap&text.Quote != 0 {
		start = len(strings.TrimRight(s.text[:start], `"“`))
	}
	return start, end
}
