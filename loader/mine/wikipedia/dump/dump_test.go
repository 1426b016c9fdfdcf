package dump_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"healthlex/internal/input"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/mine/wikipedia/dump"
)

const export = `<?xml version="1.0"?>
<mediawiki xml:lang="en"><siteinfo><sitename>W</sitename></siteinfo>
<page><title>Crohn&#39;s &amp; co</title><ns>0</ns><id>1</id>
<revision><id>9</id><text>old</text></revision>
<revision><id>12</id><contributor><id>77</id></contributor><text bytes="3">&lt;ref&gt; &amp;nbsp;</text></revision>
<revision><id>10</id><text>older</text></revision></page>
<!-- a > b --><page><title>Flu</title><ns>0</ns><redirect title="Influenza" /><revision><id>3</id><text/></revision></page>
<page><title>Category:Health</title><revision><id>4</id><text><![CDATA[a <b> &amp;]]></text></revision></page>
</mediawiki>`

func collect(r io.Reader) (pages []dump.Page, err error) {
	for page, err := range dump.Pages(r) {
		if err != nil {
			return pages, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}

func TestPagesAreTheNewestRevisions(t *testing.T) {
	want := []dump.Page{
		{Title: "Crohn's & co", Revision: "12", Text: "<ref> &nbsp;"},
		{Title: "Flu", Redirect: "Influenza", Revision: "3"},
		{Title: "Category:Health", Namespace: dump.Categories, Revision: "4", Text: "a <b> &amp;"},
	}
	for name, test := range map[string]struct {
		xml  string
		want []dump.Page
	}{
		"one export":             {export, want},
		"with a byte-order mark": {"\ufeff" + export, want},
		"the parts of a dump":    {export + "\n" + export, slices.Concat(want, want)},
	} {
		if got, err := collect(strings.NewReader(test.xml)); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAnExportCutAnywhereIsCutOff(t *testing.T) {
	for length := strings.Index(export, "<siteinfo>"); length < len(export); length++ {
		if _, err := collect(strings.NewReader(export[:length])); !errors.Is(err, input.ErrCutOff) {
			t.Fatalf("%d bytes gave %v", length, err)
		}
	}
}

func TestOtherFilesAreRefusedWithTheCause(t *testing.T) {
	for _, test := range []struct{ xml, want string }{
		{"", "is this a MediaWiki XML dump?"},
		{"<html></html>", "found <html>, want <mediawiki>"},
		{"<mediawiki>\n<page></title>", "line 2: found </title>"},
		{"<mediawiki><page><ns>main</ns>", `found namespace "main"`},
		{"<mediawiki><page><title>M\xe9ni\xe8re</title></page>", "not UTF-8"},
		{"<mediawiki>" + strings.Repeat("<a>", 40), "nested over"},
		{"<mediawiki>" + strings.Repeat("a", dump.MaxElementBytes+1), "over 16 MiB"},
	} {
		if _, err := collect(strings.NewReader(test.xml)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q gave %v, want %q", test.xml, err, test.want)
		}
	}
}

func TestARealDumpHasItsCategoryPages(t *testing.T) {
	file, err := os.Open(realdata.Path(t, "wikipedia/aawiki-2026.xml.bz2"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	xml, err := input.Decompress(file)
	if err != nil {
		t.Fatal(err)
	}
	defer xml.Close()
	pages, err := collect(xml)
	pages = slices.DeleteFunc(pages, func(p dump.Page) bool { return p.Namespace != dump.Categories })
	if err != nil || len(pages) != 29 {
		t.Errorf("got %d category pages and %v, want 29", len(pages), err)
	}
}

func FuzzPages(f *testing.F) {
	f.Add(export)
	f.Add("<mediawiki><></><![CDATA[]]><page><redirect title=")
	f.Fuzz(func(t *testing.T, xml string) {
		if pages, _ := collect(strings.NewReader(xml)); len(pages) > len(xml)/len("</page>") {
			t.Errorf("got %d pages from %d bytes", len(pages), len(xml))
		}
	})
}

func ExamplePages() {
	for page, err := range dump.Pages(strings.NewReader(export)) {
		if err != nil {
			panic(err)
		}
		fmt.Println(page.Title)
	}
	// Output:
	// Crohn's & co
	// Flu
	// Category:Health
}
