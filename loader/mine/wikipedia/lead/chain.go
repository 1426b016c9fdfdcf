package lead

import (
	"regexp"
	"strings"

	"healthlex/internal/text"
)

// The patterns that are not linking phrases.
const (
	byParentheses = "parentheses"
	byOr          = "or"
	byComma       = "comma"
)

// chain reads the names that follow a head term: "(AB, also called C), D or E".
// It stops at the first word that neither links nor names.
type chain struct {
	sentence
	head string
	// subject says that head names the article's subject, as bold phrases near it then do.
	subject bool
	// inside says that the chain fills a parenthesis, all of which is read.
	inside bool
	// last is the name read last, which a parenthesis may abbreviate.
	last string

	// link is the linking phrase in force, and first the marking of its first name.
	link   link
	listed int
	first  marking
	// joint is the token that stands between the last name and the next.
	joint string
	pairs []Pair
}

// read returns the position at which the chain ends, at most end.
func (c *chain) read(i, end int) int {
	for i < end {
		next, ok := c.step(i)
		if !ok && !c.inside {
			return c.resume(i, end)
		}
		if !ok {
			next = c.skipAside(i, end)
		}
		i = next
	}
	return end
}

func (c *chain) step(i int) (next int, ok bool) {
	key := c.key(i)
	switch {
	case nesting(key) > 0:
		return c.parenthesis(i), true
	case key == ";" && c.inside:
		c.link, c.joint = link{}, "("
	case key == "," || key == "—" || key == ";" && c.link.phrase != "":
		c.joint = ","
	case key == "or" || key == "and" || key == "/":
		c.joint = key
	case articles[key] && c.joint != "" && !c.at(i).has(bold):
	case key == "as" && c.joint != "" && c.listed > 0 && c.link.phrase != "": // "known as A or as B"
	default:
		if l, ok := c.linkAt(c.skipRelative(i)); ok && c.follows(l) {
			c.link, c.listed, c.joint = l, 0, l.phrase
			return l.end, true
		}
		return c.name(i)
	}
	return i + 1, true
}

// skipRelative passes the "which is", "is" or "has been" that may lead to a linking phrase.
func (c *chain) skipRelative(i int) int {
	start := i
	if c.key(i) == "which" {
		i++
	}
	if auxiliaries[c.key(i)] && (c.key(i+1) == "be" || c.key(i+1) == "been") && c.subject {
		return i + 2
	}
	if !copulas[c.key(i)] || i == start && !c.subject {
		return start
	}
	if l, ok := c.linkAt(i + 1); !ok || l.verbless || nameModifiers[c.key(i+1)] {
		return start
	}
	return i + 1
}

// follows reports whether a linking phrase is firm enough for this head.
func (c *chain) follows(l link) bool {
	return c.subject || !l.verbless && (!l.bare || c.inside)
}

func (c *chain) parenthesis(open int) int {
	end := c.closing(open)
	if c.inside && c.last == c.head {
		return end + 1
	}
	inner := chain{sentence: c.sentence, head: c.head, subject: c.subject, inside: true, last: c.last, joint: "("}
	if c.inside { // one level down, only an abbreviation is read
		if n := c.nameAt(open + 1); n.end == end && Abbreviates(n.text, c.last) {
			c.pairs = append(c.pairs, Pair{Head: c.last, Name: n.text, Pattern: byParentheses, Score: sure})
		}
		return end + 1
	}
	inner.read(open+1, end)
	c.pairs = append(c.pairs, inner.pairs...)
	return end + 1
}

// name takes the name at a position, if the words before it allow one of its marking.
func (c *chain) name(i int) (next int, ok bool) {
	n := c.nameAt(i)
	pair := Pair{Head: c.head, Name: n.text, Pattern: c.pattern(), Hint: c.link.hint, Score: c.score(n, i)}
	switch {
	case n.text == "" || c.joint == "" || c.link.doubtful:
		return i, false
	case c.abbreviation(n, c.last) && (c.joint == "(" || !c.abbreviation(n, c.head)):
		pair.Head, pair.Score = c.last, sure
	case c.abbreviation(n, c.head):
		pair.Score = sure
	case pair.Score == 0:
		c.retractList()
		return i, false
	}
	if strings.Contains(c.link.phrase, "spel") {
		pair.Name = respell(c.head, n.text)
	}
	if !c.sharesNoun(n) {
		c.pairs = append(c.pairs, pair)
	}
	if c.listed++; c.listed == 1 {
		c.first = n.marking
	}
	if !c.inside || !LooksAbbreviated(n.text) {
		c.last = n.text
	}
	c.joint = ""
	if strings.HasSuffix(c.text(i, n.end), `,"`) {
		c.joint = ","
	}
	return n.end, true
}

