package graph

import (
	"slices"
	"time"
)

// Question is something that a person asked. Here and in Answer, User and
// Friendship, ids are the source's own; the graph shows them as GlobalID does.
type Question struct {
	ID            string
	Subject, Body string
	// Topic is what the source files the question under; TopicSynonyms are
	// the source's other names for it.
	Topic         string
	TopicSynonyms []string
	// Communities are the forum's groups or tags that hold the question.
	Communities []string
	// User is empty and Date is zero where the source gives none.
	User string
	Date time.Time
	// Thread is the id by which later replies may name it, where its forum has such.
	Thread string
}

// Answer is a reply to a question.
type Answer struct {
	ID string
	// Question is empty where the source lacks the question.
	Question string
	Body     string
	User     string
	Date     time.Time
	// Best marks the answer that the asker or the forum chose.
	Best bool
}

// WithoutBodies returns a copy of answers with no text.
func WithoutBodies(answers []Answer) []Answer {
	bare := slices.Clone(answers)
	for i := range bare {
		bare[i].Body = ""
	}
	return bare
}

// User is a member of a forum. It holds only what the product uses.
type User struct {
	ID          string
	Joined      time.Time
	Physician   bool
	Communities []string
}

// Friendship joins two users of one forum. It has no direction; A sorts before B.
type Friendship struct {
	A, B string
}

// GlobalID is the id under which the graph shows a source's question, answer or user.
func GlobalID(source, id string) string { return source + ":" + id }

// Equal reports whether two questions with one id say the same.
func (q *Question) Equal(other *Question) bool {
	return q.Subject == other.Subject && q.Body == other.Body && q.Topic == other.Topic && q.User == other.User && q.Date.Equal(other.Date) &&
		q.Thread == other.Thread && slices.Equal(q.TopicSynonyms, other.TopicSynonyms) && slices.Equal(q.Communities, other.Communities)
}

// Equal reports whether two answers with one id say the same.
func (a *Answer) Equal(other *Answer) bool {
	return a.Question == other.Question && a.Body == other.Body && a.User == other.User && a.Best == other.Best && a.Date.Equal(other.Date)
}

// Equal reports whether the same is known of two users with one id.
func (u *User) Equal(other *User) bool {
	return u.Joined.Equal(other.Joined) && u.Physician == other.Physician && slices.Equal(u.Communities, other.Communities)
}
