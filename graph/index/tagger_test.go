package index_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
)

// taggedIndex holds the questions, then four that make pain common, and ten about nothing.
func taggedIndex(rules graph.Tagging, questions ...graph.Question) *index.Index {
	class := func(code, name string, types ...string) graph.Class {
		return graph.Class{Code: code, Label: name, SemanticTypes: types, Synonyms: []graph.Synonym{{Text: name, Lang: graph.English, Preferred: true}}}
	}
	terms := &graph.Facts{Source: graph.Source{Name: "terms", Format: graph.FormatTable}}
	for i, name := range []string{"acne", "asthma", "cough", "fever", "gout", "nausea", "pain", "medical history"} {
		terms.Classes = append(terms.Classes, class(fmt.Sprintf("C%07d", i+1), name))
	}
	terms.Classes = append(terms.Classes, class("C0000009", "Ohio", "T083"), class("C0000010", "midwinter", "T079"), class("C0000011", "eye", "T023"),
		class("C0000012", "child", "T100"), class("C0000013", "exercise", "T056"), class("C0000014", "infections", "T047"),
		class("C0000015", "headache", "T184"), class("C0000016", "naproxen", "T121"), class("C0000017", "colonoscopy", "T060"),
		class("C0000018", "psoriasis", "T047"), class("C0000019", "sciatica", "T047"))
	for _, hp := range [][3]string{
		{"HP:0005268", "miscarriage", "HP:0040006"}, {"HP:0012823", "clinical modifier"},
		{"HP:0025282", "dull ache", "HP:0012823"}, {"HP:0040006", "mortality", "HP:0012823"},
	} {
		c := class(hp[0], hp[1])
		c.Parents = strings.Fields(hp[2])
		terms.Classes = append(terms.Classes, c)
	}
	chv := &graph.Facts{Source: graph.Source{Name: "chv", Format: graph.FormatCHV}, Classes: []graph.Class{class("C0000004", "fever")}}

	questions = slices.Concat(questions, slices.Repeat([]graph.Question{{Body: "pain"}}, 4), make([]graph.Question, 10))
	for i := range questions {
		questions[i].ID = fmt.Sprintf("%02d", i)
	}
	posts := &graph.Facts{Source: graph.Source{Name: "posts", Format: graph.FormatQuestions}, Questions: questions}
	return index.Build(&graph.Records{Sources: []*graph.Facts{chv, posts, terms}, Tagging: rules})
}

func tagsOfFirst(ix *index.Index) string {
	var names []string
	for _, tag := range ix.Tags(0) {
		names = append(names, ix.Vocabulary().Concept(tag.Concept).Name)
	}
	return strings.Join(names, " ")
}

const sixConcepts = "pain, acne, asthma, cough, fever, gout, gout"

func TestQuestionsAreTaggedWithWhatTheyAreAbout(t *testing.T) {
	usual := graph.Tagging{DropTypes: index.DefaultDropTypes}
	for why, c := range map[string]struct {
		rules    graph.Tagging
		question graph.Question
		want     string
	}{
		"the five best by tf-idf":              {usual, graph.Question{Body: sixConcepts}, "gout acne asthma cough fever"},
		"and all of the subject":               {usual, graph.Question{Subject: "pain", Body: sixConcepts}, "gout acne asthma cough fever pain"},
		"and all of the topic":                 {usual, graph.Question{Topic: "pain", Body: "acne, asthma, cough, fever, gout"}, "acne asthma cough fever gout pain"},
		"not what is negated":                  {usual, graph.Question{Subject: "no fever", Body: "a cough"}, "cough"},
		"but what is feared or a child's":      {usual, graph.Question{Body: "My son has a cough. Could it be asthma?"}, "cough asthma"},
		"not an uninformative concept":         {usual, graph.Question{Body: "medical history: gout in Ohio in midwinter"}, "gout"},
		"nor a modifier that is no finding":    {usual, graph.Question{Body: "a dull ache since the miscarriage"}, "miscarriage"},
		"but a type that is not dropped":       {graph.Tagging{}, graph.Question{Body: "gout in midwinter"}, "gout midwinter"},
		"not a person or a part of the body":   {usual, graph.Question{Subject: "eye", Body: "my child has acne by the eye"}, "acne"},
		"but the subject's, if that is all":    {usual, graph.Question{Subject: "eye", Body: "my child rubs it"}, "eye"},
		"not a broad notion beside better":     {usual, graph.Question{Subject: "gout and infection"}, "gout"},
		"nor an everyday complaint in passing": {usual, graph.Question{Subject: "gout", Body: "and a headache"}, "gout"},
		"but a drug":                           {usual, graph.Question{Subject: "gout", Body: "I take naproxen"}, "gout naproxen"},
		"nor a stray word in a long text":      {usual, graph.Question{Body: strings.Repeat("and so on ", 60) + "what a headache"}, ""},
		"not a habit named in passing":         {usual, graph.Question{Body: "gout, though I exercise"}, "gout"},
		"but one that is dwelt on":             {usual, graph.Question{Body: "Is exercise good? Which exercise?"}, "exercise"},
		"only CHV's concepts, if so asked":     {graph.Tagging{ConsumerFilter: true}, graph.Question{Body: "cough and fever"}, "fever"},
	} {
		if got := tagsOfFirst(taggedIndex(c.rules, c.question)); got != c.want {
			t.Errorf("%s: got %q, want %q", why, got, c.want)
		}
	}
}

