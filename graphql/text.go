package graphql

import (
	"cmp"

	"healthlex/graph/query/annotate"
	"healthlex/graph/query/simplify"
	"healthlex/internal/text"
)

func bindText(f fields) {
	bindMatches(f)
	root(f, "Query.annotate", costWalk, func(c call) ([]*mention, error) {
		text, err := c.text(maxTextBytes)
		scope, errScope := c.conceptScope()
		options := scope.Annotating()
		options.Nested = c.Bool("nested")
		return c.mentions(text, options), cmp.Or(err, errScope)
	})
	bindSpan[*mention](f, "Mention")
	plain(f, "Mention.confidence", func(m *mention) float64 { return m.Confidence })
	plain(f, "Mention.negated", func(m *mention) bool { return m.Negated })
	plain(f, "Mention.hypothetical", func(m *mention) bool { return m.Hypothetical })
	plain(f, "Mention.otherPerson", func(m *mention) bool { return m.OtherPerson })
	plain(f, "Mention.approximate", func(m *mention) bool { return m.Approximate })
	plain(f, "Mention.scope", func(m *mention) string { return enumName(m.Scope.String()) })
	field(f, "Mention.concept", 0, func(c call, m *mention) *unbuilt { return c.unbuilt(m.Concept) })

	root(f, "Query.simplify", costWalk, simplified)
	plain(f, "Simplified.text", func(r simplify.Result) string { return r.Text })
	plain(f, "Simplified.segments", segments)
	bindSpan[*segment](f, "Segment")
	plain(f, "Segment.layName", func(s *segment) nullable { return unlessEmpty(s.LayName) })
	field(f, "Segment.concept", 0, func(c call, s *segment) concept { return c.conceptIf(s.Concept, s.HasConcept) })
}

// span is a piece of a text, placed in code points and in UTF-16 units.
type span struct {
	text                       string
	start, end, start16, end16 int
}

func (s *span) place() *span { return s }

func bindSpan[S interface{ place() *span }](f fields, name string) {
	plain(f, name+".text", func(s S) string { return s.place().text })
	plain(f, name+".start", func(s S) int { return s.place().start })
	plain(f, name+".end", func(s S) int { return s.place().end })
	plain(f, name+".startUtf16", func(s S) int { return s.place().start16 })
	plain(f, name+".endUtf16", func(s S) int { return s.place().end16 })
}

type mention struct {
	annotate.Mention
	span
}

func (r *request) mentions(source string, options annotate.Options) []*mention {
	offsets := text.NewOffsets(source)
	return each(r.ix.Annotator().Annotate(source, options), func(m annotate.Mention) *mention {
		return &mention{m, span{source[m.StartByte:m.EndByte], m.Start, m.End, offsets.UTF16(m.StartByte), offsets.UTF16(m.EndByte)}}
	})
}

func simplified(c call) (simplify.Result, error) {
	text, errText := c.text(maxTextBytes)
	lang, errLang := c.lang()
	scope, errScope := c.conceptScope()
	return c.ix.Simplify(text, lang, scope), cmp.Or(errText, errLang, errScope)
}

type segment struct {
	simplify.Segment
	span
}

func segments(r simplify.Result) []*segment {
	end16 := 0
	return each(r.Segments, func(s simplify.Segment) *segment {
		start16 := end16
		end16 += text.NewOffsets(s.Text).UTF16(len(s.Text))
		return &segment{s, span{s.Text, s.Start, s.End, start16, end16}}
	})
}
