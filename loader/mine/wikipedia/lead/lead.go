// Package lead finds the pairs of names in an article's lead paragraph and infobox.
//
// It follows "Mining Consumer Health Vocabulary from Community-Generated Text":
// bold, italic and linked phrases are paired where a linking phrase, a
// parenthesis or a list joins them. It departs from the paper in two ways. It
// follows the sentence from each phrase instead of matching patterns anywhere,
// so that a name goes to the phrase it stands beside and not always to the
// article's subject. And after a linking phrase it also takes quoted and plain
// names, with lower scores.
package lead

import (
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/loader/mine/wikipedia/wikitext"
)

// Scores rank the evidence for a pair.
const (
	sure     = 0.95 // a bold name after a linking phrase, or a matching abbreviation
	likely   = 0.85 // a name with one of those two cues
	possible = 0.7
)

// Limits on what one article yields. Real ones seldom reach half of any.
const (
	maxParagraphBytes = 8 << 10
	maxEvidenceBytes  = 1 << 10
	maxPairs          = 100
)

// Pair is two names of one thing.
type Pair struct {
	// Head is the name that the text introduces first, and Name is the other.
	Head, Name string
	// OfSubject says that both name the article's subject, and not something that it mentions.
	OfSubject bool
	// Pattern is the linking phrase, "parentheses", "or", "comma", or "infobox" and a field's name.
	Pattern string
	// Hint is the register that the pattern gives Name, if any.
	Hint     graph.Register
	Score    float64
	Sentence string
}

// Pairs returns the pairs of an article in the order of its text, the infobox's last.
func Pairs(title, page string) []Pair {
	paragraph, fields := wikitext.Lead(page)
	paragraph.Plain = paragraph.Plain[:min(len(paragraph.Plain), maxParagraphBytes)]
	r := reader{title: Clean(title), names: map[string]bool{}}
	for _, s := range sentences(paragraph) {
		r.read(s)
		r.sentences++
	}
	if r.subject == "" {
		r.subject = r.title
	}
	if r.subject != "" {
		r.pairs = append(r.pairs, infoboxPairs(r.subject, fields)...)
	}
	return r.pairs[:min(len(r.pairs), maxPairs)]
}

type reader struct {
	title, subject string
	// names has the keys of the subject's names so far.
	names map[string]bool
	// sentences counts those read.
	sentences int
	pairs     []Pair
}

func (r *reader) read(s sentence) {
	before := len(r.pairs)
	for i := r.opening(s); i < len(s.tokens); {
		i = r.other(s, i)
	}
	if len(r.pairs) > before {
		evidence := tidy(s.text(0, len(s.tokens)))
		for i := range r.pairs[before:] {
			r.pairs[before+i].Sentence = evidence
		}
	}
}

// opening reads the names that a sentence gives the subject, and returns where they end.
func (r *reader) opening(s sentence) int {
	var end int
	if r.subject == "" {
		end = r.findSubject(s)
	} else {
		end = r.reference(s)
	}
	if end == 0 {
		return r.otherNames(s)
	}
	end = r.follow(s, r.subject, true, end)
	if later := s.predicateLink(end); later > 0 {
		return r.follow(s, r.subject, true, later)
	}
	return end
}

// findSubject takes the first bold phrase or, failing that, the title at the very start.
func (r *reader) findSubject(s sentence) (end int) {
	for i, t := range s.tokens {
		if t.word && t.has(bold) {
			n := s.nameAt(i)
			if s.key(n.end) == `"` || headNouns[s.key(n.end)] {
				n.end++
			}
			return r.setSubject(r.whole(n.text, s, n.end), n.end)
		}
	}
	if end = s.spells(s.skipArticle(0), map[string]bool{graph.Key(r.title): true}); r.sentences == 0 && end > 0 {
		return r.setSubject(s.text(s.skipArticle(0), end), end)
	}
	return 0
}

// whole takes the title for the first half of "renal or kidney failure".
func (r *reader) whole(subject string, s sentence, end int) string {
	noun, cut := strings.CutPrefix(graph.Key(r.title), graph.Key(subject)+" ")
	if cut && s.key(end) == "or" && strings.HasSuffix(graph.Key(s.nameAt(end+1).text), noun) {
		return r.title
	}
	return subject
}

func (r *reader) setSubject(subject string, end int) int {
	if subject == "" {
		return 0
	}
	r.subject = subject
	r.names[graph.Key(subject)], r.names[graph.Key(r.title)] = true, true
	return end
}

var subjectNouns = setOf("condition disease disorder syndrome drug medication procedure")

// reference returns the end of the words with which a later sentence starts, if they stand for the subject.
func (r *reader) reference(s sentence) int {
	end := s.spells(s.skipArticle(0), r.names)
	switch key := s.key(0); {
	case end > 0:
	case (key == "the" || key == "this") && subjectNouns[s.key(1)]:
		end = 2
	case key == "the" && s.key(1) == "medical" && subjectNouns[s.key(2)]:
		end = 3
	case key == "it" || key == "they":
		// After the second sentence a pronoun may stand for something else, but then its other names are not bold.
		if l, ok := s.linkAt(2); ok && s.nameAt(s.skipArticle(l.end)).marking == emboldened || r.sentences == 1 {
			end = 1
		}
	}
	if s.at(end).word && !copulas[s.key(end)] && !auxiliaries[s.key(end)] {
		return 0
	}
	return end
}

