package questions

import (
	"regexp"
	"strings"

	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

var (
	parentHeader = regexp.MustCompile(`\b(parent|reply to|replies to)\b`)
	threadHeader = regexp.MustCompile(`^(thread|conversation|discussion)$|\b(thread|conversation|discussion|topic) ?(id|no|number)$|^thread (title|name|subject)$`)
)

// Replies watches the unread columns of a table whose rows would all be taken
// for questions, for a sign that some of them are replies.
type Replies []watched

type watched struct {
	sheet.Unread
	// threads are those seen so far, or nil in a column of parents.
	threads map[string]bool
}

// AllAsk reports whether a bound table calls its only text a question. Rows that share a thread or topic are then no replies.
func AllAsk(s *sheet.Sheet) bool {
	return s.Named("subject", "question", "questions") && !s.Has("body")
}

// WatchReplies returns the watch for a bound table.
func WatchReplies(s *sheet.Sheet) (r Replies) {
	if s.Has("parent") || s.Has("thread") {
		return nil
	}
	for _, column := range s.Unread() {
		if words := column.Words(); parentHeader.MatchString(words) && !strings.HasPrefix(words, "is ") {
			r = append(r, watched{Unread: column})
		} else if threadHeader.MatchString(words) && !AllAsk(s) {
			r = append(r, watched{column, map[string]bool{}})
		}
	}
	return r
}

// Check refuses a row that has a parent, or is not the first of its thread.
func (r Replies) Check(row sheet.Row) error {
	for _, column := range r {
		role := "parent"
		cell := column.In(row)
		if cell == "" || cell == "0" || cell == "-1" {
			continue
		}
		if column.threads != nil {
			if role = "thread"; !column.threads[cell] {
				column.threads[cell] = true
				continue
			}
		}
		return input.Errorf(row.Line, "found %q in the column %q, which is not read but seems to make this post a reply: read it with --column %s=%[2]q beside a column of post ids, or leave it out with --column ignore=%[2]q",
			input.Excerpt(cell), column.Header, role)
	}
	return nil
}
