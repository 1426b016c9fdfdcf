package wikitext_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"healthlex/loader/mine/wikipedia/wikitext"
)

// starred shows bold phrases between stars.
func starred(t wikitext.Text) string {
	var out strings.Builder
	bold := false
	for i, style := range append(t.Styles, 0) {
		if is := style&wikitext.Bold != 0; is != bold {
			bold = is
			out.WriteByte('*')
		}
		out.WriteString(t.Plain[i:min(i+1, len(t.Plain))])
	}
	return out.String()
}

var leads = []struct{ name, page, want string }{
	{"templates nest", "{{About|a {{b|}}}}\n{{Infobox x\n| a = '''no'''\n\n}}\n'''Gout''' hurts.", "*Gout* hurts."},
	{"references and comments hide their braces", "'''Gout'''<ref name=a>{{cite}}}}</ref><ref name=b/> <!-- {{ -->hurts.", "*Gout* hurts."},
	{"a table is passed", "{| class=x\n| '''no'''\n{|\n|}\n|}\n'''Gout''' hurts.", "*Gout* hurts."},
	{"an image's caption may hold links", "[[File:a.png|thumb|A '''[[toe]]''']]\n'''Gout''' hurts.", "*Gout* hurts."},
	{"an indented note is passed", ":''See '''other''' uses''\n'''Gout''' hurts.", "*Gout* hurts."},
	{"a pronunciation shows nothing", "'''Gout''' {{IPAc-en|g|aʊ|t}} hurts.", "*Gout* hurts."},
	{"links show their label and trail", "'''Gout''' hurts [[Toe|big toe]]s&nbsp;[http://a.example badly].", "*Gout* hurts big toes badly."},
	{"some templates hold words", "'''{{nowrap|Gout}}''' or {{lang|la|podagra}}", "*Gout* or podagra"},
	{"a fourth apostrophe is text", "'''Graves'''' disease", "*Graves'* disease"},
	{"the first paragraph with bold is the lead", "A note.\n\n'''Gout''' hurts.\n\nMore.", "*Gout* hurts."},
	{"without bold it is the first", "Gout hurts.\n==Signs==\n'''Pain'''", "Gout hurts."},
}

func TestLeadIsWhatAReaderSeesFirst(t *testing.T) {
	for _, test := range leads {
		if paragraph, _ := wikitext.Lead(test.page); starred(paragraph) != test.want {
			t.Errorf("%s: got %q, want %q", test.name, starred(paragraph), test.want)
		}
	}
}

func TestCategoriesAreSpeltAsTheirPages(t *testing.T) {
	got := wikitext.Categories("[[category: skin_conditions|Z]] [[:Category:Linked]] <!-- [[Category:Old]] --> [[Category:Pain]] [[Cat]]")
	if want := []string{"Skin conditions", "Pain"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRedirectGivesItsTarget(t *testing.T) {
	for page, want := range map[string]string{
		"#REDIRECT [[common_cold]]": "Common cold", "\n#redirect:[[Gout#Signs|x]]": "Gout#Signs", "# [[Gout]]": "", "#REDIRECT [[": "",
	} {
		if got := wikitext.Redirect(page); got != want {
			t.Errorf("%q leads to %q, want %q", page, got, want)
		}
	}
}

func FuzzLead(f *testing.F) {
	for _, test := range leads {
		f.Add(test.page)
	}
	f.Fuzz(func(t *testing.T, page string) {
		paragraph, fields := wikitext.Lead(page)
		if len(paragraph.Styles) != len(paragraph.Plain) || !utf8.ValidString(paragraph.Plain) {
			t.Errorf("got %q with %d styles", paragraph.Plain, len(paragraph.Styles))
		}
		for _, field := range fields {
			field.Value()
		}
		wikitext.Categories(page)
		wikitext.Redirect(page)
	})
}

func ExampleLead() {
	paragraph, fields := wikitext.Lead("{{Infobox disease|synonyms={{hlist|podagra|gouty arthritis}}}}\n'''Gout''' hurts the [[toe]]s.")
	fmt.Printf("%s %s: %q", paragraph.Plain, fields[0].Name, fields[0].Value())
	// Output: Gout hurts the toes. synonyms: "podagra\ngouty arthritis"
}
