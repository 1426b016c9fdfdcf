package lead

import (
	"strings"

	"healthlex/graph"
)

// A linking phrase is adverbs, a verb of naming and its particles: "also
// commonly referred to as". This covers the paper's Tables 1 and 2 and their kin.

type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	layAdverbs          = setOf("commonly colloquially popularly informally familiarly vernacularly")
	professionalAdverbs = setOf("medically technically scientifically formally clinically systematically chemically anatomically")
	// doubtfulAdverbs announce a name that is wrong, or that means more or less.
	doubtfulAdverbs = setOf(`incorrectly erroneously mistakenly wrongly inaccurately improperly imprecisely loosely
		broadly specifically collectively not`)
	otherAdverbs = setOf(`also sometimes previously formerly often frequently usually otherwise alternatively alternately
		originally initially historically traditionally occasionally rarely once now currently simply just better best
		widely generally typically variously officially properly correctly accurately more most less first earlier
		archaically still`)

	// namingVerbs gives the words that must follow each verb, if any.
	namingVerbs = map[string]string{
		"known": "as", "referred": "as", "marketed": "as", "sold": "as", "shortened": "to",
		"called": "", "termed": "", "named": "", "dubbed": "", "nicknamed": "", "spelled": "", "spelt": "", "written": "",
		"abbreviated": "", "abbreviation": "", "abbr": "", "acronym": "", "aka": "", "a.k.a": "", "synonym": "", "synonyms": "", "syn": "",
	}
	// nameNouns and their modifiers may stand for "as": "sold under the brand name".
	nameNouns     = setOf("name names term terms acronym abbreviation eponym initialism tradename tradenames")
	nameModifiers = setOf("the its their other alternative alternate common brand trade generic older former medical lay latin chemical scientific")
	tradeWords    = setOf("marketed sold brand trade tradename tradenames")

	copulas     = setOf("is are was were")
	auxiliaries = setOf("has have can may")
	articles    = setOf("a an the")
)

// link is a phrase that announces other names.
type link struct {
	phrase string
	// end is the position after it.
	end  int
	hint graph.Register
	// bare marks a verb without an adverb, which as often names a kind: "a virus called HIV".
	bare bool
	// verbless marks adverbs alone: "formerly", or "informally as" after an earlier verb.
	verbless bool
	doubtful bool
}

func isAdverb(key string) bool {
	return otherAdverbs[key] || layAdverbs[key] || professionalAdverbs[key] || doubtfulAdverbs[key]
}

// linkAt reads the linking phrase that starts at a position, if one does.
func (s sentence) linkAt(start int) (link, bool) {
	verb := s.skipAdverbs(start)
	end := s.verbEnd(verb)
	if end == verb {
		end = s.nounEnd(verb)
	}
	if end == start || s.at(start).style != 0 && !s.at(start).has(linked) {
		return link{}, false
	}
	l := link{phrase: strings.ToLower(s.text(start, end)), end: end, verbless: end == verb, bare: verb == start}
	for i := start; i < end; i++ {
		switch key := s.key(i); {
		case s.key(i-1) == "less":
		case layAdverbs[key], tradeWords[key], key == "common", key == "lay":
			l.hint, l.bare = graph.Consumer, false
		case professionalAdverbs[key], key == "medical":
			l.hint, l.bare = graph.Professional, false
		case doubtfulAdverbs[key], key == "generally" && s.key(i-1) == "more":
			l.doubtful = true
		}
	}
	for s.key(l.end) == "." || s.key(l.end) == ":" || l.verbless && s.key(l.end) == "as" {
		l.end++
	}
	return l, true
}

// skipAdverbs also passes the commas and conjunctions between two of them.
func (s sentence) skipAdverbs(i int) int {
	for !s.at(i).has(bold|italic) && isAdverb(s.key(i)) {
		i++
		if key := s.key(i); (key == "," || key == "or" || key == "and" || key == "but") && isAdverb(s.key(i+1)) {
			i++
		}
	}
	return i
}

// maxAside is how many tokens may stand between "known" and "as": "in the United States".
const maxAside = 6

// verbEnd returns the position after a verb of naming and its particles, or verb if none stands there.
func (s sentence) verbEnd(verb int) int {
	particle, ok := namingVerbs[s.key(verb)]
	if !ok {
		return verb
	}
	i := verb + 1
	if s.key(i) == "to" && particle != "to" {
		i++
	}
	i = s.skipAdverbs(i)
	if key := s.key(i); key == "by" || key == "under" || key == "as" {
		if end := s.nounEnd(i + 1); end > i+1 {
			return end
		}
	}
	if s.key(i) == "as" || particle != "" && s.key(i) == particle {
		return s.skipAdverbs(i + 1)
	}
	if particle == "" {
		return i
	}
	if s.key(i) == "in" {
		for end := i + 1; end <= i+maxAside && s.at(end).word; end++ {
			if s.key(end) == "as" {
				return end + 1
			}
		}
	}
	return verb
}

// nounEnd returns the position after "the trade names", "other names include"
// and the like, or start if none stands there.
func (s sentence) nounEnd(start int) int {
	i := start
	for nameModifiers[s.key(i)] {
		i++
	}
	if i == start || !nameNouns[s.key(i)] {
		return start
	}
	if s.key(i+1) == "used" && s.key(i+2) == "are" {
		i++
	}
	if key := s.key(i + 1); key == "include" || key == "including" || key == "are" {
		i++
	}
	return i + 1
}
