package similar_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/similar"
	"healthlex/internal/testing/ranktest"
)

const hives, fever graph.ConceptNo = 1, 2

var docs = []similar.Doc{
	{Subject: "What is juvenile gout?", Topic: "juvenile gout"},
	{Subject: "What causes gout?", Topic: "gout", TopicSynonyms: []string{"podagra"}},
	{Subject: "How is gout treated?", Topic: "gout", TopicSynonyms: []string{"podagra"}},
	{Subject: "What is gout?", Topic: "gout", TopicSynonyms: []string{"podagra"}},
	{Subject: "What is the dose of ibuprofen?", Topic: "ibuprofen"},
	{Subject: "What causes ribcage pain?", Topic: "ribcage pain"},
	{Subject: "What causes knee pain?", Topic: "knee pain"},
	{Subject: "Urticaria every evening"},
	{Subject: "Please help", Body: "My toddler has had a barking cough since Monday, worse at night. Is steam any good? He eats well."},
	{Subject: "Worried", Body: "I jog daily and my shins ache afterwards. I once had a cough too. New shoes made no difference."},
	{Subject: "Streptococcal throat infections"},
	{Subject: "孩子咳嗽怎么办"},
	{Subject: "What is computed tomography?", Topic: "computed tomography", TopicSynonyms: []string{"CAT", "CT"}},
}

var index = similar.New(slices.Values(docs))

func ExampleIndex_Find() {
	index := similar.New(slices.Values([]similar.Doc{{Subject: "What causes gout?"}, {Subject: "How is gout treated?"}}))
	fmt.Println(index.Find("Is there a cure for my gout?", nil, similar.Options{First: 1})[0].No)
	// Output: 1
}

func first(n int) similar.Options { return similar.Options{First: n} }

func closest(x *similar.Index, text string, mentions ...annotate.Mention) string {
	if hits := x.Find(text, mentions, first(1)); len(hits) > 0 {
		return docs[hits[0].No].Subject
	}
	return ""
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ behaviour, text, want string }{
		{"a bare topic asks what it is", "gout", "What is gout?"},
		{"a topic named in full beats one named in part", "juvenile gout", "What is juvenile gout?"},
		{"a topic is found by its synonym", "podagra", "What is gout?"},
		{"the same intent comes first", "why do I get gout", "What causes gout?"},
		{"an intent may be worded otherwise", "any remedies for gout?", "How is gout treated?"},
		{"a misspelt word is repaired", "ibuprophen", "What is the dose of ibuprofen?"},
		{"a compound may be typed apart", "rib cage pain", "What causes ribcage pain?"},
		{"a derived word matches", "streptococcus", "Streptococcal throat infections"},
		{"the first sentence counts most", "Knee pain. Once I had ribcage pain.", "What causes knee pain?"},
		{"a long question is found by its body", "my son coughs and barks all night", "Please help"},
		{"Chinese needs no spaces", "咳嗽", "孩子咳嗽怎么办"},
		{"initials are found in capitals", "is a CAT safe", "What is computed tomography?"},
		{"initials that are no word are found in any case", "is a ct safe", "What is computed tomography?"},
		{"a plain word is not initials", "my cat", ""},
		{"gibberish finds nothing", "xqzt blorf wug", ""},
		{"function words find nothing", "what is the", ""},
		{"no text finds nothing", "", ""},
		{"words past the limit are not read", strings.Repeat("the ", similar.MaxWords) + "gout", ""},
	} {
		if got := closest(index, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.behaviour, got, c.want)
		}
	}
}

func TestConceptsMatchWithoutWords(t *testing.T) {
	tagged := index.Tagged(func(no graph.ConceptNo) []uint32 { return map[graph.ConceptNo][]uint32{hives: {7}}[no] })
	for concept, want := range map[graph.ConceptNo]string{hives: "Urticaria every evening", fever: ""} {
		if got := closest(tagged, "", annotate.Mention{Concept: concept}); got != want {
			t.Errorf("concept %d: got %q, want %q", concept, got, want)
		}
	}
}

