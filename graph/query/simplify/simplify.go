// Package simplify puts the lay name beside each piece of jargon in a text.
package simplify

import (
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// Result is a simplified text.
type Result struct {
	// Text is the original with each lay name in brackets after its jargon.
	Text string
	// Segments are the original, cut so that each piece of jargon is one.
	Segments []Segment
}

// Segment is a piece of the original text. Start and End count its code points,
// and End is exclusive.
type Segment struct {
	Text       string
	Start, End int
	// LayName is empty, and Concept means nothing, unless the piece is jargon.
	LayName string
	Concept graph.ConceptNo
}

// Text simplifies original, given its mentions as Annotate returns them without
// nesting. layName returns a concept's lay name, or "" if it has none.
//
// A lay name is added only where it means exactly what the text says, and only
// where it helps: not to a lay term, nor to plainer words than its own, nor
// where it already stands beside the jargon.
func Text(original string, mentions []annotate.Mention, layName func(graph.ConceptNo) string) Result {
	var (
		segments []Segment
		out      strings.Builder
		offsets  = text.NewOffsets(original)
		done     int
	)
	cut := func(end int, name string, concept graph.ConceptNo) {
		if end > done {
			segments = append(segments, Segment{original[done:end], offsets.CodePoints(done), offsets.CodePoints(end), name, concept})
			out.WriteString(original[done:end])
			done = end
		}
	}
	for i, m := range mentions {
		if !isJargon(m) || abbreviatesLast(original, mentions, i) || hasLayNeighbour(original, mentions, i) {
			continue
		}
		if name := layName(m.Concept); helps(name, original, m) && isPlainer(name, original[m.StartByte:m.EndByte]) {
			cut(m.StartByte, "", 0)
			cut(m.EndByte, name, m.Concept)
			out.WriteString(" (" + name + ")")
		}
	}
	cut(len(original), "", 0)
	return Result{out.String(), segments}
}

func isJargon(m annotate.Mention) bool {
	return m.Scope == graph.Exact && !m.Lay && !m.Approximate && !m.Interrupted
}

// abbreviatesLast reports whether mention i only repeats the one before in brackets: "osteoarthritis (OA)".
func abbreviatesLast(original string, mentions []annotate.Mention, i int) bool {
	return i > 0 && mentions[i-1].Concept == mentions[i].Concept && mentions[i-1].EndByte <= mentions[i].StartByte &&
		strings.TrimSpace(original[mentions[i-1].EndByte:mentions[i].StartByte]) == "("
}

// isPlainer keeps everyday words from being explained by harder ones: "low back pain"
// by "lumbago". Nor does it let them be explained by themselves: "rash" by "skin rash".
func isPlainer(name, jargon string) bool {
	hardest := func(s string) (level english.Level) {
		for _, word := range text.Words(s) {
			level = max(level, english.LevelOf(word))
		}
		return level
	}
	level := hardest(jargon)
	return level > english.Everyday || jargon == strings.ToUpper(jargon) ||
		hardest(name) <= level && !holdsAll(contentOf(name), contentOf(jargon))
}

// hasLayNeighbour reports whether mention i is next to a lay term for the same
// concept, as in "pruritus, or itching".
func hasLayNeighbour(original string, mentions []annotate.Mention, i int) bool {
	restates := func(j, gapStart, gapEnd int) bool {
		return mentions[j].Lay && mentions[j].Concept == mentions[i].Concept &&
			gapEnd-gapStart <= nearBytes && len(contentOf(original[gapStart:gapEnd])) <= 1
	}
	return i > 0 && restates(i-1, mentions[i-1].EndByte, mentions[i].StartByte) ||
		i+1 < len(mentions) && restates(i+1, mentions[i].EndByte, mentions[i+1].StartByte)
}

// nearBytes is room for the likes of ", also known as ".
const nearBytes = 20

// helps reports whether name has a word that is neither in the mention nor just beside it.
func helps(name, original string, m annotate.Mention) bool {
	reach := len(name) + nearBytes
	before := contentOf(original[max(0, m.StartByte-reach):m.StartByte])
	after := contentOf(original[m.EndByte:min(len(original), m.EndByte+reach)])
	lay, jargon := contentOf(name), contentOf(original[m.StartByte:m.EndByte])
	return !holdsAll(jargon, lay) && !holdsAll(before[max(0, len(before)-len(lay)):], lay) && !holdsAll(after[:min(len(after), len(lay))], lay)
}

func holdsAll(words, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}

// contentOf returns the normal words of s, without the stop words.
func contentOf(s string) []string {
	words := slices.DeleteFunc(text.Words(s), english.IsStop)
	for i, word := range words {
		words[i] = english.Normalize(word)
	}
	return words
}
