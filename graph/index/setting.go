package index

// Where a mention stands in a question, which tells what is asked from what is only told.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
)

// setting is a set of things that are true of a mention's place.
type setting uint8

const (
	brief   setting = 1 << iota // its text is too short to say much in passing
	asked                       // in the sentence that asks
	opening                     // near the start, and neither history nor in a list
	current                     // asked about or early, and neither history nor only looked for
	nominal                     // more than a participle: "suction", but not "suctioned"
)

const (
	briefBytes   = 220
	openingBytes = 160
	earlyBytes   = 300
	// openingMentions is the most that an opening has.
	openingMentions = 3
	// clauseBytes is the reach of a cue within a sentence, since many askers never end one.
	clauseBytes = 70
	// listGapBytes is room for ", and possible ".
	listGapBytes = 16
)

var (
	askingWords, historyWords = english.Set("asking"), english.Set("history")
	likeness                  = regexp.MustCompile(`^(?i)(-like\b| like (thing|symptom|feeling|sensation|pain|bump|lump|spot|rash|illness))`)
)

// isLikeness reports whether the text after a mention makes it a comparison: "flu like symptoms".
func isLikeness(after string) bool { return likeness.MatchString(after) }

// settingOf judges the mention at i among those of a text.
func settingOf(text string, mentions []annotate.Mention, i int) (s setting) {
	const ends = ".!?\n"
	m := &mentions[i]
	before, after := text[max(0, m.StartByte-clauseBytes):m.StartByte], text[m.EndByte:min(len(text), m.EndByte+clauseBytes)]
	before = before[strings.LastIndexAny(before, ends)+1:]
	if end := strings.IndexAny(after, ends); end >= 0 {
		after = after[:end+1]
	}
	if len(text) <= briefBytes {
		s |= brief
	}
	if written := text[m.StartByte:m.EndByte]; strings.Contains(written, " ") || !strings.HasSuffix(written, "ed") {
		s |= nominal
	}
	words := strings.FieldsFunc(strings.ToLower(before), func(r rune) bool { return !unicode.IsLetter(r) })
	holds := func(cues map[string]bool) bool {
		return slices.ContainsFunc(words, func(w string) bool { return cues[w] })
	}
	if strings.HasSuffix(after, "?") || strings.Contains(after, "？") || holds(askingWords) {
		s |= asked
	}
	if holds(historyWords) || s&asked == 0 && m.StartByte >= earlyBytes {
		return s
	}
	if m.StartByte < openingBytes && i < openingMentions && !isListed(text, mentions, i) && !strings.HasPrefix(after, " test") {
		s |= opening
	}
	return s | current
}

// isListed reports whether little but a comma or a slash parts the mention at i from a neighbour.
func isListed(text string, mentions []annotate.Mention, i int) bool {
	joins := func(next int) bool {
		if next == 0 || next == len(mentions) {
			return false
		}
		gap := text[mentions[next-1].EndByte:mentions[next].StartByte]
		return len(gap) <= listGapBytes && strings.ContainsAny(gap, ",/")
	}
	return joins(i) || joins(i+1)
}
