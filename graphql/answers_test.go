package graphql_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph/live"
	"healthlex/graphql/engine"
	"healthlex/internal/encoder"
	"healthlex/internal/testing/encodertest"
	"healthlex/loader/vectors"
)

const clinicPosts = `id,parent,user,date,subject,body
q1,,pat,2024-01-01,Which drugs treat hypertension?,
a1,q1,ann,2024-01-02,,"Diuretics are often tried first, since they are cheap and well known. They make you pass more water, so take them in the morning rather than at night, and have your potassium checked twice a year, or more often if you get cramps.

Beta blockers slow the heart, and suit people who have had a heart attack. They can leave you tired for the first weeks, and cold hands are common. Never stop them all at once, since the heart may then race.

ACE inhibitors relax the blood vessels. One patient in ten gets a dry cough from these medicines, which goes away when another blood pressure drug is used in their place."
q2,,pat,2024-01-03,Coughing up blood,What does it mean?
a2,q2,ann,2024-01-04,,It can come from the lungs and needs an X-ray soon.
q3,,pat,2024-01-05,Insomnia,I lie awake for hours.
a3,q3,bob,2024-01-06,,Keep the bedroom dark and get up at one time every day.
q4,,pat,2024-01-07,Sleepless nights with an itch,
q5,,pat,2024-01-08,An itch keeps me awake,It comes with acne.
a5,q5,ann,2024-01-09,,An antihistamine at bedtime may help.
q6,,pat,2024-01-10,Should I change my diet?,
a6,q6,ann,2024-01-11,,More fibre never hurts.
`

// clinicAPI has a forum, and an encoder whose vectors are not yet there.
func clinicAPI(t *testing.T) (a *api, embed func()) {
	a = newAPI(t)
	open := func(context.Context) (*encoder.Encoder, error) { return encodertest.Open(t), nil } //nolint:unparam // both of its callers want this signature
	a.UseEncoder(live.Encoding{Model: "default", Open: open, Trouble: func(err error) { t.Error(err) }})
	forum := filepath.Join(a.dir, "clinic")
	check(t, os.Mkdir(forum, 0o700))
	check(t, os.WriteFile(filepath.Join(forum, "posts.csv"), []byte(clinicPosts), 0o600))
	a.load(forum)
	return a, func() {
		_, err := (&vectors.Embedder{Store: a.loader.Store, Model: "default", Open: open}).Embed(t.Context())
		check(t, err)
	}
}

func TestQueriesGoByWordsUntilThereAreVectorsAndThenByMeaning(t *testing.T) {
	a, embed := clinicAPI(t)
	const (
		similar = `{ similarQuestions(text: "trouble falling asleep", first: 1, answered: true) { question { id } } }`
		answers = `{ answers(text: "how can I fall asleep sooner?", first: 1) { answer { id source question { id } } } }`
		experts = `{ experts(text: "how can I fall asleep sooner?", first: 1) { user { id } answers { id } } }`
	)
	a.want(similar, "similarQuestions:[]")
	a.want(answers, "answers:[]")
	a.want(experts, "experts:[]")
	a.want(`{ answers(text: "antihistamine") { passage } }`, "answers:[{passage:An antihistamine at bedtime may help.}]")
	if got := a.ask(`{ sources { embedded } }`, nil); strings.Contains(got, "true") {
		t.Errorf("before embedding: %s", got)
	}

	embed()
	a.want(similar, "similarQuestions:[{question:{id:clinic:q3}}]")
	a.want(answers, "answers:[{answer:{id:clinic:a3,source:clinic,question:{id:clinic:q3}}}]")
	a.want(experts, "experts:[{user:{id:clinic:bob},answers:[{id:clinic:a3}]}]")
	if got := a.ask(`{ sources { embedded } }`, nil); strings.Contains(got, "false") {
		t.Errorf("after embedding: %s", got)
	}
}

