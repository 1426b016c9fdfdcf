package lead

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/loader/mine/wikipedia/wikitext"
)

const (
	bold   = wikitext.Bold
	italic = wikitext.Italic
	linked = wikitext.Linked

	maxNameBytes  = 120
	maxNameTokens = 24
	maxPlainWords = 6
)

// marking is how a name is set off from the sentence, weakest first.
type marking int

const (
	unmarked marking = iota
	marked           // italic, linked or quoted
	emboldened
)

// name is a phrase that may be a term. Its text is empty if it cannot be.
type name struct {
	text    string
	end     int // the position after it
	marking marking
}

// nameAt reads the phrase that starts at a position. It takes at least one token.
func (s sentence) nameAt(start int) name {
	switch t := s.at(start); {
	case t.key == `"`:
		return s.quotedAt(start)
	case !t.word:
		return name{end: start + 1}
	case t.has(bold):
		end := s.boldEnd(start)
		if after := s.closing(end) + 1; s.key(end) == "(" && s.resumesName(after) {
			end = s.boldEnd(after) // "chronic myelogenous (or myeloid) leukemia"
		}
		return name{s.completed(start, end), end, emboldened}
	}
	return s.phraseAt(start)
}

func (s sentence) quotedAt(start int) name {
	for end := start + 1; end < start+maxNameTokens; end++ {
		if s.key(end) == `"` {
			n := name{Clean(s.text(start+1, end)), end + 1, marked}
			if s.at(start + 1).has(bold) {
				n.marking = emboldened
			}
			return n
		}
	}
	return name{end: start + 1}
}

// boldEnd leaves out the punctuation and the parenthesis that a bold phrase may end with.
func (s sentence) boldEnd(start int) int {
	end, depth := start+1, 0
	for i := end; i < start+maxNameTokens && s.at(i).has(bold) && s.key(i) != ";"; i++ {
		if depth += nesting(s.key(i)); depth < 0 || s.key(i-1) == "," && !s.boldGap(i) || s.partsNames(i) {
			break
		}
		if depth == 0 && s.at(i).word {
			end = i + 1
		}
	}
	return end
}

// partsNames spots an "or" that is bold by oversight: after a comma, or between abbreviations.
func (s sentence) partsNames(i int) bool {
	return s.key(i) == "or" && (s.key(i-1) == "," || LooksAbbreviated(s.text(i-1, i)))
}

func (s sentence) resumesName(i int) bool {
	t := s.at(i)
	return t.word && t.has(bold) && strings.HasPrefix(s.paragraph[t.start:], t.key) && !english.IsStop(t.key)
}

func (s sentence) boldGap(i int) bool { return s.styles[s.at(i).start-1]&bold != 0 }

// headNouns end many names, and editors often leave them out of the bold phrase.
var headNouns = setOf("syndrome disease disorder deficiency")

func (s sentence) completed(start, end int) string {
	if headNouns[s.key(end)] {
		end++
	}
	return Clean(s.text(start, end))
}

// phraseAt reads words up to punctuation or a function word. Having no mark at
// its end, a plain phrase counts only where the sentence itself shows the end.
func (s sentence) phraseAt(start int) name {
	end, plainWords, hasOf := start, 0, false
	for ; end < start+maxNameTokens && s.at(end).word && !s.at(end).has(bold); end++ {
		t := s.at(end)
		if t.has(italic | linked) {
			continue
		}
		if end > start && s.at(end-1).has(italic) && plainWords == 0 && !headNouns[t.key] {
			break
		}
		if t.key == "of" && end > start || t.key == "the" && s.key(end-1) == "of" {
			hasOf = true
		} else if s.endsPhrase(end) {
			break
		}
		plainWords++
	}
	n := name{text: Clean(s.text(start, end)), end: max(end, start+1)}
	next := s.at(end)
	switch {
	case next.has(bold) && next.word, plainWords > maxPlainWords, english.IsStop(s.key(end-1)) && len(s.key(end-1)) > 1:
		n.text = ""
	case plainWords == 0:
		n.marking = marked
	case next.word && !copulas[next.key] && (hasOf || next.key != "or" && next.key != "and"):
		n.text = ""
	}
	return n
}

// endsPhrase takes a capital letter such as the "A" of "hepatitis A" for part of a name.
func (s sentence) endsPhrase(i int) bool {
	if t := s.at(i); t.key != s.paragraph[t.start:t.end] && len(t.key) <= 3 {
		return false
	}
	_, isLink := s.linkAt(i)
	return isLink || english.IsStop(s.key(i))
}

var (
	tradeMarks = strings.NewReplacer("®", "", "™", "")
	aside      = regexp.MustCompile(` \([^()]*\)`)
	// usageLabels say where a name is used, and would pass for abbreviations.
	usageLabels = setOf("AmE BrE AE BE UK US USA INN rINN USAN BAN AAN JAN USP")
	// Phrases that start with one of fillerStarts, or hold one of fillerWords, stand in a list of names without being one.
	fillerStarts = setOf("types however etc other others many several various numerous among generic generics list none see plural singular pl")
	fillerWords  = setOf("names terms others")
)

func isFiller(phrase string) bool {
	words := text.Words(phrase)
	return len(words) == 0 || fillerStarts[words[0]] || words[0] == "type" && len(words) == 2 ||
		slices.ContainsFunc(words, func(word string) bool { return fillerWords[word] }) || strings.Contains(phrase, "known as")
}

// Clean returns a phrase as a term, without asides, trade marks and the
// punctuation around it, or "" if it is not fit to be one.
func Clean(phrase string) string {
	if strings.Contains(phrase, " (") {
		phrase = aside.ReplaceAllString(phrase, "")
	}
	phrase = strings.Trim(tradeMarks.Replace(phrase), ` ,;:."“”‘*•`)
	phrase = strings.TrimPrefix(phrase, "the ")
	if len(phrase) > 2 && phrase[0] == '\'' {
		phrase = strings.Trim(phrase, "'")
	}
	if len(phrase) < 2 || len(phrase) > maxNameBytes || !strings.ContainsFunc(phrase, isLatin) ||
		strings.ContainsAny(phrase, "{}|=<>ˈə\"") || strings.ContainsAny(phrase[:1]+phrase[len(phrase)-1:], "-/") || strings.HasPrefix(phrase, "–") ||
		strings.Count(phrase, "(") != strings.Count(phrase, ")") || usageLabels[phrase] || isFiller(phrase) {
		return ""
	}
	return phrase
}

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }

// maxAbbreviationBytes allows for "21-OH CAH" and "CADASIL".
const maxAbbreviationBytes = 12

// LooksAbbreviated reports whether a term is short and has at least two
// capitals, which make up at least two in five of its letters.
func LooksAbbreviated(term string) bool {
	capitals, letters := 0, 0
	for _, r := range term {
		if unicode.IsLetter(r) {
			letters++
		}
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	return len(term) <= maxAbbreviationBytes && capitals >= 2 && 5*capitals >= 2*letters
}

// Abbreviates reports whether short looks abbreviated, starts as long does, and
// has its other letters in long in the same order.
func Abbreviates(short, long string) bool {
	if !LooksAbbreviated(short) || len(short) >= len(long) {
		return false
	}
	letters, rest := strings.Join(text.Words(strings.TrimSuffix(short, "s")), ""), text.Fold(long)
	for i, letter := range letters {
		at := strings.IndexRune(rest, letter)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}