func TestRevisedDocsAreFoundByTheirPresentWordsAlone(t *testing.T) {
	next := uint32(len(docs))
	revised := index.Revised([]similar.Revision{
		{No: 9, Was: docs[9], Is: similar.Doc{Subject: "Worried", Body: "My elbow clicks."}},
		{No: next, Is: similar.Doc{Subject: "Is tinnitus for life?"}},
	}, nil).Revised([]similar.Revision{{No: next + 1, Is: similar.Doc{Subject: "What is it?", Topic: "shingles", TopicSynonyms: []string{"zoster"}}}}, nil)
	for text, want := range map[string][]uint32{"shins": nil, "elbow": {9}, "tinnitus": {next}, "zoster": {next + 1}, "cough": {8}} {
		var got []uint32
		for _, hit := range revised.Find(text, nil, first(5)) {
			got = append(got, hit.No)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	if got := closest(index, "shins"); got != "Worried" {
		t.Errorf("the index before now finds %q", got)
	}
}

func TestASecondTopicGetsAPlace(t *testing.T) {
	gout := slices.Repeat([]similar.Doc{{Subject: "About gout", Topic: "gout"}}, 5)
	acne := slices.Repeat([]similar.Doc{{Subject: "About acne", Topic: "acne"}}, 5)
	hits := similar.New(slices.Values(slices.Concat(gout, acne))).Find("gout and acne", nil, first(2))
	if len(hits) != 2 || hits[0].No != 0 || hits[1].No != 5 {
		t.Errorf("got %v, want the first question of each topic", hits)
	}
}

func TestANegatedMentionFindsNothing(t *testing.T) {
	if got := closest(index, "", annotate.Mention{Concept: hives, Context: annotate.Context{Negated: true}}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAQuestionThatCoversEveryPartComesFirst(t *testing.T) {
	annotator := annotate.New(ranktest.Concepts("Hypertension|High blood pressure").Concepts())
	stored := append([]similar.Doc{
		{Subject: "What is high blood pressure?", Topic: "high blood pressure"},
		{Subject: "What is licorice?", Topic: "licorice"},
		{Subject: "Licorice and hypertension"},
		{Subject: "Does coffee raise it?", Body: "I have high blood pressure and love coffee."},
		{Subject: "Is high blood pressure inherited?"},
	}, docs...)
	x := similar.New(slices.Values(stored)).Tagged(func(graph.ConceptNo) []uint32 { return []uint32{0, 2, 3, 4} })
	for _, c := range []struct{ behaviour, text, want string }{
		{"one part alone finds its topic", "high blood pressure", "What is high blood pressure?"},
		{"subject and body each cover a part", "coffee with high blood pressure", "Does coffee raise it?"},
		{"a tag covers the words of its concept", "licorice with high blood pressure", "Licorice and hypertension"},
		{"an intent covers the words that show it", "is high blood pressure hereditary", "Is high blood pressure inherited?"},
	} {
		if got := stored[x.Find(c.text, annotator.Annotate(c.text, annotate.Options{}), first(1))[0].No].Subject; got != c.want {
			t.Errorf("%s: got %q, want %q", c.behaviour, got, c.want)
		}
	}
}

func TestAThirdCopyOfAQuestionGivesWayToAnother(t *testing.T) {
	stored := []similar.Doc{{Subject: "Gout flare"}, {Subject: "Gout Flare"}, {Subject: "gout flare"}, {Subject: "Gout flare today"}}
	var got []uint32
	for _, hit := range similar.New(slices.Values(stored)).Find("gout flare", nil, first(len(stored))) {
		got = append(got, hit.No)
	}
	if want := []uint32{0, 1, 3, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRankingIsGolden(t *testing.T) {
	ranktest.Golden(t, []string{"Gout. How do I get rid of it?", "what could cause pain in my knees", "cough at night"}, func(query string) (lines []string) {
		for _, hit := range index.Find(query, nil, first(5)) {
			lines = append(lines, fmt.Sprintf("%.2f %s", hit.Score, docs[hit.No].Subject))
		}
		return lines
	})
}

func FuzzFewHitsAreTheFirstOfAll(f *testing.F) {
	for _, text := range []string{"", "\xff", "causes of gout, pain and cough", "ʼ\u0301"} {
		f.Add(text)
	}
	empty := similar.New(slices.Values([]similar.Doc{}))
	f.Fuzz(func(t *testing.T, text string) {
		all, few := index.Find(text, nil, first(math.MaxInt)), index.Find(text, nil, first(2))
		if !slices.Equal(few, all[:min(len(all), 2)]) || slices.ContainsFunc(all, func(h similar.Hit) bool { return !(h.Score > 0 && h.Score < 1) }) {
			t.Errorf("got %v of %v, want the first two, and scores in (0, 1)", few, all)
		}
		if got := empty.Find(text, []annotate.Mention{{Concept: hives, EndByte: len(text)}}, first(2)); got != nil {
			t.Errorf("an empty index found %v", got)
		}
	})
}
