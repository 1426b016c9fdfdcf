package terms

import (
	"strings"
	"testing"
)

// The words of the paper's examples, tagged as Universal Dependencies would.
var polishWords = strings.NewReplacer(
	":n", "/Case=Nom", ":g", "/Case=Gen", ":l", "/Case=Loc",
	".f", "|Gender=Fem|Number=Sing", ".m", "|Gender=Masc|Number=Sing", ".n", "|Gender=Neut|Number=Sing",
	".F", "|Gender=Fem|Number=Plur", ".N", "|Gender=Neut|Number=Plur",
)

func TestPolishGrammar(t *testing.T) {
	for _, c := range []struct{ name, sentence, whole, all string }{
		{"a noun", "nerka/NOUN/nerka:n.f", "nerka", "nerka"},
		{"an acronym", "nerka/NOUN/nerka:n.f w/ADP USG/X", "USG; nerka", "USG; nerka"},
		{"an adjective before", "czerwone/ADJ/czerwony:n.F krwinki/NOUN/krwinka:n.F", "czerwone krwinki", "czerwone krwinki; krwinki"},
		{"an adjective after", "wskaźnik/NOUN/wskaźnik:n.m protrombinowy/ADJ/protrombinowy:n.m", "wskaźnik protrombinowy", "wskaźnik; wskaźnik protrombinowy"},
		{
			"adjectives on both sides", "lewa/ADJ/lewy:n.f nerka/NOUN/nerka:n.f prawidłowa/ADJ/prawidłowy:n.f",
			"lewa nerka prawidłowa", "lewa nerka; lewa nerka prawidłowa; nerka; nerka prawidłowa",
		},
		{
			"a judgement on a nested term", "pęcherzyk/NOUN/pęcherzyk:n.m żółciowy/ADJ/żółciowy:n.m prawidłowy/ADJ/prawidłowy:n.m",
			"pęcherzyk żółciowy prawidłowy", "pęcherzyk; pęcherzyk żółciowy; pęcherzyk żółciowy prawidłowy",
		},
		{"a genitive", "zapalenie/NOUN/zapalenie:n.n płuc/NOUN/płuco:g.N", "zapalenie płuc", "płuco; zapalenie; zapalenie płuc"},
		{
			"a genitive with its adjective", "złamanie/NOUN/złamanie:n.n prawej/ADJ/prawy:g.f ręki/NOUN/ręka:g.f",
			"złamanie prawej ręki", "prawa ręka; ręka; złamanie; złamanie prawej ręki",
		},
		{
			"a chain of genitives", "wynik/NOUN/wynik:n.m badania/NOUN/badanie:g.n moczu/NOUN/mocz:g.m",
			"wynik badania moczu", "badanie; badanie moczu; mocz; wynik; wynik badania; wynik badania moczu",
		},
		{"an adjective that does not agree", "nerka/NOUN/nerka:n.f prawidłowy/ADJ/prawidłowy:n.m", "nerka", "nerka"},
		{"two nominatives", "trzustka/NOUN/trzustka:n.f śledziona/NOUN/śledziona:n.f", "trzustka; śledziona", "trzustka; śledziona"},
		{"a term seen in another case alone", "w/ADP jamie/NOUN/jama:l.f brzusznej/ADJ/brzuszny:l.f", "jama brzuszna", "jama; jama brzuszna"},
		{
			"cases joined under the nominative",
			"prawej/ADJ/prawy:g.f nerki/NOUN/nerka:g.f ,/PUNCT prawej/ADJ/prawy:l.f nerce/NOUN/nerka:l.f ,/PUNCT prawa/ADJ/prawy:n.f nerka/NOUN/nerka:n.f",
			"prawa nerka", "nerka; prawa nerka",
		},
	} {
		text := corpusOf(t, "pl", polishWords.Replace(c.sentence))
		if whole, all := listed(extract(t, text, CValue, 1)), listed(extract(t, text, CValue, 0)); whole != c.whole || all != c.all {
			t.Errorf("%s: got %q, and with nested terms %q; want %q and %q", c.name, whole, all, c.whole, c.all)
		}
	}
}
