package wikitext

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNesting is how deep links and templates are rendered within each other.
const maxNesting = 6

// renderer turns inline wikitext into text and styles.
type renderer struct {
	text   []byte
	styles []Style
	style  Style
	depth  int
	// lineBreak is what a <br> or the items of a list template are parted by.
	lineBreak string
	// template, if set, is shown the inside of each outermost template.
	template func(inside string)
}

func (r *renderer) result() Text {
	return Text{Plain: string(r.text), Styles: slices.Clone(r.styles)}
}

func (r *renderer) truncate(length int) { r.text, r.styles = r.text[:length], r.styles[:length] }

// write adds text in the current style, with single plain spaces and no invisible characters.
func (r *renderer) write(s string) {
	for _, c := range s {
		switch {
		case c != '\n' && unicode.IsSpace(c):
			if last := len(r.text) - 1; last >= 0 && r.text[last] != ' ' {
				r.text = append(r.text, ' ')
			}
		case c < utf8.RuneSelf && c >= ' ' || c == '\n' || unicode.IsGraphic(c):
			r.text = utf8.AppendRune(r.text, c)
		}
	}
	for len(r.styles) < len(r.text) {
		r.styles = append(r.styles, r.style)
	}
}

// line renders s up to its first line end outside any markup, and returns what follows.
func (r *renderer) line(s string) string {
	for {
		i := strings.IndexAny(s, "\n'[{<&_")
		if i < 0 {
			r.write(s)
			return ""
		}
		r.write(s[:i])
		if s[i] == '\n' {
			return s[i+1:]
		}
		s = s[i+r.markup(s[i:]):]
	}
}

// nested renders all the lines of a link's or template's text.
func (r *renderer) nested(s string, style Style) {
	if r.depth == maxNesting {
		return
	}
	outer := r.style
	r.style |= style
	r.depth++
	for s != "" {
		if s = r.line(s); s != "" {
			r.write(r.lineBreak)
		}
	}
	r.depth--
	r.style = outer
}

// markup renders the construct that s starts with, and returns its length.
func (r *renderer) markup(s string) int {
	switch {
	case strings.HasPrefix(s, "''"):
		return r.quotes(s)
	case strings.HasPrefix(s, "{{"):
		length := nestedLength(s, '{', '}')
		r.expand(strings.TrimSuffix(s[2:length], "}}"))
		return length
	case strings.HasPrefix(s, "[["):
		return r.link(s)
	case strings.HasPrefix(s, "[http"), strings.HasPrefix(s, "[//"):
		length := through(s, 0, "]")
		_, label, _ := strings.Cut(strings.TrimSuffix(s[:length], "]"), " ")
		r.nested(label, 0)
		return length
	case strings.HasPrefix(s, "__") && len(s) > 2 && unicode.IsUpper(rune(s[2])):
		if length := through(s[:min(len(s), 32)], 2, "__"); strings.HasSuffix(s[:length], "__") {
			return length // a switch such as __NOTOC__
		}
	case s[0] == '&':
		if end := strings.IndexByte(s[:min(len(s), 10)], ';'); end > 0 && !strings.ContainsAny(s[:end], " '[{<\n") {
			r.write(html.UnescapeString(s[:end+1]))
			return end + 1
		}
	case s[0] == '<':
		if name, length := tagLength(s); length > 0 {
			return r.tag(name, s, length)
		}
	}
	r.write(s[:1])
	return 1
}

// quotes reads a run of apostrophes: two switch italics, three bold and five
// both. Any others come first, as text.
func (r *renderer) quotes(s string) int {
	run := len(s) - len(strings.TrimLeft(s, "'"))
	marks, style := 2, Italic
	if run >= 5 {
		marks, style = 5, Bold|Italic
	} else if run >= 3 {
		marks, style = 3, Bold
	}
	r.write(s[:run-marks])
	r.style ^= style
	return run
}

func (r *renderer) tag(name, s string, length int) int {
	switch name {
	case "b", "strong":
		r.style ^= Bold
	case "i", "em":
		r.style ^= Italic
	case "br", "li", "p":
		r.write(r.lineBreak)
	case "nowiki":
		if s[1] != '/' && s[length-2] != '/' {
			end := through(s, length, "</nowiki>")
			r.write(strings.ReplaceAll(strings.TrimSuffix(s[length:end], "</nowiki>"), "\n", " "))
			return end
		}
	}
	return length
}

// link renders a link's label with the letters that trail it. Images and categories show nothing.
func (r *renderer) link(s string) int {
	length := nestedLength(s, '[', ']')
	target, label, piped := strings.Cut(strings.TrimSuffix(s[2:length], "]]"), "|")
	prefix, _, prefixed := strings.Cut(target, ":")
	if prefixed && slices.Contains([]string{"file", "image", "category"}, strings.ToLower(strings.TrimSpace(prefix))) {
		return length
	}
	if !piped || label == "" {
		label = strings.TrimPrefix(target, ":")
	}
	trail := len(s[length:]) - len(strings.TrimLeftFunc(s[length:], isASCIILetter))
	r.nested(label+s[length:length+trail], Linked)
	return length + trail
}