// respell completes "Möbius syndrome (also spelled Moebius)", where one word stands for the whole name.
func respell(head, spelling string) string {
	const near = 2
	words := strings.Fields(head)
	for i, word := range words {
		if !strings.Contains(spelling, " ") && text.Distance(text.Fold(word), text.Fold(spelling), near) <= near {
			words[i] = spelling
			return strings.Join(words, " ")
		}
	}
	return spelling
}

func (c *chain) abbreviation(n name, long string) bool {
	return (c.inside || c.link.phrase != "" || c.joint == "or") && c.key(n.end) != ":" && Abbreviates(n.text, long)
}

func (c *chain) pattern() string {
	switch {
	case c.link.phrase != "":
		return c.link.phrase
	case c.inside:
		return byParentheses
	case c.joint == "or" || c.joint == "/":
		return byOr
	}
	return byComma
}

// score is 0 for a name that is too weakly marked for the way it is joined.
func (c *chain) score(n name, start int) float64 {
	announced := c.link.phrase != ""
	switch {
	case c.key(n.end) == ":": // a label such as "Latin:"
		return 0
	case !c.subject && (!announced || n.marking == unmarked && !c.inside):
		return 0
	case !c.subject:
		return c.ifLikeFirst(n, possible)
	case n.marking == emboldened && announced:
		return sure
	case n.marking == emboldened && c.joint != "and":
		return likely
	case !announced, c.link.verbless && n.marking == unmarked:
		return 0
	case n.marking == marked && c.link.verbless && c.key(n.end) == "as": // a linked verb: "also transliterated as"
		return 0
	case n.marking == unmarked && c.link.bare && articles[c.key(start-1)]: // "referred to as the male version of"
		return 0
	case n.marking == marked:
		return c.ifLikeFirst(n, likely)
	case c.listed > 0 && !c.inside && inflected.MatchString(c.key(start)):
		return 0 // the sentence's verb, perhaps
	}
	return c.ifLikeFirst(n, possible)
}

var inflected = regexp.MustCompile(`([^isu']s|ed|ing|ly)$`)

// ifLikeFirst ends a list where its names stop being marked as the first one is.
func (c *chain) ifLikeFirst(n name, score float64) float64 {
	if c.listed > 0 && n.marking < c.first {
		return 0
	}
	return score
}

// retractList undoes "A, B" on meeting "and C": without a linking phrase, these are three things.
func (c *chain) retractList() {
	for c.joint == "and" && len(c.pairs) > 0 && c.pairs[len(c.pairs)-1].Pattern == byComma {
		c.pairs = c.pairs[:len(c.pairs)-1]
	}
}

var adjective = regexp.MustCompile(`^\S+(al|ic|ous|ile|ary|ive|ar|ed|oid|ant|ent)$`)

// sharesNoun spots the first half of "juvenile or infantile arthritis".
func (c *chain) sharesNoun(n name) bool {
	return c.key(n.end) == "or" && adjective.MatchString(n.text) && strings.Contains(c.nameAt(n.end+1).text, " ")
}

// qualifiers start a remark on a name's use: "in the UK", "as a symptom".
var qualifiers = setOf("in as by among amongst outside")

// pastRemark returns the position of the comma or conjunction after a short
// remark on the last name, or 0 if there is none.
func (c *chain) pastRemark(i, end int) int {
	if !qualifiers[c.key(i)] || c.joint != "" {
		return 0
	}
	for j := i + 1; j < min(end, i+maxAside+1) && !copulas[c.key(j)] && !c.at(j).has(bold); j++ {
		if key := c.key(j); key == "," || key == "or" || key == "and" {
			c.first = emboldened
			return j
		}
	}
	return 0
}

// resume goes on after a remark, if one stands where the chain stopped.
func (c *chain) resume(i, end int) int {
	if next := c.pastRemark(i, end); next > 0 && c.listed > 0 {
		return c.read(next, end)
	}
	return i
}

// skipAside passes an etymology, a date or the like, up to where names may start again.
func (c *chain) skipAside(i, end int) int {
	if next := c.pastRemark(i, end); next > 0 && c.listed > 0 {
		return next
	}
	c.link, c.joint = link{}, ""
	for i++; i < end && c.key(i) != ";"; i++ {
		if l, ok := c.linkAt(i); ok && c.subject && c.key(i-1) == "," && c.nameAt(l.end).marking == emboldened {
			break
		}
	}
	return i
}
