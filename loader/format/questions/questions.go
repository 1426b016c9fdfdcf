// Package questions reads tables and JSON Lines with a question on each row.
package questions

import (
	"cmp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// The columns that a question has, here and among a forum's posts. A column
// headed "question" is the subject, or the body where there is a subject.
var (
	ID        = sheet.Column{Name: "id", Holds: sheet.IDs, Aliases: []string{"post id", "question id", "qid"}}
	Subject   = sheet.Column{Name: "subject", Aliases: []string{"title", "question title", "question", "questions"}}
	Body      = sheet.Column{Name: "body", Aliases: []string{"question body", "question text", "text", "content", "message", "selftext", "question"}}
	Topic     = sheet.Column{Name: "topic", Holds: sheet.Values, Aliases: []string{"focus", "category"}}
	User      = sheet.Column{Name: "user", Holds: sheet.IDs, Aliases: []string{"user id", "author", "author id", "asker", "username"}}
	Date      = sheet.Column{Name: "date", Holds: sheet.Values, Aliases: []string{"created", "created at", "created utc", "creation date", "posted", "posted at", "timestamp", "datetime"}}
	Community = sheet.Column{Name: "community", Holds: sheet.Values, Aliases: []string{"communities", "community id", "group", "tags"}}
	Deleted   = sheet.Column{Name: "deleted", Holds: sheet.Values, Aliases: []string{"is deleted"}}
)

// Columns are the columns of a table of questions.
var Columns = []sheet.Column{ID, Subject, Body, Topic, User, Date, Community, Deleted, {Name: "answer", Aliases: []string{"answers", "answer text", "reply", "response"}}}

// Bind binds s to columns, with the chosen headers, and wants a subject or a body.
func Bind(s *sheet.Sheet, columns []sheet.Column, headers map[string]string) error {
	columns, err := sheet.Rename(columns, headers)
	if err != nil {
		return err
	}
	if err := s.Bind(columns...); err != nil {
		return err
	}
	if s.Has("subject") && !s.Has("body") { // alone, these headers are as likely a term table's
		body := slices.IndexFunc(columns, func(c sheet.Column) bool { return c.Name == Body.Name })
		columns[body].Aliases = []string{"description", "details", "post", "post text", "post body", "post content"}
		return s.Bind(columns...)
	}
	if cells, line := s.Header(); !s.Has("subject") && !s.Has("body") {
		return input.Errorf(line, `found the columns %s, want one named "subject" or "body": choose one with --column body=HEADER`, sheet.Quote(cells))
	}
	return nil
}

// FromRow returns a row's question without its date, which needs the whole column.
func FromRow(row sheet.Row) graph.Question {
	return graph.Question{
		ID:          wholeNumber(row.Get("id")),
		Subject:     strings.Join(row.Texts("subject"), " "),
		Body:        strings.Join(row.Texts("body"), "\n"),
		Topic:       strings.Join(row.Texts("topic"), ", "),
		User:        UserID(row.Get("user")),
		Communities: row.List("community"),
	}
}

// Read returns the questions and their answers, and what it left out. Headers
// gives the header for a column's name, where it is none of the usual. A
// question that is repeated with other answers gets them all, and emptyID says
// whose an answer is that has a row to itself.
func Read(s *sheet.Sheet, headers map[string]string, emptyID sheet.Gap, stored *Stored) (*graph.Facts, graph.Skips, error) {
	if err := Bind(s, Columns, headers); err != nil {
		return nil, nil, err
	}
	s.CountUnread()
	r := reader{emptyID: emptyID, stored: stored, replies: WatchReplies(s), skips: s.Skips(), above: none, byID: map[string]int{}}
	for row, err := range s.Rows() {
		if err == nil {
			err = r.add(row)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	times, err := r.dates.Times()
	if err != nil {
		return nil, nil, err
	}
	facts := &graph.Facts{Source: graph.Source{Format: graph.FormatQuestions}, Questions: r.questions, Answers: r.toStored}
	for i := range facts.Questions {
		q := &facts.Questions[i]
		if q.Date = times[i]; q.ID == "" {
			q.ID = Digest(q.Subject, q.Body, q.User, stamp(q.Date))
		}
	}
	Distinguish(facts.Questions, r.skips)
	for i, q := range facts.Questions {
		for _, body := range r.answers[i] {
			facts.Answers = input.Append(facts.Answers, answerTo(q.ID, body))
		}
	}
	return facts, r.skips, nil
}

func answerTo(question, body string) graph.Answer {
	return graph.Answer{ID: question + "/" + Digest(body), Question: question, Body: body}
}

type reader struct {
	stored *Stored
	// toStored are the answers to its questions.
	toStored  []graph.Answer
	emptyID   sheet.Gap
	replies   Replies
	skips     graph.Skips
	questions []graph.Question
	// answers and dates are those of each of questions.
	answers [][]string
	dates   sheet.Dates
	// above and byID are places in questions, or none.
	above int
	byID  map[string]int
}

const none = -1

func (r *reader) add(row sheet.Row) error {
	q, answers := FromRow(row), row.Texts("answer")
	deleted, err := row.Bool("deleted")
	switch {
	case err != nil:
		return err
	case deleted:
		r.skips["deleted posts"]++
		r.above = none
		return nil
	case q.Subject == "" && q.Body == "":
		return r.addAnswers(row.Line, q.ID, answers)
	}
	r.above, r.byID[q.ID] = len(r.questions), len(r.questions)
	r.questions, r.answers = input.Append(r.questions, q), input.Append(r.answers, answers)
	return cmp.Or(r.replies.Check(row), r.dates.Add(row, "date"))
}

// addAnswers takes those of a row that does not repeat its question.
func (r *reader) addAnswers(line int, id string, answers []string) error {
	question, known := r.byID[id]
	if id == "" {
		question, known = r.above, r.above != none && r.emptyID != sheet.Alone
	}
	switch {
	case len(answers) > 0 && !known && r.stored.HasQuestion(id):
		for _, body := range answers {
			r.toStored = append(r.toStored, answerTo(id, body))
		}
	case len(answers) == 0 || !known:
		r.skips["rows without a subject or body"]++
	case id == "" && r.emptyID == "":
		return input.Errorf(line, "found an answer without a question or id: add --empty-id above if such rows answer the question above, or --empty-id alone to leave them out")
	default:
		r.answers[question] = append(r.answers[question], answers...)
	}
	return nil
}
