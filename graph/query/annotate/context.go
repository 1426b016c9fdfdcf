package annotate

// Context follows ConText (Harkema, Dowling, Thornblade and Chapman, 2009): a
// cue opens a scope that runs forwards or backwards to the end of the sentence
// or to a word that closes it. It departs in four ways, for patients' sake.
// "Not" and "never" negate only the next word, unless that is a verb of having
// or finding. A new subject closes a negation, as run-on sentences need. So does
// a definite noun ("no idea about my rash"). And "he" is someone else once the
// writer has named a relative. It adds recoveries and exclusions that are
// themselves denied (hedge.go), and the answers and signs of forms (form.go).

import (
	"sort"
	"sync"

	"healthlex/internal/text"
)

// Context is what the words around a mention say of it.
type Context struct {
	Negated bool
	// Hypothetical marks what is feared, possible, asked about or conditional.
	Hypothetical bool
	// OtherPerson marks what is said of neither the writer nor the patient of a note.
	OtherPerson bool
}

var contextReaders = sync.Pool{New: func() any {
	r := newReader(textCacheBits, readWord)
	return &r
}}

// ContextOf judges the span of text between two byte offsets, as if it were a mention.
func ContextOf(text string, startByte, endByte int) Context {
	r, _ := contextReaders.Get().(*reader)
	defer contextReaders.Put(r)
	r.read(text)
	first := sort.Search(len(r.tokens), func(i int) bool { return r.tokens[i].End > startByte })
	last := sort.Search(len(r.tokens), func(i int) bool { return r.tokens[i].Start >= endByte }) - 1
	if first > last {
		return Context{}
	}
	r.markContext()
	return r.contextOf(first, last)
}

// contextFlags says which scopes a token lies in. Scopes opened before it are
// in the low half, and those opened after it in the high half.
type contextFlags uint8

const (
	negated contextFlags = 1 << iota
	hypothetical
	otherPerson

	backwards = 4 // a shift
)

// contextOf takes only cues outside a span, so "no appetite" is not negated by its own first word.
func (r *reader) contextOf(first, last int) Context {
	flags := r.tokens[first].context | r.tokens[last].context>>backwards
	return Context{flags&negated != 0, flags&hypothetical != 0, flags&otherPerson != 0}
}

// Reaches of scopes, in tokens.
const (
	negationReach   = 10 // from the cue, or from the last comma or "or" of a list
	hypothesisReach = 10
	backwardReach   = 8
)

// scopes is the state of one pass over a text. A scope covers the tokens before its end.
type scopes struct {
	negationEnd, hypothesisEnd int
	// nextWordOnly says that the negation closes after the next word of substance.
	nextWordOnly bool
	// inList says that the negation has passed a comma; bounded that it may not grow.
	inList, bounded bool
	suspended       bool
	other           bool
	relativeNamed   bool
	// bracketed says that the negation was opened inside brackets, and bulleted that it heads a list of lines.
	bracketed, bulleted bool
	// pastFrom, unless zero, is the first token after a negation of the past in this clause.
	pastFrom int
}

func (r *reader) markContext() {
	var s scopes
	for i := 0; i < len(r.tokens); {
		c, length := cues.longest(r, i)
		a, at := c.action, run{i, i + length - 1}
		if a&answers != 0 && r.answer(a, at) {
			a = closesNegation
		} else if a&(recovers|excludes) != 0 {
			a = r.hedged(a, at)
		}
		s.arrive(r, i)
		s.endPast(r, a, i)
		s.close(a)
		if i < s.negationEnd && a&(affirms|affirmsBack) != 0 && r.affirmsItem(a, at) {
			s.negationEnd = 0
		}
		for j := i; j < i+length; j++ {
			r.tokens[j].context |= s.flagsAt(i)
		}
		s.open(r, a, at)
		i += length
	}
	r.markSigns()
}

func (s *scopes) flagsAt(i int) contextFlags {
	var flags contextFlags
	if i < s.negationEnd && !s.suspended {
		flags |= negated
	}
	if i < s.hypothesisEnd {
		flags |= hypothetical
	}
	if s.other {
		flags |= otherPerson
	}
	return flags
}

