package expertise

import (
	"maps"
	"slices"
	"time"
)

// span is the dates of a forum's first and last posts; both are zero if no
// post has a date.
type span struct{ first, last time.Time }

// covers is false for no date, and for a stray one.
func (s *span) covers(date time.Time) bool { return !date.IsZero() && !date.After(s.last) }

// dateOf takes a post without a true date for as old as the oldest.
func (s *span) dateOf(date time.Time) time.Time {
	if !s.covers(date) {
		return s.first
	}
	return date
}

// epochStep is how far a forum moves on before its answers are aged for their worth. With every post, each would change all scores.
const epochStep = 30 * 24 * time.Hour

func (s *span) epoch() time.Time { return s.last.Truncate(epochStep) }

func days(from, to time.Time) float64 { return to.Sub(from).Hours() / 24 }

// Dates are stray where at most one post in strayOneIn comes after a silence of
// over strayGap months. One mistyped year would else make every answer look old.
const (
	strayOneIn = 100
	strayGap   = 12
)

// Calendar gathers a forum's dates, by month.
type Calendar map[int32]monthPosts

// Calendar returns that of all the forum's posts.
func (f Forum) Calendar() Calendar {
	c := Calendar{}
	for i := range f.Questions {
		c.include(f.Questions[i].Date)
	}
	for answer := range f.Answers {
		c.include(answer.Date)
	}
	return c
}

// With returns a calendar with the dates of some more posts.
func (c Calendar) With(dates []time.Time) Calendar {
	next := maps.Clone(c)
	for _, date := range dates {
		next.include(date)
	}
	return next
}

// AgesAlike reports whether an answer has the same worth by two calendars.
func (c Calendar) AgesAlike(other Calendar) bool {
	ours, theirs := c.span(), other.span()
	return ours.first.Equal(theirs.first) && ours.epoch().Equal(theirs.epoch())
}

type monthPosts struct {
	span
	count int
}

func (c Calendar) include(date time.Time) {
	if date.IsZero() {
		return
	}
	month := monthOf(date)
	m := c[month]
	if m.count == 0 || date.Before(m.first) {
		m.first = date
	}
	if m.count == 0 || date.After(m.last) {
		m.last = date
	}
	m.count++
	c[month] = m
}

// span leaves out stray dates.
func (c Calendar) span() span {
	if len(c) == 0 {
		return span{}
	}
	months, total := slices.Sorted(maps.Keys(c)), 0
	for _, m := range c {
		total += m.count
	}
	end, later := len(months)-1, 0
	for i := end; i > 0; i-- {
		if later += c[months[i]].count; later*strayOneIn <= total && months[i]-months[i-1] > strayGap {
			end = i - 1
		}
	}
	return span{c[months[0]].first, c[months[end]].last}
}
