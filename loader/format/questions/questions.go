// Package questions reads tables and JSON Lines with a question on each row.
package questions

import (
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
)

// Columns are the columns of a table of questions.
var Columns = []sheet.Column{ID, Subject, Body, Topic, User, Date, Community, {Name: "answer", Aliases: []string{"answers", "answer text", "reply", "response"}}}

// Bind binds s to columns, with the chosen headers, and wants a subject or a body.
func Bind(s *sheet.Sheet, columns []sheet.Column, headers map[string]string) error {
	columns, err := sheet.Rename(columns, headers)
	if err != nil {
		return err
	}
	if err := s.Bind(columns...); err != nil {
		return err
	}
	if cells, line := s.Header(); !s.Has("subject") && !s.Has("body") {
		return input.Errorf(line, `found the columns %s, want one named "subject" or "body": choose one with --column body=HEADER`, sheet.Quote(cells))
	}
	return nil
}

// FromRow returns a row's question without its date, which needs the whole column.
func FromRow(row sheet.Row) graph.Question {
	return graph.Question{
		ID:          row.Get("id"),
		Subject:     strings.Join(row.Texts("subject"), " "),
		Body:        strings.Join(row.Texts("body"), "\n"),
		Topic:       strings.Join(row.Texts("topic"), ", "),
		User:        UserID(row.Get("user")),
		Communities: row.List("community"),
	}
}

// Read returns the questions and their answers, and what it left out. Headers
// gives the header for a column's name, where it is none of the usual. A
// question that is repeated with other answers gets them all.
func Read(s *sheet.Sheet, headers map[string]string) (*graph.Facts, graph.Skips, error) {
	if err := Bind(s, Columns, headers); err != nil {
		return nil, nil, err
	}
	s.CountUnbound()
	facts, skips := &graph.Facts{Source: graph.Source{Format: graph.FormatQuestions}}, graph.Skips(s.Skips())
	var dates sheet.Dates
	var answers [][]string
	for row, err := range s.Rows() {
		if err != nil {
			return nil, nil, err
		}
		q := FromRow(row)
		if q.Subject == "" && q.Body == "" {
			skips["rows without a subject or body"]++
			continue
		}
		if err := dates.Add(row, "date"); err != nil {
			return nil, nil, err
		}
		facts.Questions, answers = input.Append(facts.Questions, q), input.Append(answers, row.Texts("answer"))
	}
	times, err := dates.Times()
	if err != nil {
		return nil, nil, err
	}
	for i := range facts.Questions {
		q := &facts.Questions[i]
		if q.Date = times[i]; q.ID == "" {
			q.ID = Digest(q.Subject, q.Body, q.User, stamp(q.Date))
		}
	}
	Distinguish(facts.Questions, skips)
	for i, q := range facts.Questions {
		for _, body := range answers[i] {
			facts.Answers = input.Append(facts.Answers, graph.Answer{ID: q.ID + "/" + Digest(body), Question: q.ID, Body: body})
		}
	}
	return facts, skips, nil
}
