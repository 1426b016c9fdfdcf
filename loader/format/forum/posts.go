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
	{Name: "parent", Holds: sheet.IDs, Aliases: []string{"parent id", "parent post id", "reply to", "reply to id", "in reply to", "in reply to id"}},
	{Name: "thread", Holds: sheet.IDs, Aliases: []string{"thread id", "question id", "conversation id", "discussion id"}},
	questions.Subject, questions.Body, questions.Topic, questions.User, questions.Date, questions.Community,
	{Name: "best", Holds: sheet.Values, Aliases: []string{"best answer", "is best", "is best answer", "accepted", "is accepted"}},
	physician, questions.Deleted,
}

// post is a question or a reply.
type post struct {
	graph.Question
	parent        string
	best, deleted bool
	// stored marks a stand-in for a post that is loaded already.
	stored bool
	line   int
}

func (e *Export) readPosts(s *sheet.Sheet) error {
	if err := questions.Bind(s, PostColumns, e.Headers); err != nil {
		return err
	}
	s.CountUnread()
	replies := questions.WatchReplies(s)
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
		if err := cmp.Or(replies.Check(row), e.addPost(row), dates.Add(row, "date")); err != nil {
			return err
		}
	}
	times, err := dates.Times()
	for i, date := range times {
		e.posts[first+i].Date = date
	}
	return cmp.Or(err, fillThreads(e.posts[first:], e.EmptyID))
}

// fillThreads settles a table that may give each thread's id on its first row only.
func fillThreads(posts []post, gap sheet.Gap) error {
	if gap == sheet.Alone || len(posts) == 0 || posts[0].Thread == "" || gap == "" && !namesThreadsOnce(posts) {
		return nil
	}
	for i := range posts {
		switch {
		case posts[i].Thread != "" || posts[i].parent != "":
		case gap == "":
			return input.Errorf(posts[i].line, "found a post without a thread: add --empty-id above if such rows go on with the thread above, or --empty-id alone if each starts its own")
		default:
			posts[i].Thread = posts[i-1].Thread
		}
	}
	return nil
}

// namesThreadsOnce is false where a thread has two posts, or all are named by a question that has none.
func namesThreadsOnce(posts []post) bool {
	threads := map[string]bool{}
	for _, p := range posts {
		if p.Thread != "" && threads[p.Thread] {
			return false
		}
		threads[p.Thread] = true
	}
	delete(threads, "")
	for _, p := range posts {
		if p.Thread == "" {
			delete(threads, p.ID)
		}
	}
	return len(threads) > 0
}

func (e *Export) addPost(row sheet.Row) (err error) {
	p := post{Question: questions.FromRow(row), parent: row.Get("parent"), line: row.Line}
	p.Thread = row.Get("thread")
	if p.ID == "" {
		return input.Errorf(row.Line, "found a post without an id")
	}
	if p.best, err = row.Bool("best"); err != nil {
		return err
	}
	if p.deleted, err = row.Bool("deleted"); err != nil {
		return err
	}
	byPhysician, err := row.Bool("physician")
	if byPhysician && p.User != "" {
		e.users = append(e.users, graph.User{ID: p.User, Physician: true})
	}
	e.posts = input.Append(e.posts, p)
	return err
}
