// Package wikitext reads from a MediaWiki page what names its subject: the lead
// paragraph, the infoboxes above it, its categories and where it redirects.
// It accepts any text, and takes time in proportion to what it reads.
package wikitext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is a set of the ways in which editors mark a phrase.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	Linked
)

// Text is prose as a reader sees it.
type Text struct {
	// Plain is valid UTF-8.
	Plain string
	// Styles has the style of each byte of Plain.
	Styles []Style
}

// Field is a named argument of an infobox.
type Field struct {
	Name     string
	wikitext string
}

// Value renders the field, with each item of a list on its own line.
func (f Field) Value() string {
	r := renderer{lineBreak: "\n"}
	r.nested(f.wikitext, 0)
	return strings.TrimSpace(string(r.text))
}

// Lead returns the lead paragraph: the first with a bold phrase above any
// heading, or else the very first. Fields are those of the infoboxes up to it.
func Lead(page string) (paragraph Text, fields []Field) {
	r := renderer{lineBreak: " ", template: func(inside string) { fields = append(fields, infoboxFields(inside)...) }}
	for page != "" && !strings.HasPrefix(page, "==") {
		page = r.paragraph(page)
		if slices.ContainsFunc(r.styles, func(s Style) bool { return s&Bold != 0 }) {
			return r.result(), fields
		}
		if paragraph.Plain == "" {
			paragraph = r.result()
		}
		r.truncate(0)
	}
	return paragraph, fields
}

// paragraph renders lines of prose up to an empty line or a heading, and returns
// what follows. Tables, lists and indented notes are left out.
func (r *renderer) paragraph(s string) string {
	for s != "" && !strings.HasPrefix(s, "==") {
		s = strings.TrimLeft(s, " \t\r")
		if rest, empty := strings.CutPrefix(s, "\n"); empty {
			s = rest
			break
		}
		if strings.HasPrefix(strings.TrimLeft(s, ":"), "{|") {
			s = s[tableLength(s):]
			continue
		}
		before, aside := len(r.text), s != "" && strings.IndexByte(":;*#|!", s[0]) >= 0
		s = r.line(s)
		r.style = 0 // emphasis ends with its line
		if aside {
			r.truncate(before)
		}
		r.write(" ")
	}
	r.truncate(len(strings.TrimRight(string(r.text), " ")))
	return s
}

// Categories returns the titles, without their prefix, of the categories that a
// page links itself to. Those that only a template adds are not seen.
func Categories(page string) []string {
	var names []string
	for page != "" {
		var visible string
		visible, page, _ = strings.Cut(page, "<!--")
		_, page, _ = strings.Cut(page, "-->")
		for {
			_, link, found := strings.Cut(visible, "[[")
			if !found {
				break
			}
			if name := categoryOf(link); name != "" {
				names = append(names, name)
			}
			visible = link
		}
	}
	return names
}

// maxTitleBytes is MediaWiki's limit.
const maxTitleBytes = 255

func categoryOf(link string) string {
	if link = strings.TrimLeft(link, " "); link == "" || link[0]|0x20 != 'c' || !hasPrefixFold(link, "category") {
		return ""
	}
	name, ok := strings.CutPrefix(strings.TrimLeft(link[len("category"):], " "), ":")
	end := strings.IndexAny(name[:min(len(name), maxTitleBytes+1)], "|]")
	if !ok || end < 0 {
		return ""
	}
	return Title(name[:end])
}

// Title spells a link's target as its page does: with single spaces for
// underscores, and a capital first letter.
func Title(target string) string {
	title := strings.Join(strings.Fields(strings.ReplaceAll(target, "_", " ")), " ")
	first, size := utf8.DecodeRuneInString(title)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + title[size:]
}

// Redirect returns the target of a redirect page, with any "#section", or "" for another page.
func Redirect(page string) string {
	if page = strings.TrimLeft(page, " \r\n"); !hasPrefixFold(page, "#redirect") {
		return ""
	}
	_, target, _ := strings.Cut(page, "[[")
	return Title(strings.TrimPrefix(target[:max(0, strings.IndexAny(target, "|]"))], ":"))
}
