package vectors

import (
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/simd"
	"healthlex/internal/testing/termtest"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
)

// listed returns a corpus of the sentences, and the terms as it uses them.
func listed(t *testing.T, lang string, sentences []string, texts ...string) (*tagged.Corpus, []terms.Term) {
	t.Helper()
	c := tagged.NewCorpus(lang)
	if err := c.AddCoNLLU(t.Context(), strings.NewReader(termtest.CoNLLU(sentences...))); err != nil {
		t.Fatal(err)
	}
	found, err := terms.Find(t.Context(), c, texts)
	if err != nil {
		t.Fatal(err)
	}
	return c, found
}

func TestCompanions(t *testing.T) {
	type companion struct {
		word     string
		strength float32
	}
	for _, c := range []struct {
		name, lang, term, sentence string
		want                       []companion
	}{
		{"an acronym has the head of its long form", "en", "PKC", "protein/NOUN kinase/NOUN C/NOUN (/PUNCT PKC/NOUN )/PUNCT", []companion{{"kinase", statement}}},
		{"a long form has its acronym", "en", "kinase C", "protein/NOUN kinase/NOUN C/NOUN (/PUNCT PKC/NOUN )/PUNCT", []companion{{"PKC", hint}}},
		{"a remark in brackets is no name", "en", "data", "gout/NOUN (/PUNCT data/NOUN not/PART shown/VERB )/PUNCT", nil},
		{"an item has both its neighbours", "en", "flu", "gout/NOUN ,/PUNCT flu/NOUN ,/PUNCT and/CCONJ bad/ADJ acne/NOUN", []companion{{"gout", hint}, {"acne", hint}}},
		{"an example has its kind", "en", "gout", "diseases/NOUN such/ADJ as/ADP gout/NOUN", []companion{{"diseases", statement}}},
		{"a kind is not like its example", "en", "diseases", "diseases/NOUN such/ADJ as/ADP gout/NOUN", nil},
		{"a definition gives the kind", "en", "gout", "gout/NOUN is/AUX a/DET common/ADJ disease/NOUN", []companion{{"disease", statement}}},
		{"a modifier has none", "en", "gout", "flu/NOUN and/CCONJ gout/NOUN drugs/NOUN", nil},
		{"a term's own words are none", "en", "head and neck", "head/NOUN and/CCONJ neck/NOUN", nil},
		{"a sentence's end parts two phrases", "en", "gout", "gout/NOUN ,/PUNCT", nil},
		{"a Polish phrase has its head first", "pl", "ból", "ból/NOUN/_/Case=Nom ,/PUNCT a/CCONJ złamanie/NOUN/_/Case=Nom ręki/NOUN/_/Case=Gen", []companion{{"złamanie", hint}}},
	} {
		text, found := listed(t, c.lang, []string{c.sentence, "cough/NOUN"}, c.term)
		all, err := findLinks(t.Context(), text)
		if err != nil || len(found[0].Uses) != 1 {
			t.Fatalf("%s: got %d uses, %v", c.name, len(found[0].Uses), err)
		}
		var got []companion
		for _, link := range all.leaving(found[0].Uses) {
			got = append(got, companion{text.At(link.to).Form, link.strength})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAnAcronymIsNearerToItsLongFormThanToAnotherAcronym(t *testing.T) {
	c, found := listed(t, graph.English, []string{
		"patients/NOUN with/ADP arthritis/NOUN suffer/VERB", "patients/NOUN with/ADP arthritis/NOUN suffer/VERB",
		"a/DET dose/NOUN of/ADP methotrexate/NOUN daily/ADV", "a/DET dose/NOUN of/ADP methotrexate/NOUN daily/ADV",
		"arthritis/NOUN (/PUNCT RA/NOUN )/PUNCT", "methotrexate/NOUN (/PUNCT MTX/NOUN )/PUNCT",
	}, "RA", "arthritis", "MTX")
	v, err := Embed(t.Context(), c, found)
	if err != nil {
		t.Fatal(err)
	}
	if long, other := simd.Dot(v[0], v[1]), simd.Dot(v[0], v[2]); long <= other {
		t.Errorf("RA has cosine %v with arthritis and %v with MTX", long, other)
	}
}

func TestATermIsReadWhereItStandsAlone(t *testing.T) {
	_, found := listed(t, graph.English, []string{"insulin/NOUN gene/NOUN", "porcine/ADJ insulin/NOUN", "give/VERB insulin/NOUN"}, "insulin")
	if got, want := termRow(found[0]).uses, []tagged.Span{found[0].Uses[2].Span}; !slices.Equal(got, want) {
		t.Errorf("got the uses %v, want %v", got, want)
	}
}