func TestAnswersGiveThePassageThatSpeaksToTheQuestionOrNothing(t *testing.T) {
	a, embed := clinicAPI(t)
	for range 2 {
		var data struct {
			Answers []struct {
				Passage string
				Answer  struct{ Body string }
			}
		}
		a.decode(&data, `{ answers(text: "does my blood pressure medicine make me cough?") { passage answer { body } } }`, nil)
		if got := data.Answers; len(got) == 0 || !strings.Contains(got[0].Passage, "ACE inhibitors") || strings.Contains(got[0].Passage, "Diuretics") || !strings.Contains(got[0].Answer.Body, got[0].Passage) {
			t.Errorf("got %+v, want first the passage on ACE inhibitors, as the answer has it", got)
		}
		for _, text := range []string{"How do I change a car tyre?", "", "?!", "汽车"} {
			a.want(fmt.Sprintf(`{ answers(text: %q) { passage } experts(text: %[1]q) { score } }`, text), "answers:[],experts:[]")
		}
		embed()
	}
}

func TestATextSelectsQuestionsThatFacetsAndFiltersNarrow(t *testing.T) {
	a, embed := clinicAPI(t)
	embed()
	const selecting = `{ list: questions(text: "awake at night with an itch", `
	ids := func(arguments string) (ids []string) {
		p := a.page(selecting+arguments+` %s }`, 100, "")
		for _, node := range p.Nodes {
			ids = append(ids, node.ID)
		}
		if slices.Sort(ids); p.TotalCount != len(ids) {
			t.Errorf("%s counts %d of %v", arguments, p.TotalCount, ids)
		}
		return ids
	}
	for arguments, want := range map[string]string{
		"": "clinic:q4 clinic:q5", "answered: true,": "clinic:q5", "answered: false,": "clinic:q4",
	} {
		if got := strings.Join(ids(arguments), " "); got != want {
			t.Errorf("with %q got %s, want %s", arguments, got, want)
		}
	}
	var data struct {
		List struct {
			Facets []struct {
				Concept struct{ ID string }
				Count   int
			}
		}
	}
	a.decode(&data, selecting+`) { facets { concept { id } count } } }`, nil)
	if len(data.List.Facets) == 0 {
		t.Error("found no facets")
	}
	for _, facet := range data.List.Facets {
		if got := ids(fmt.Sprintf("concepts: [%q],", facet.Concept.ID)); len(got) != facet.Count {
			t.Errorf("the facet %+v leaves %v", facet, got)
		}
	}
	for _, query := range []string{selecting + `%s }`, `{ list: questions(answered: false, %s }`, `{ concept: user(id: "clinic:ann") { list: answers(%s } }`} {
		a.checkPaging(query)
	}
	cursor := a.page(selecting+`%s }`, 1, "").PageInfo.EndCursor
	a.wantError(fmt.Sprintf(`{ questions(text: "acne", after: %q) { totalCount } }`, cursor), engine.BadInput, "another list")
	a.want(`{ user(id: "clinic:ann") { answers(first: 2) { totalCount nodes { id } } } }`, "user:{answers:{totalCount:4,nodes:[{id:clinic:a6},{id:clinic:a5}]}}")
}

func TestEncodingCountsTowardsTheCost(t *testing.T) {
	var query strings.Builder
	for i := range 200 {
		fmt.Fprintf(&query, "q%d: similarQuestions(text: $text, first: 1) { score } ", i)
	}
	ask := func(a *api) string {
		return a.ask("query($text: String!) {"+query.String()+"}", map[string]any{"text": strings.Repeat("itch ", 120)})
	}
	a := newAPI(t)
	if got := ask(a); strings.Contains(got, "errors") {
		t.Errorf("without an encoder: %.200s", got)
	}
	a.UseEncoder(live.Encoding{Model: "default"})
	if got := ask(a); !strings.Contains(got, string(engine.LimitExceeded)) {
		t.Errorf("with an encoder: %.200s", got)
	}
}
