package graphql_test

import (
	"strings"
	"testing"

	"healthlex/graphql"
	"healthlex/graphql/engine"
)

// feed returns the response to a feed's mutation, without its quotes.
func (a *api) feed(source, arguments, fields string) string {
	request := engine.Request{Query: "mutation { addPosts(" + arguments + ") { " + fields + " } }"}
	return strings.ReplaceAll(string(graphql.Execute(a.t.Context(), a.Graph, graphql.Viewer{Name: "forum", Feed: source}, request).Append(nil)), `"`, "")
}

func TestAFeedAddsAndUpdatesPosts(t *testing.T) {
	a := newAPI(t)
	const question = `questions: {id: 7, subject: " Pimples  &amp; more ", user: "u3", date: "2024-05-03T10:00:00+02:00"}`
	for _, c := range []struct{ behaviour, arguments, fields, want string }{
		{
			"a question is tidied, tagged and routed at once", question, "added changed questions { id subject date tags { concept { id } } }",
			"added:2,changed:0,questions:[{id:asked:7,subject:Pimples & more,date:2024-05-03T08:00:00Z,tags:[{concept:{id:C0001144}}]}]",
		},
		{"the same again changes nothing", question, "added changed", "added:0,changed:0"},
		{
			"an answer finds a stored question", `answers: {id: "r", question: "7", body: "Leave them be.", user: "u1", best: true}`,
			"added answers { body question { answerCount } }", "added:1,answers:[{body:Leave them be.,question:{answerCount:1}}]",
		},
		{"a user gains a role", `users: {id: "u1", physician: true}`, "changed users { role }", "changed:1,users:[{role:PHYSICIAN}]"},
		{"and keeps it through what leaves it unsaid", `users: {id: "u1", joined: "2020-01-01"}`, "users { role }", "users:[{role:PHYSICIAN}]"},
		{"until it is taken away", `users: {id: "u1", physician: false}`, "changed users { joined }", "changed:1,users:[{joined:2020-01-01T00:00:00Z}]"},
		{
			"an edit is tagged anew", `questions: {id: "7", subject: "An itch", user: "u3"}`, "changed questions { answerCount tags { concept { id } } }",
			"changed:1,questions:[{answerCount:1,tags:[{concept:{id:C0033774}}]}]",
		},
	} {
		if got := a.feed("asked", c.arguments, c.fields); got != "{data:{addPosts:{"+c.want+"}}}" {
			t.Errorf("%s: got %s\nwant %s", c.behaviour, got, c.want)
		}
	}
	a.want(`{ experts(text: "an itch") { user { id } } answers(text: "an itch", first: 1) { passage } }`, "experts:[{user:{id:asked:u1}}],answers:[{passage:Leave them be.}]")

	_, err := a.loader.Forget(t.Context(), "asked:u3")
	check(t, err)
	if got := a.feed("asked", question, "added forgotten questions { id }"); got != "{data:{addPosts:{added:0,forgotten:2,questions:[]}}}" {
		t.Errorf("for a forgotten user, got %s", got)
	}
}

func TestAFeedIsRefusedWhole(t *testing.T) {
	a := newAPI(t)
	const good = `{id: "1", subject: "Acne"}`
	for _, c := range []struct{ source, arguments, want string }{
		{"", "questions: " + good, "needs a feed's token"},
		{"terms", "questions: " + good, "is a vocabulary"},
		{"asked", `questions: [` + good + `, {id: "2"}]`, "has no subject and no body"},
		{"asked", `questions: [` + good + `, ` + good + `]`, "twice"},
		{"asked", `questions: {id: " ", subject: "Acne"}`, "an empty id"},
		{"asked", `questions: {id: "` + strings.Repeat("x", 2001) + `", subject: "Acne"}`, "over 2,000 bytes"},
		{"asked", `questions: {id: "1", subject: "Acne", date: "3/1/2026"}`, "want one such as 2026-03-01"},
		{"asked", `questions: ` + good + `, answers: {id: "r", question: "9", body: "Yes."}`, "no question has the id"},
	} {
		if got := a.feed(c.source, c.arguments, "added"); !strings.Contains(got, c.want) {
			t.Errorf("%.80s: got %.300s, want %q", c.arguments, got, c.want)
		}
	}
	a.want(`{ question(id: "asked:1") { id } }`, "question:null")
	a.wantError(`mutation { addPosts(questions: `+good+`) { added } }`, engine.Forbidden, "needs a feed's token")
	if got := a.ask(`mutation($q: [QuestionInput!]) { addPosts(questions: $q) { added } }`, map[string]any{"q": map[string]any{"id": "1", "title": "Acne"}}); !strings.Contains(got, "which QuestionInput does not have") {
		t.Errorf("for an unknown field, got %s", got)
	}
}

func TestAFeedMayNotCurate(t *testing.T) {
	a := newAPI(t)
	for _, mutation := range []string{
		`setLayName(id: "T:gut", text: "gut") { id }`, `acceptCandidates(ids: []) { decided }`, `createRelease(name: "one") { name }`,
	} {
		request := engine.Request{Query: "mutation { " + mutation + " }"}
		if got := graphql.Execute(t.Context(), a.Graph, graphql.Viewer{Name: "forum", Feed: "asked"}, request).Append(nil); !strings.Contains(string(got), "FORBIDDEN") {
			t.Errorf("%s: got %s", mutation, got)
		}
	}
}
