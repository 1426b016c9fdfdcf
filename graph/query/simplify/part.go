package simplify

// What stands beside a piece can change its meaning, as in "portal hypertension"
// and "non-cardiac", or can explain it already.

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"healthlex/internal/english"
)

// mentionFrom returns the number of the first mention that ends after a byte.
func (s *simplifier) mentionFrom(at int) int {
	return sort.Search(len(s.mentions), func(i int) bool { return s.mentions[i].EndByte > at })
}

// isWhole reports whether a piece has its own meaning: any longer term around
// it only qualifies it, and no other jargon describes it.
func (s *simplifier) isWhole(p *piece) bool {
	g := glossary()
	for _, m := range s.mentions[s.mentionFrom(p.start):] {
		if m.StartByte >= p.end {
			break
		}
		around := s.text[m.StartByte:max(m.StartByte, p.start)] + " " + s.text[min(m.EndByte, p.end):m.EndByte]
		if !m.Interrupted && !g.qualifiers[letters(around)] && slices.ContainsFunc(contentOf(around), func(word string) bool { return !g.qualifiers[word] }) {
			return false
		}
	}
	before := s.wordBefore(p.start)
	return before == "" || p.abbreviated || p.entry != nil && strings.Contains(p.entry.spelling, " ") ||
		g.qualifiers[letters(before)] || !describes(before) || g.isEasy(before)
}

// wordBefore returns the word that only a space parts from a byte, or "".
func (s *simplifier) wordBefore(at int) string {
	before, spaced := strings.CutSuffix(s.text[max(0, at-nearBytes*2):at], " ")
	if !spaced {
		return ""
	}
	return before[len(strings.TrimRightFunc(before, func(r rune) bool { return unicode.IsLetter(r) || r == '-' })):]
}

// describes reports whether a word is shaped like an adjective of medicine: "vasogenic", "portal".
func describes(word string) bool {
	return english.LevelOf(strings.ToLower(word)) > english.Everyday && endsAsAdjective(word)
}

func endsAsAdjective(word string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(adjectiveEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

var adjectiveEndings = []string{"ic", "al", "ar", "ary", "ory", "ous", "ive", "oid", "ant", "ent", "ile", "form"}

// isHyphenated reports whether a piece is only part of a word.
func (s *simplifier) isHyphenated(p *piece) bool {
	before, joinsLast := strings.CutSuffix(s.text[:p.start], "-")
	after, joinsNext := strings.CutPrefix(s.text[p.end:], "-")
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return joinsLast && unicode.IsLetter(last) || joinsNext && (unicode.IsLetter(next) || unicode.IsDigit(next)) || strings.EqualFold(s.wordBefore(p.start), "non")
}

// endsPair reports whether a phrase's last words belong to what is before it too, as in "ER/PR positive"
// and "auditory or visual hallucinations". Its gloss would be taken for that of both.
func (s *simplifier) endsPair(p *piece) bool {
	first, _, isPhrase := strings.Cut(s.text[p.start:p.end], " ")
	if !isPhrase {
		return false
	}
	if strings.HasSuffix(s.text[:p.start], "/") {
		return describes(first) || first == strings.ToUpper(first)
	}
	link := s.wordBefore(p.start)
	return (link == "or" || link == "and") && endsAsAdjective(first) && describes(s.wordBefore(p.start-len(link)-len(" ")))
}

// longestAddress is in bytes.
const longestAddress = 2048

// isInAddress reports whether a piece is part of a link or an email address, which a gloss would break.
func (s *simplifier) isInAddress(p *piece) bool {
	before, after := s.text[max(0, p.start-longestAddress):p.start], s.text[p.end:min(len(s.text), p.end+longestAddress)]
	before = before[strings.LastIndexAny(before, " \t\n")+1:]
	if end := strings.IndexAny(after, " \t\n"); end >= 0 {
		after = after[:end]
	}
	word := before + after
	return strings.Contains(before, "://") || strings.Contains(before, "www.") || emailEnd.MatchString(word)
}

var emailEnd = regexp.MustCompile(`@[\w.-]*\.[a-z]{2,}`)

// nearBytes is room for the likes of ", also known as ".
const nearBytes = 20

// isExplained reports whether the text already says what a piece means.
func (s *simplifier) isExplained(p *piece) bool {
	reach := len(p.plain) + nearBytes
	before := contentOf(s.text[max(0, p.start-reach):p.start])
	after := contentOf(s.text[p.end:min(len(s.text), p.end+reach)])
	plain := contentOf(p.plain)
	if len(plain) > 0 && (holdsAll(before[max(0, len(before)-len(plain)):], plain) || holdsAll(after[:min(len(after), len(plain))], plain)) {
		return true
	}
	return strings.HasPrefix(s.text[p.end:], " ("+p.plain+")") || p.abbreviated && s.followsLongForm(p) || p.mention != nil && s.hasLayNeighbour(p)
}

// followsLongForm reports whether an abbreviation only repeats what is before its bracket: "osteoarthritis (OA)".
func (s *simplifier) followsLongForm(p *piece) bool {
	before, bracketed := strings.CutSuffix(s.text[max(0, p.start-nearBytes*5):p.start], "(")
	if !bracketed {
		return false
	}
	end := p.start - len("(") - (len(before) - len(strings.TrimRight(before, " ")))
	i := s.mentionFrom(end - 1)
	return p.entry != nil && strings.HasSuffix(letters(before), letters(p.entry.spelling)) ||
		p.mention != nil && s.mentions[i].EndByte == end && s.mentions[i].Concept == p.mention.Concept
}

// hasLayNeighbour reports whether a piece is next to an easy term for its concept, as in "pruritus, or itching".
func (s *simplifier) hasLayNeighbour(p *piece) bool {
	restates := func(i, gapStart, gapEnd int) bool {
		m := &s.mentions[i]
		return m.Lay && m.Concept == p.mention.Concept && gapEnd-gapStart <= nearBytes &&
			len(contentOf(s.text[gapStart:gapEnd])) <= 1 && glossary().isEasy(s.text[m.StartByte:m.EndByte])
	}
	i := s.mentionFrom(p.start)
	return i > 0 && restates(i-1, s.mentions[i-1].EndByte, p.start) || i+1 < len(s.mentions) && restates(i+1, p.end, s.mentions[i+1].StartByte)
}