// arrive applies the punctuation before token i.
func (s *scopes) arrive(r *reader, i int) {
	t := &r.tokens[i]
	switch {
	case t.Gap&text.SentenceEnd != 0 && s.bulleted && r.startsBullet(i):
		s.negationEnd, s.suspended = i+negationReach, false
	case t.Gap&text.SentenceEnd != 0 && (i == 0 || !r.wrapped(i) || !r.tokens[i-1].is(stop) && t.Gap&text.Comma == 0):
		*s = scopes{relativeNamed: s.relativeNamed}
	case t.Gap&text.Semicolon != 0:
		s.negationEnd, s.hypothesisEnd = 0, 0
	case i >= s.negationEnd:
	case t.Gap&text.Comma != 0 && (s.nextWordOnly || t.is(han) && r.text[r.tokens[i-1].End:t.Start] != "、"):
		s.negationEnd = 0
	case t.Gap&text.Colon != 0 && r.tokens[i-1].cue == 0, t.Gap&text.Close != 0 && s.bracketed,
		t.Gap == text.Space|text.Hyphen && r.tokens[i-1].cue == 0 && t.Start-r.tokens[i-1].End > len("- "):
		s.negationEnd = 0
	case (t.Gap&text.Comma != 0 || t.is(conjunction)) && !s.bounded:
		s.negationEnd, s.inList, s.suspended = i+negationReach, true, false
	}
}

// endPast affirms what was denied only up to a time, as in "I never had acne until May".
func (s *scopes) endPast(r *reader, a action, i int) {
	if s.pastFrom == 0 {
		return
	}
	if a&dates != 0 && i <= s.pastFrom+negationReach {
		for j := s.pastFrom; j < i; j++ {
			r.tokens[j].context &^= negated
		}
		s.negationEnd = 0
	}
	if a&(dates|closesBackwards|closesOther|thirdPerson) != 0 || r.tokens[i].Gap&text.Semicolon != 0 {
		s.pastFrom = 0
	}
}

// close ends the scopes that a cue is no part of.
func (s *scopes) close(a action) {
	if a&closesNegation != 0 && (a&yieldsToList == 0 || !s.inList) {
		s.negationEnd = 0
	}
	if a&closesHypothesis != 0 {
		s.hypothesisEnd = 0
	}
	if a&closesOther != 0 {
		s.other = false
	}
}

// open applies a cue to the tokens around it.
func (s *scopes) open(r *reader, a action, at run) {
	next := at.last + 1
	switch {
	case a&(negates|negatesNext) != 0:
		s.negate(r, a, at)
	case next > s.negationEnd:
	case a&widens != 0 && s.nextWordOnly:
		s.nextWordOnly = false
	case a&suspends != 0 && !s.inList && !s.nextWordOnly:
		s.suspended = true
	case a&absorbs != 0 && !s.inList && !r.listGoesOn(next),
		s.nextWordOnly && a&transparent == 0 && !r.tokens[at.last].is(filler|modifier|conjunction) && !r.listGoesOn(next):
		s.negationEnd = 0
	}
	if a&supposes != 0 {
		s.hypothesisEnd = next + hypothesisReach
	}
	if a&namesOther != 0 || a&thirdPerson != 0 && s.relativeNamed {
		s.other = true
		s.relativeNamed = s.relativeNamed || a&namesRelative != 0
	}
	if a.backwardFlags() != 0 && (a&endsClause == 0 || !r.continues(next) || r.tokens[next].is(stop)) {
		r.markBackwards(at.first, a)
	}
}

func (s *scopes) negate(r *reader, a action, at run) {
	end, rest := at.last+1+negationReach, int(r.tokens[at.first].termRest)
	if rest > 0 {
		// A cue inside a term, as in "migraine without aura", ends with the term.
		if at.first < s.negationEnd {
			return
		}
		end = at.first + 1 + rest
	}
	s.negationEnd, s.nextWordOnly, s.bounded = end, a&negatesNext != 0, rest > 0
	s.inList, s.suspended, s.pastFrom = false, false, 0
	if a&past != 0 || r.continues(at.first) && r.acts(at.first-1, past) {
		s.pastFrom = at.last + 1
	}
	s.bracketed = r.tokens[at.first].Gap&text.Open != 0
	s.bulleted = s.bulleted || r.precedesColon(at.last)
}

// listGoesOn reports whether token i adds to a list with "or" or a slash.
func (r *reader) listGoesOn(i int) bool {
	return i < len(r.tokens) && (r.tokens[i].Gap&text.Slash != 0 || r.acts(i, alternative))
}

// markBackwards flags the clause that ends before token end.
func (r *reader) markBackwards(end int, a action) {
	const barriers = text.SentenceEnd | text.Semicolon | text.Comma
	for i := end - 1; i >= max(0, end-backwardReach); i-- {
		gap := r.tokens[i+1].Gap
		if gap&barriers != 0 || gap&text.Colon != 0 && i+1 < end || r.acts(i, closesBackwards) ||
			a&narrow != 0 && r.tokens[i].is(stop) {
			return
		}
		r.tokens[i].context |= a.backwardFlags() << backwards
	}
}
