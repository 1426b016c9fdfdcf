// Package simplify puts plain words beside each piece of jargon in a text.
//
// Patients read the result, so it explains only what is nearly certain. The words
// are a concept's lay name, else those of English's glossary, else an abbreviation
// spelt out, else a definition that is short and easy (explain.go). The longest
// phrase is explained, and a part of one only if it means the same there (part.go).
package simplify

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/text"
)

// Result is a simplified text.
type Result struct {
	// Text is the segments in order, with each LayName in brackets after its jargon.
	Text string
	// Segments are the original, cut so that each piece of jargon is one.
	Segments []Segment
}

// Segment is a piece of the original text. Start and End count its code points,
// and End is exclusive.
type Segment struct {
	Text       string
	Start, End int
	// LayName is the plain words for the piece, or empty unless it is jargon.
	LayName string
	// Concept means nothing unless HasConcept. Much jargon, such as "bilateral" or "PRN", is no loaded concept.
	Concept    graph.ConceptNo
	HasConcept bool
}

// Vocabulary holds the concepts that an annotator finds.
type Vocabulary interface {
	Concept(no graph.ConceptNo) *graph.Concept
	LayName(c *graph.Concept, lang string) string
}

// Options adjust one call of Text.
type Options struct {
	// Lang is that of the lay names, or empty for that of each concept's name. With
	// any but English, only lay names explain.
	Lang string
	// Keep and Foreign are as in annotate.Options. With Keep, only its concepts are explained.
	Keep    func(graph.ConceptNo) bool
	Foreign bool
}

// nearlyCertain is the least confidence of what is explained.
const nearlyCertain = 0.9

// piece is a span of the text that the vocabulary knows, or the glossary, or both.
type piece struct {
	start, end int // bytes
	mention    *annotate.Mention
	entry      *entry
	// abbreviated says that the text is short for the entry or the concept.
	abbreviated bool
	plain       string
}

// simplifier is the working memory for one text.
type simplifier struct {
	text     string
	vocab    Vocabulary
	opts     Options
	mentions []annotate.Mention
	concepts map[graph.ConceptNo]*graph.Concept
}

// Text simplifies original.
func Text(original string, annotator *annotate.Annotator, vocab Vocabulary, opts Options) Result {
	s := &simplifier{
		text: original, vocab: vocab, opts: opts, concepts: map[graph.ConceptNo]*graph.Concept{},
		mentions: annotator.Annotate(original, annotate.Options{Foreign: opts.Foreign}),
	}
	return s.result(s.choose(s.pieces()))
}

// pieces returns every span that may be explained, the longest first.
func (s *simplifier) pieces() []piece {
	var pieces []piece
	at := map[[2]int]int{}
	for i := range s.mentions {
		if m := &s.mentions[i]; !m.Approximate && !m.Interrupted && m.Confidence >= nearlyCertain {
			at[[2]int{m.StartByte, m.EndByte}] = len(pieces)
			pieces = append(pieces, piece{start: m.StartByte, end: m.EndByte, mention: m, abbreviated: m.Abbreviated})
		}
	}
	if s.inEnglish() {
		for _, p := range glossary().find(s.text) {
			if i, ok := at[[2]int{p.start, p.end}]; ok {
				pieces[i].entry, pieces[i].abbreviated = p.entry, p.abbreviated
			} else {
				pieces = append(pieces, p)
			}
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	return pieces
}

func (s *simplifier) inEnglish() bool { return s.opts.Lang == "" || s.opts.Lang == graph.English }

// choose returns the pieces that are explained, in the text's order. A piece that has
// plain words keeps its parts from being explained, even if it is not explained itself.
func (s *simplifier) choose(pieces []piece) (chosen []piece) {
	taken := make([]bool, len(s.text))
	for _, p := range pieces {
		if slices.Contains(taken[p.start:p.end], true) {
			continue
		}
		whole := s.isWhole(&p)
		if p.plain = s.explain(&p, whole); p.plain == "" && (p.entry == nil || p.entry.plain == "") {
			continue
		}
		for i := p.start; i < p.end; i++ {
			taken[i] = true
		}
		if p.plain != "" && s.inScope(&p) && !s.isHyphenated(&p) && !s.endsPair(&p) && !s.isInAddress(&p) && !s.isExplained(&p) {
			chosen = append(chosen, p)
		}
	}
	slices.SortFunc(chosen, func(a, b piece) int { return a.start - b.start })
	return chosen
}

func (s *simplifier) inScope(p *piece) bool {
	return s.opts.Keep == nil || p.mention != nil && s.opts.Keep(p.mention.Concept)
}

func (s *simplifier) result(chosen []piece) Result {
	var (
		segments []Segment
		out      strings.Builder
		offsets  = text.NewOffsets(s.text)
		done     int
	)
	cut := func(end int, segment Segment) {
		if end == done {
			return
		}
		segment.Text, segment.Start, segment.End = s.text[done:end], offsets.CodePoints(done), offsets.CodePoints(end)
		segments, done = append(segments, segment), end
		if out.WriteString(segment.Text); segment.LayName != "" {
			out.WriteString(" (" + segment.LayName + ")")
		}
	}
	for _, p := range chosen {
		cut(p.start, Segment{})
		jargon := Segment{LayName: p.plain}
		if p.mention != nil {
			jargon.Concept, jargon.HasConcept = p.mention.Concept, true
		}
		cut(p.end, jargon)
	}
	cut(len(s.text), Segment{})
	return Result{out.String(), segments}
}