// otherNames reads a sentence that starts "Other names include" or "Also known as".
func (r *reader) otherNames(s sentence) int {
	if l, ok := s.linkAt(0); ok && r.subject != "" && !l.verbless && s.nameAt(l.end).marking != unmarked && s.key(0) != "the" {
		return r.follow(s, r.subject, true, 0)
	}
	return 0
}

// other reads the names of the marked phrase at a position, and returns where to look next.
func (r *reader) other(s sentence, start int) int {
	t := s.at(start)
	if !t.word || t.style == 0 {
		return start + 1
	}
	end := start + 1
	for s.at(end).word && s.at(end).style != 0 {
		end++
	}
	if s.key(end) != "(" && s.key(end) != "," {
		return end
	}
	head := Clean(s.text(start, end))
	switch {
	case head == "" || english.IsStop(s.text(start, start+1)):
		return end
	case s.standsAlone(start) && t.style&italic == s.at(end-1).style&italic:
		return r.follow(s, head, false, end)
	}
	if n := s.nameAt(end + 1); s.key(end) == "(" && s.key(n.end) == ")" && Abbreviates(n.text, head) {
		r.pairs = append(r.pairs, Pair{Head: head, Name: n.text, Pattern: byParentheses, Score: sure})
	}
	return end
}

func (r *reader) follow(s sentence, head string, subject bool, from int) int {
	c := chain{sentence: s, head: head, last: head, subject: subject}
	end := c.read(from, len(s.tokens))
	for _, pair := range c.pairs {
		if pair.OfSubject = subject; subject {
			r.names[graph.Key(pair.Name)] = true
		}
		r.pairs = append(r.pairs, pair)
	}
	return end
}

func (s sentence) skipArticle(i int) int {
	if articles[s.key(i)] && !s.at(i).has(bold) {
		return i + 1
	}
	return i
}

// spells returns the end of the longest of names that starts at a position, or 0.
func (s sentence) spells(start int, names map[string]bool) int {
	for end := min(len(s.tokens), start+maxPlainWords); end > start; end-- {
		if names[graph.Key(s.text(start, end))] {
			return end
		}
	}
	return 0
}

// predicateLink finds a linking phrase that still speaks of the subject after
// its verb: "is a rare disease, also called" or "is seen in cats and is also
// called". It returns the phrase's position, or 0.
func (s sentence) predicateLink(verb int) int {
	if !copulas[s.key(verb)] {
		return 0
	}
	simple := articles[s.key(verb+1)] // so far, nothing but one noun phrase
	for i := verb + 2; i < len(s.tokens) && s.key(i) != "which" && s.key(i) != "that" && s.key(i) != "("; i++ {
		l, ok := s.linkAt(i)
		if ok && !l.verbless && !l.bare {
			again := s.key(i-2) == "and" && copulas[s.key(i-1)]
			if again || simple && s.nameAt(s.skipArticle(l.end)).marking == emboldened {
				return i
			}
			return 0
		}
		simple = simple && !english.IsStop(s.key(i)) && !strings.HasSuffix(s.key(i), "ing")
	}
	return 0
}

// partitives tie a phrase to the noun before it, which a following name may then
// belong to: "inflammation of the liver, also called hepatitis".
var partitives = setOf("of in on to from for")

// standsAlone reports whether the phrase that starts at a position is a whole
// noun phrase, and not the class that "is a" puts the subject in.
func (s sentence) standsAlone(start int) bool {
	before := start - 1
	if articles[s.key(before)] {
		before--
	}
	key := s.key(before)
	if key == "to" && s.key(before-1) == "due" {
		return true
	}
	return !partitives[key] && !copulas[key] && (before < start-1 || !s.at(before).word || english.IsStop(key) || leadingVerbs[key])
}

var leadingVerbs = setOf("include includes including cause causes causing called affects involves")

var leftovers = regexp.MustCompile(` ?\([ ,;:]*(?:or )?\)|(\()[ ,;:]+|[ ,;]+(\))| ([,;.] )`)

// tidy shortens a sentence to evidence, without the brackets and commas that pronunciations leave behind.
func tidy(sentence string) string {
	if len(sentence) > maxEvidenceBytes {
		sentence = strings.ToValidUTF8(sentence[:maxEvidenceBytes], "") + "…"
	}
	for i := 1; i < len(sentence); i++ {
		if c := sentence[i]; c < '<' && strings.IndexByte(" ,;:.)", c) >= 0 && strings.IndexByte("( ", sentence[i-1]) >= 0 {
			return leftovers.ReplaceAllString(sentence, "$1$2$3")
		}
	}
	return sentence
}
