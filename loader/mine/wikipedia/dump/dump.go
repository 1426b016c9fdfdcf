// Package dump streams the pages of a MediaWiki XML export.
//
// An export is regular enough to be cut at its tags without a general XML
// parser, which would be over ten times slower.
package dump

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"healthlex/internal/input"
)

// The namespaces that have the same number in every wiki.
const (
	Articles   = 0
	Categories = 14
)

// Page is the newest revision of a page.
type Page struct {
	// Title starts with the namespace's name and a colon, unless it is an article's.
	Title     string
	Namespace int
	// Redirect is the title that the export says the page leads to, or empty.
	Redirect string
	Revision string
	Text     string
}

// Pages yields the pages of an export in order, holding one at a time. An
// export that does not end with its closing tag is input.ErrCutOff.
func Pages(r io.Reader) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		p := parser{scanner: newScanner(input.Text(r))}
		for {
			page, err := p.nextPage()
			if errors.Is(err, io.EOF) {
				return
			}
			if !yield(page, input.At(p.line, err)) || err != nil {
				return
			}
		}
	}
}

type parser struct {
	*scanner
	// open holds the names of the elements that have not ended.
	open    []string
	started bool
	page    Page
	// revision and text are those of the revision being read.
	revision, text string
	hasNamespace   bool
}

// nextPage returns io.EOF after the last page of a whole export.
func (p *parser) nextPage() (Page, error) {
	for {
		t, err := p.next()
		switch {
		case err != nil:
			return Page{}, p.explain(err)
		case t.closes:
			if err := p.end(t); err != nil || t.name == "page" {
				return p.page, err
			}
		default:
			if err := p.start(t); err != nil {
				return Page{}, err
			}
		}
	}
}

func (p *parser) explain(err error) error {
	switch {
	case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return err
	case !p.started:
		return errors.New("found no <mediawiki> element: is this a MediaWiki XML dump?")
	case len(p.open) > 0 || errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%w before </mediawiki>", input.ErrCutOff)
	}
	return io.EOF
}

// maxDepth is well over the five levels that the export schema has.
const maxDepth = 32

func (p *parser) start(t tag) error {
	switch {
	case len(p.open) == 0 && t.name != "mediawiki":
		return fmt.Errorf("found <%s>, want <mediawiki>: is this a MediaWiki XML dump?", input.Excerpt(t.name))
	case len(p.open) == maxDepth:
		return fmt.Errorf("found elements nested over %d deep, which no MediaWiki dump has", maxDepth)
	case t.name == "page":
		p.page, p.hasNamespace = Page{}, false
	case t.name == "revision":
		p.revision, p.text = "", ""
	case t.name == "redirect":
		p.page.Redirect = t.attribute("title")
	}
	p.started = true
	if !t.empty {
		p.open = append(p.open, t.name)
	}
	return nil
}

func (p *parser) end(t tag) error {
	last := len(p.open) - 1
	if last < 0 || p.open[last] != t.name {
		return fmt.Errorf("found </%s>, which closes nothing that is open here", input.Excerpt(t.name))
	}
	p.open = p.open[:last]
	if last == 0 {
		return nil
	}
	switch [2]string{p.open[last-1], t.name} {
	case [2]string{"page", "title"}:
		p.page.Title = p.content()
	case [2]string{"page", "ns"}:
		return p.setNamespace(p.content())
	case [2]string{"revision", "id"}:
		p.revision = strings.TrimSpace(p.content())
	case [2]string{"revision", "text"}:
		p.text = p.content()
	case [2]string{"page", "revision"}:
		p.keepIfNewer()
	case [2]string{"mediawiki", "page"}:
		if !utf8.ValidString(p.page.Text) || !utf8.ValidString(p.page.Title+p.page.Redirect+p.page.Revision) {
			return input.ErrNotUTF8
		}
		if !p.hasNamespace && strings.HasPrefix(p.page.Title, "Category:") {
			p.page.Namespace = Categories // exports before format 0.6 have no <ns>
		}
	}
	return nil
}

func (p *parser) setNamespace(number string) (err error) {
	p.hasNamespace = true
	if p.page.Namespace, err = strconv.Atoi(strings.TrimSpace(number)); err != nil {
		return fmt.Errorf("found namespace %q, want a number", input.Excerpt(number))
	}
	return nil
}

// keepIfNewer compares revision ids, since an export may list a history in either order.
func (p *parser) keepIfNewer() {
	kept := p.page.Revision
	if len(p.revision) > len(kept) || len(p.revision) == len(kept) && p.revision >= kept {
		p.page.Revision, p.page.Text = p.revision, p.text
	}
}
