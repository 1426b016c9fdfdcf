package answers

import (
	"fmt"
	"slices"
	"testing"

	"healthlex/graph"
)

func TestAskLeavesOutTheStory(t *testing.T) {
	for text, want := range map[string]string{
		"My knee clicks. Is that bad?":            "is that bad?",
		"stung by a wasp what should i do":        "what should i do treatment",
		"I have a hernia, do I need an operation": "do i need an operation surgery",
		"Took 2.5 mg. Too much?":                  "too much?",
		"it hurts when I swallow":                 "",
		"":                                        "",
	} {
		if got := Ask(text); got != want {
			t.Errorf("%q asks %q, want %q", text, got, want)
		}
	}
}

func TestStockWordingAndObscureNamesAreToldFromOthers(t *testing.T) {
	const stock = "These pages are for information only and cannot take the place of advice from your own doctor, nurse or pharmacist, whom you should ask about"
	var docs []Doc
	add := func(topic, body string) {
		docs = append(docs, Doc{Answer: graph.Answer{Body: body}, Asked: &graph.Question{Topic: topic}})
	}
	add("Alkaptonuria", "The urine turns dark when it stands in the air, and the joints may stiffen in middle age.")
	for i := range 1000 {
		add(fmt.Sprint("Topic ", i), fmt.Sprint(stock, " asthma ", i))
	}
	x := New(slices.Values(docs))
	if own, shared := x.passages[0].stock, x.passages[1].stock; own != 0 || shared < 0.5 {
		t.Errorf("stock shares are %v and %v, want none and most", own, shared)
	}
	if rare, common := x.obscurity(x.subjects[0], x.subjects[0].words), x.obscurity(subject{}, []string{"asthma"}); rare < obscureFrom || common != 0 {
		t.Errorf("obscurities are %v and %v, want only the first obscure", rare, common)
	}
}

func TestALaterAnswerIsFoundInPlaceOfItsEarlierVersion(t *testing.T) {
	doc := func(id, subject, body string) Doc {
		return Doc{Answer: graph.Answer{ID: id, Question: id, Body: body}, Source: "club", Asked: &graph.Question{Subject: subject}}
	}
	first := New(slices.Values([]Doc{doc("1", "Gout", "Rest the swollen toe."), doc("2", "Acne", "Wash gently, twice daily.")}))
	later := first.With([]Doc{doc("1", "Gout", "Avoid beer."), doc("3", "Cramp", "Stretch the calf."), doc("1", "Gout", "Colchicine eases an attack.")})
	for _, c := range []struct {
		x          *Index
		text, want string
	}{
		{first, "rest swollen toe", "club:1"}, {first, "stretch calf", ""},
		{later, "rest swollen toe", ""}, {later, "avoid beer", ""}, {later, "colchicine attack", "club:1"},
		{later, "stretch calf", "club:3"}, {later, "wash gently", "club:2"},
	} {
		got := ""
		for _, hit := range c.x.Find(Query{Text: c.text, Asked: func(string) Asked { return Asked{} }}, 5) {
			got += hit.Answer
		}
		if got != c.want {
			t.Errorf("%q finds %q, want %q", c.text, got, c.want)
		}
	}
}