func TestALongQuestionIsNotTaggedWithItsHistory(t *testing.T) {
	story := strings.Repeat("And so it went on. ", 13)
	for why, c := range map[string]struct{ subject, body, want string }{
		"a drug in passing":          {"psoriasis", story + "I take naproxen.", "psoriasis"},
		"a drug that is asked about": {"psoriasis", story + "Is naproxen safe?", "psoriasis naproxen"},
		"a test, however often":      {"psoriasis", story + "I had a colonoscopy. The colonoscopy was fine.", "psoriasis"},
		"the opening complaint":      {"naproxen", "I have sciatica. " + story, "naproxen sciatica"},
		"an opening list":            {"naproxen", "I have sciatica, psoriasis and more. " + story, "naproxen"},
		"the best single mention":    {"", story + "I take naproxen. I have sciatica. I have psoriasis.", "sciatica"},
		"but none late in the story": {"", story + story + "I have sciatica.", ""},
		"what was only looked for":   {"", story + "I was tested for psoriasis.", ""},
		"a comparison":               {"psoriasis like rash", "", ""},
	} {
		if got := tagsOfFirst(taggedIndex(graph.Tagging{}, graph.Question{Subject: c.subject, Body: c.body})); got != c.want {
			t.Errorf("%s: got %q, want %q", why, got, c.want)
		}
	}
}

func TestATagWeighsItsShareOfMentionsTimesIDF(t *testing.T) {
	tags := taggedIndex(graph.Tagging{}, graph.Question{Body: "gout, gout, pain"}).Tags(0)
	// 2/3 × log(15/2), and 1/3 × log(15/6).
	if len(tags) != 2 || tags[0].Weight != 1.34 || tags[1].Weight != 0.31 {
		t.Errorf("got %v", tags)
	}
}

func TestEachStageOfTaggingKeepsFewerConcepts(t *testing.T) {
	stages := taggedIndex(graph.Tagging{}).Stages(graph.Question{Body: sixConcepts + ", but no nausea"})
	if got := [3]int{len(stages.Annotated), len(stages.Selected), len(stages.Filtered)}; got != [3]int{6, 5, 1} {
		t.Errorf("got %+v", stages)
	}
}

func TestTagsFollowACuratorsSynonymAndItsUndoing(t *testing.T) {
	before := taggedIndex(graph.Tagging{}, graph.Question{Body: "zits and a cough"})
	acne, _ := before.Vocabulary().Find("C0000001")
	add := graph.Decision{Seq: 1, Edits: []graph.Edit{
		{Op: graph.AddSynonym, Concept: before.Vocabulary().Ref(acne), Synonym: graph.Synonym{Text: "zit", Lang: graph.English}},
	}}
	added, _ := before.WithDecisions([]graph.Decision{add})
	undone, _ := added.WithDecisions([]graph.Decision{{Seq: 2, Undoes: 1}})
	if got := [3]string{tagsOfFirst(before), tagsOfFirst(added), tagsOfFirst(undone)}; got != [3]string{"cough", "acne cough", "cough"} {
		t.Errorf("got %q", got)
	}
}
