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

// age is in days. A post without a true date is as old as the oldest.
func (s *span) age(date time.Time) float64 {
	if !s.covers(date) {
		date = s.first
	}
	return s.last.Sub(date).Hours() / 24
}

// Dates are stray where at most one post in strayOneIn comes after a silence of
// over strayGap months. One mistyped year would else make every answer look old.
const (
	strayOneIn = 100
	strayGap   = 12
)

// calendar gathers a forum's dates, by monthOf.
type calendar map[int32]monthPosts

type monthPosts struct {
	span
	count int
}

func (c calendar) include(date time.Time) {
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
func (c calendar) span() span {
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
