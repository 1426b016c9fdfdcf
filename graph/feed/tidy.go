package feed

import (
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
)

// Tidy gives what an app has sent the form in which a file's posts are stored. It refuses what a load would leave out.
func Tidy(sent *graph.Facts) (*graph.Facts, error) {
	var t tidier
	listed := &graph.Facts{Source: sent.Source}
	for _, u := range sent.Users {
		u.ID, u.Joined, u.Communities = t.id("user", u.ID), u.Joined.UTC(), t.set(u.Communities)
		listed.Users = append(listed.Users, u)
	}
	for _, q := range sent.Questions {
		q.ID, q.User, q.Topic, q.Communities = t.id("question", q.ID), t.writer(q.User), t.term(q.Topic), t.set(q.Communities)
		q.Subject, q.Body, q.Date = input.Tidy(q.Subject), input.Prose(q.Body), q.Date.UTC()
		t.want(q.Subject+q.Body != "", "the question %.100q has no subject and no body", q.ID)
		listed.Questions = append(listed.Questions, q)
	}
	for _, a := range sent.Answers {
		a.ID, a.User, a.Question, a.Body, a.Date = t.id("answer", a.ID), t.writer(a.User), t.term(a.Question), input.Prose(a.Body), a.Date.UTC()
		t.want(a.Question != "", "the answer %.100q names no question", a.ID)
		listed.Answers = append(listed.Answers, a)
	}
	facts := (&graph.Facts{Source: sent.Source}).With(&graph.Facts{Source: sent.Source, Users: t.writers}, listed)
	notation.DecodePosts(facts)
	return facts, t.err
}

// tidier keeps the first fault.
type tidier struct {
	err     error
	ids     map[[2]string]bool
	writers []graph.User
}

func (t *tidier) want(holds bool, format, id string) {
	if !holds && t.err == nil {
		t.err = fmt.Errorf("%w: "+format, ErrInvalid, id)
	}
}

func (t *tidier) term(text string) string {
	text = input.Tidy(text)
	t.want(len(text) <= graph.MaxTermBytes, "the id or name that starts %.100q has over 2,000 bytes", text)
	return text
}

func (t *tidier) id(kind, text string) string {
	if text = t.term(text); t.ids == nil {
		t.ids = map[[2]string]bool{}
	}
	t.want(text != "", "found an empty id for a %s", kind)
	t.want(!t.ids[[2]string{kind, text}], "found the "+kind+" %.100q twice", text)
	t.ids[[2]string{kind, text}] = true
	return text
}

func (t *tidier) writer(id string) string {
	if id = t.term(id); id != "" {
		t.writers = append(t.writers, graph.User{ID: id})
	}
	return id
}

func (t *tidier) set(names []string) (set []string) {
	for _, name := range names {
		if name = t.term(name); name != "" {
			set = append(set, name)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}
