package forum

import (
	"cmp"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/format/questions"
)

// PostColumns are the columns of the posts table.
var PostColumns = []sheet.Column{
	{Name: "id", Holds: sheet.IDs, Aliases: []string{"post id"}, Required: true},
	{Name: "parent", Holds: sheet.IDs, Aliases: []string{"parent id", "reply to", "in reply to", "question id", "thread", "thread id"}},
	questions.Subject, questions.Body, questions.Topic, questions.User, questions.Date, questions.Community,
	{Name: "best", Holds: sheet.Values, Aliases: []string{"best answer", "is best", "is best answer", "accepted", "is accepted"}},
	physician,
}

// post is a question or a reply.
type post struct {
	graph.Question
	parent string
	best   bool
}

func (e *Export) readPosts(s *sheet.Sheet) error {
	if err := questions.Bind(s, PostColumns, e.Headers); err != nil {
		return err
	}
	s.CountUnbound()
	var dates sheet.Dates
	first := len(e.posts)
	for row, err := range s.Rows() {
		if err != nil {
			return err
		}
		// A spreadsheet's row of totals has only a sum under "user".
		if cmp.Or(row.Get("subject"), row.Get("body"), row.Get("date")) == "" && (row.Get("user") == "" || strings.EqualFold(row.Get("id"), "total")) {
			e.skips["rows without a text, user or date"]++
			continue
		}
		if err := cmp.Or(e.addPost(row), dates.Add(row, "date")); err != nil {
			return err
		}
	}
	times, err := dates.Times()
	for i, date := range times {
		e.posts[first+i].Date = date
	}
	return err
}

func (e *Export) addPost(row sheet.Row) (err error) {
	p := post{Question: questions.FromRow(row), parent: row.Get("parent")}
	if p.ID == "" {
		return input.Errorf(row.Line, "found a post without an id")
	}
	if p.best, err = row.Bool("best"); err != nil {
		return err
	}
	byPhysician, err := row.Bool("physician")
	if byPhysician && p.User != "" {
		e.users = append(e.users, graph.User{ID: p.User, Physician: true})
	}
	e.posts = input.Append(e.posts, p)
	return err
}

// thread tells questions from replies, and makes each reply, however deeply
// nested, an answer to the question that its thread starts with.
func thread(posts []post, skips graph.Skips) (asked []graph.Question, answers []graph.Answer) {
	parents := make(map[string]string, len(posts))
	for _, p := range posts {
		parents[p.ID] = ""
	}
	roots := map[string]string{}
	for i := range posts {
		p := &posts[i]
		if p.parent = parentID(p.parent, parents); p.parent == "" || p.parent == p.ID {
			p.parent, roots[p.ID] = "", p.ID
		}
		parents[p.ID] = max(parents[p.ID], p.parent)
	}
	for _, p := range posts {
		if p.parent == "" {
			asked = append(asked, p.Question)
			continue
		}
		question := root(p.parent, parents, roots)
		if question == "" {
			skips["answers kept without their question"]++
		}
		answers = append(answers, graph.Answer{ID: p.ID, Question: question, Body: cmp.Or(p.Body, p.Subject), User: p.User, Date: p.Date, Best: p.best})
	}
	return asked, answers
}

// parentID undoes what exports do to a column of numbers with gaps: 0 or -1 for
// "none", and 12.0 for 12. A cell that is a post's id is always that post.
func parentID(cell string, posts map[string]string) string {
	if _, ok := posts[cell]; ok {
		return cell
	}
	if cell = strings.TrimSuffix(cell, ".0"); cell == "0" || cell == "-1" {
		return ""
	}
	return cell
}

// root climbs from id to its question, or to "" at a gap or in a circle. It
// notes the result in roots for each post on the way.
func root(id string, parents, roots map[string]string) string {
	var path []string
	for {
		question, known := roots[id]
		if known {
			for _, passed := range path {
				roots[passed] = question
			}
			return question
		}
		roots[id] = ""
		path, id = append(path, id), parents[id]
	}
}
