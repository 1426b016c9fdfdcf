package wikipedia

import (
	"context"
	"io"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"healthlex/internal/input"
	"healthlex/loader/mine/wikipedia/dump"
	"healthlex/loader/mine/wikipedia/lead"
	"healthlex/loader/mine/wikipedia/wikitext"
)

const (
	// batchBytes is how much wikitext one goroutine is given at a time.
	batchBytes = 256 << 10
	// pageBytes is what a page weighs beside its text.
	pageBytes = 256
)

// role is what a page is to the miner.
type role int

const (
	otherPage role = iota
	categoryPage
	articlePage
	redirectPage
)

// finding is what one page offers. Its entry has no title if that is nothing.
type finding struct {
	entry
	role       role
	categories []string
}

// survey reads the whole dump: category pages into tree, articles and redirects
// into kept. Pages are parsed on all cores and recorded in the dump's order.
func survey(ctx context.Context, packed io.Reader, tree *categories, kept *spool, counts *PageCounts) error {
	xml, err := input.Decompress(packed)
	if err != nil {
		return err
	}
	defer xml.Close()
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan chan []finding, runtime.GOMAXPROCS(0))
	group.Go(func() error {
		defer close(batches)
		return deal(ctx, xml, batches)
	})
	group.Go(func() error {
		for batch := range batches {
			for _, f := range <-batch {
				counts.add(f.role)
				if err := f.record(tree, kept); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return group.Wait()
}

// deal starts a goroutine for each batch of pages, and sends where its findings will come.
func deal(ctx context.Context, xml io.Reader, batches chan<- chan []finding) error {
	var pages []dump.Page
	size := 0
	send := func() error {
		found := make(chan []finding, 1)
		go func(pages []dump.Page) { found <- examineAll(pages) }(pages)
		pages, size = nil, 0
		select {
		case batches <- found:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	for page, err := range dump.Pages(xml) {
		if err != nil {
			return err
		}
		pages = append(pages, page)
		if size += pageBytes + len(page.Text); size < batchBytes {
			continue
		}
		if err := send(); err != nil {
			return err
		}
	}
	return send()
}

func examineAll(pages []dump.Page) []finding {
	findings := make([]finding, len(pages))
	for i, page := range pages {
		findings[i] = examine(page)
	}
	return findings
}

func examine(page dump.Page) finding {
	e := entry{Title: page.Title, Revision: page.Revision}
	switch {
	case page.Namespace == dump.Categories:
		return finding{e, categoryPage, wikitext.Categories(page.Text)}
	case page.Namespace != dump.Articles:
		return finding{}
	case page.Redirect != "" || wikitext.Redirect(page.Text) != "":
		return finding{entry: redirectEntry(page), role: redirectPage}
	case listsTopics(page):
		return finding{}
	}
	e.Pairs = lead.Pairs(page.Title, page.Text)
	return finding{e, articlePage, wikitext.Categories(page.Text)}
}

var listTitle = regexp.MustCompile(`^(Lists?|Index|Outline|Glossary|Timeline) of `)

// listsTopics spots lists and disambiguation pages, which have no one subject to name.
func listsTopics(page dump.Page) bool {
	top := page.Text[:min(len(page.Text), 400)]
	return listTitle.MatchString(page.Title) || strings.HasSuffix(page.Title, "(disambiguation)") ||
		strings.Contains(top, " refer to:") || strings.Contains(top, " stand for:")
}

func (f *finding) record(tree *categories, kept *spool) error {
	for _, name := range f.categories {
		f.Categories = append(f.Categories, tree.number(name))
	}
	switch {
	case f.role == categoryPage:
		tree.addPage(f.Title, f.Categories)
	case f.Title != "":
		return kept.add(&f.entry)
	}
	return nil
}
